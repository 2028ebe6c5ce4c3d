"""`red7.tree`"""

from threading import Event
from typing import TYPE_CHECKING

from analyses.files import PathLike
from analyses.trees.build import TreeRequest, build_tree
from analyses.trees.graph import to_networkx
from analyses.trees.model import Keep
from red7.api.rounds import Moves, as_view
from red7.api.watching import Watcher, watched
from red7.formats.text import Source
from red7.formats.trees import check_tree_file, node_limit, write_tree
from solver.game.variant import Objective
from solver.position import Position
from solver.search.budget import Budget

if TYPE_CHECKING:
    from networkx import MultiDiGraph


def tree(
    position: Position | str | None = None,
    moves: Moves = (),
    *,
    record: Source | None = None,
    open: bool = False,
    keep: Keep = "all",
    depth: int | None = None,
    max_nodes: int | None = None,
    out: PathLike | None = None,
    objective: Objective | None = None,
    seed: int = 0,
    time: float | None = None,
    nodes: int | None = None,
    memory: float | None = None,
    exact: bool = False,
    progress: Watcher | None = None,
    cancel: Event | None = None,
) -> "MultiDiGraph":
    """The game tree as a networkx graph, also written to `out` in the format of its extension.

    `graph.graph["root"]` names the root, and `graph.graph.get("notes")` says what was left out.
    `graph.graph.get("line")` is the best line, near which the nodes are spent. `max_nodes` is 120 by
    default for a picture, else 5,000, or unlimited for a proof. The budget is for the whole tree.
    """
    request = TreeRequest(
        keep, depth, node_limit(max_nodes, out), objective, seed, Budget.of(time, nodes, memory, None, exact)
    )
    root = as_view(position, moves, record, is_open=open).position
    if out is not None:
        check_tree_file(out, record)
    with watched(progress, cancel) as monitor:
        built = build_tree(root, request, monitor)
    if out is not None and not monitor.stop.is_set():
        write_tree(built, out)
    return to_networkx(built)
