"""`red7.puzzle`."""

import os
from collections.abc import Iterable, Sequence
from threading import Event
from typing import Any, TypeAlias, overload

from analyses.files import PathLike
from analyses.puzzles.brief import Brief
from analyses.puzzles.checking import PuzzleCheck
from analyses.puzzles.model import Kind
from analyses.puzzles.orders import Order
from analyses.puzzles.packs import Pack
from analyses.puzzles.ranges import Numbers
from red7.api import as_position
from red7.api.puzzle_orders import check_for, pack_for
from red7.api.watching import Watcher, watched
from red7.formats.packs import check_outputs, save_pack
from red7.formats.records import with_folders_opened
from solver.errors import Red7Error, quote
from solver.game.move import Move
from solver.game.variant import Mode
from solver.position import Position
from solver.search.budget import Budget

Paths: TypeAlias = PathLike | Iterable[PathLike]


@overload
def puzzle(*, check: Position | str, kind: Kind | None = None, **settings: Any) -> PuzzleCheck: ...


@overload
def puzzle(
    moves: Numbers | None = None, count: int | None = None, *, check: None = None, **settings: Any
) -> Pack: ...


def puzzle(  # type: ignore[misc]
    moves: Numbers | None = None,
    count: int | None = None,
    *,
    seed: int = 0,
    kind: Kind | None = None,
    players: int | None = None,
    seat: int | None = None,
    mode: Mode | None = None,
    theme: str | Sequence[str] | None = None,
    difficulty: Numbers | None = None,
    graded: bool = False,
    trim: bool = False,
    exclude: Paths | None = None,
    from_: Paths | None = None,
    check: Position | str | None = None,
    key: Move | str | None = None,
    repair: bool = False,
    out: Paths | None = None,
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
    """Mine `count` puzzles from a seed, or take them `from_` saved packs and records of played rounds.

    `moves` and `difficulty` take a number, several, or a range such as "2-4". `graded` makes a varied pack
    from easy to hard, and `trim` takes idle cards out. The result is a sequence of puzzles. If there are
    too few, its `shortfall` says why. `out` also saves them, in the format that its ending names, with
    `title` on a page, a booklet or a diagram.

    With `check`, judge that position instead, and save it if it is sound. `key` is the first move that
    you intend, and `repair` finds the smallest changes that make it sound.
    """
    order = Order(
        brief=Brief.of(
            moves,
            difficulty,
            theme,
            kind=kind,
            players=players,
            seat=seat,
            mode=mode,
            graded=graded,
            trim=trim,
        ),
        count=count,
        seed=seed,
        sources=with_folders_opened(_paths("from_", from_)),
        exclude=_paths("exclude", exclude),
        budget=Budget.of(time, nodes, memory, None, exact),
        jobs=jobs,
        key=key,
        repair=repair,
    )
    outputs = _paths("out", out)
    check_outputs(outputs, order.inputs, count != 1 if check is None else repair, title=title)
    result: Pack | PuzzleCheck
    with watched(progress, cancel) as monitor:
        if check is None:
            result = pack_for(order, monitor)
        else:
            order.refuse_for_check()
            result = check_for(as_position(check), order, monitor)
    for path in outputs if result.puzzles else ():
        save_pack(result.puzzles, path, solutions, title=title)
    return result


def _paths(name: str, given: Paths | None) -> list[PathLike]:
    if given is None:
        return []
    paths = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not all(isinstance(path, str | os.PathLike) for path in paths):
        raise Red7Error(f"{name} must be a path or several, not {quote(repr(given))}")
    if not paths and name == "from_":  # as from a pattern that matched nothing
        raise Red7Error("from_ names no file: give one, or leave it out to mine puzzles")
    return paths
