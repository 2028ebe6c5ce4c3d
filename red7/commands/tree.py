"""`red7-solve tree`"""

from pathlib import Path
from typing import Annotated

from typer import Option

from analyses.trees.build import TreeRequest, build_tree
from analyses.trees.graph import graph_attributes, node_link_data
from analyses.trees.model import KEEPS, Keep, Tree
from red7.api.rounds import as_view
from red7.commands import options
from red7.commands.flag_values import seconds_option, whole_option, word_option
from red7.commands.output import spare_precious
from red7.formats.trees import check_tree_file, is_picture, node_limit, write_tree
from red7.terminal.progress import exit_if_stopped, watching
from red7.terminal.streams import complain, print_json
from red7.wording.trees import line_words, size, title
from solver.search.budget import Budget

_LARGEST_CLEAR_PICTURE = 500  # nodes


def command(
    position: options.PositionArgument = None,
    moves: options.MovesArgument = None,
    record: options.RecordFlag = None,
    is_open: options.OpenFlag = False,
    out: Annotated[
        Path | None,
        Option("--out", metavar="F", help="A .json, .graphml, .gexf, .dot, .svg, .png or .html file."),
    ] = None,
    keep: Annotated[
        Keep,
        word_option("--keep", KEEPS, "Every move, the best moves, or the winner's strategy."),
    ] = "all",
    depth: Annotated[int | None, whole_option("--depth", "Stop N moves from the root.")] = None,
    max_nodes: Annotated[
        int | None,
        whole_option("--max-nodes", "By default 120 for a picture, else 5,000; no limit for a proof."),
    ] = None,
    as_json: options.JsonFlag = False,
    objective: options.ObjectiveFlag = None,
    time: Annotated[
        float | None,
        seconds_option("Seconds of search for the whole tree; 10 by default."),
    ] = None,
    nodes: Annotated[
        int | None,
        whole_option("--nodes", "Search nodes for the whole tree, in place of the time."),
    ] = None,
    memory: options.MemoryFlag = None,
    exact: options.ExactFlag = False,
    seed: options.SeedFlag = 0,
) -> None:
    """Show or export the game tree of a position, or a proof of who wins.

    The best line is carried to the end of the round, and the other nodes are spent near it.
    The extension of --out picks the format; .html is an explorer that works offline. With hidden
    hands, the tree is of one world, chosen by --seed.

    Examples:
      red7-solve tree "R7O3G2/B4 | Y6I5V1/G5" --depth 2
      red7-solve tree "R7O3G2/B4 | Y6I5V1/G5" --out tree.html
      red7-solve tree "R7O3G2/B4 | Y6I5V1/G5" --keep proof --out proof.json
    """
    budget = Budget.of(time, nodes, memory, None, exact)
    request = TreeRequest(keep, depth, node_limit(max_nodes, out), objective, seed, budget)
    root = as_view(position, moves or (), record, is_open=is_open).position
    if out is not None:
        check_tree_file(out, record)
    with watching() as monitor:
        tree = build_tree(root, request, monitor)
    exit_if_stopped(monitor)
    if out is not None:
        _export(tree, out, as_json)
    elif as_json:
        print_json(node_link_data(tree))
        for note in tree.notes:
            complain(note)
    else:
        from red7.terminal.console import show
        from red7.terminal.tree import tree_page

        show(*tree_page(tree))


def _export(tree: Tree, out: Path, as_json: bool) -> None:
    if is_picture(out) and len(tree.nodes) > _LARGEST_CLEAR_PICTURE:
        complain(
            f"a picture of {len(tree.nodes):,} nodes is slow to draw and hard to read: "
            "try a lower --max-nodes, --keep best or .html"
        )
    spare_precious(out)
    write_tree(tree, out)
    if as_json:
        print_json(
            {"out": str(out), "nodes": len(tree.nodes), "edges": tree.edge_count} | graph_attributes(tree)
        )
    else:
        report = [f"Wrote {out}. {title(tree)}: {size(tree)}.", line_words(tree), *tree.notes]
        print(*filter(None, report), sep="\n")
