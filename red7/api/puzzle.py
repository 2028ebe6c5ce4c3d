"""`red7.puzzle`."""

import os
from collections.abc import Sequence
from threading import Event
from typing import Any, overload

from analyses.files import PathLike
from analyses.puzzles.brief import Brief, theme_names
from analyses.puzzles.checking import PuzzleCheck, check_puzzle
from analyses.puzzles.gathering import Order, gather
from analyses.puzzles.model import Kind
from analyses.puzzles.packs import Pack
from red7.api import as_position
from red7.api.watching import Watcher, watched
from red7.formats.packs import check_outputs, load_pack, save_pack
from solver.game.variant import Mode
from solver.position import Position
from solver.search.budget import Budget


@overload
def puzzle(*, check: Position | str, kind: Kind | None = None, **settings: Any) -> PuzzleCheck: ...


@overload
def puzzle(
    moves: int | None = None, count: int | None = None, *, check: None = None, **settings: Any
) -> Pack: ...


def puzzle(  # type: ignore[misc]
    moves: int | None = None,
    count: int | None = None,
    *,
    seed: int = 0,
    kind: Kind | None = None,
    players: int | None = None,
    mode: Mode | None = None,
    theme: str | Sequence[str] | None = None,
    difficulty: int | None = None,
    exclude: PathLike | Sequence[PathLike] | None = None,
    from_: PathLike | None = None,
    check: Position | str | None = None,
    out: PathLike | Sequence[PathLike] | None = None,
    title: str | None = None,
    solutions: bool = False,
    jobs: int = 1,
    time: float | None = None,
    nodes: int | None = None,
    memory: float | None = None,
    exact: bool = False,
    progress: Watcher | None = None,
    cancel: Event | None = None,
) -> Pack | PuzzleCheck:
    """Mine `count` puzzles from a seed, or choose them from the saved pack `from_`.

    The result is a sequence of puzzles. If there are too few, its `shortfall` says why. `out` also saves
    them, in the format that its ending names, with `title` on a page or a booklet.
    With `check`, judge that position instead, and save it if it is sound.
    """
    brief = Brief(kind, moves, players, mode, theme_names(theme), difficulty)
    budget = Budget.of(time, nodes, memory, None, exact)
    is_given = exact or time is not None or nodes is not None
    order = Order(brief, count, seed, from_, _paths(exclude), budget, is_given, jobs)
    check_outputs(_paths(out), order.inputs)
    result: Pack | PuzzleCheck
    with watched(progress, cancel) as monitor:
        if check is None:
            result = gather(order, load_pack, monitor)
            puzzles = result.puzzles
        else:
            order.refuse_for_check()
            result = check_puzzle(as_position(check), brief, budget, monitor)
            puzzles = () if result.puzzle is None else (result.puzzle,)
    for path in _paths(out) if puzzles else ():
        save_pack(puzzles, path, solutions, title=title)
    return result


def _paths(paths: PathLike | Sequence[PathLike] | None) -> Sequence[PathLike]:
    return [paths] if isinstance(paths, str | os.PathLike) else paths or []
