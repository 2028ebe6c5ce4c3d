"""Getting the puzzles asked for: from a seed's deals, or from a saved pack."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from analyses.checks import check_whole
from analyses.files import PathLike
from analyses.puzzles.brief import Brief
from analyses.puzzles.mining import mine
from analyses.puzzles.model import Puzzle
from analyses.puzzles.packs import Pack, Repeats
from analyses.puzzles.prospecting import Prospector
from solver.errors import Red7Error, quote_path
from solver.search.budget import Budget, Monitor

Loader: TypeAlias = Callable[[PathLike], list[Puzzle]]

DEFAULT_COUNT = 5
PATIENCE_SECONDS = 30.0


@dataclass(frozen=True, slots=True)
class Order:
    brief: Brief
    count: int | None  # None: the default when mining, and all of a saved pack
    seed: int
    source: PathLike | None
    exclude: Sequence[PathLike]
    budget: Budget
    is_budget_given: bool
    jobs: int

    def __post_init__(self) -> None:
        check_whole("seed", self.seed)
        check_whole("jobs", self.jobs, 1)
        if self.count is not None:
            check_whole("count", self.count, 1)

    @property
    def inputs(self) -> list[PathLike]:
        return [*self.exclude] if self.source is None else [self.source, *self.exclude]

    def refuse_for_check(self) -> None:
        """Refuse the settings that a check would otherwise ignore in silence."""
        brief = self.brief
        settings = {
            "count": self.count,
            "from": self.source,
            "exclude": self.exclude,
            "players": brief.players,
            "theme": brief.themes,
            "difficulty": brief.difficulty,
        }
        for name, value in settings.items():
            if value:
                raise Red7Error(f"a check judges the position as it is written: leave out {name}")
        if brief.mode:
            raise Red7Error(f"a check takes the mode from the position: write mode={brief.mode} in it")


def gather(
    order: Order,
    load_pack: Loader,
    monitor: Monitor | None = None,
    found: Callable[[Puzzle], None] | None = None,
) -> Pack:
    """`found` hears of each puzzle as it comes."""
    excluded = [puzzle for path in order.exclude for puzzle in load_pack(path)]
    if order.source is not None:
        pack = _selection(order, order.source, load_pack(order.source), Repeats(excluded))
        if found:
            for puzzle in pack:
                found(puzzle)
        return pack
    return mine(
        Prospector(order.brief, order.seed),
        order.count or DEFAULT_COUNT,
        order.budget if order.is_budget_given else replace(order.budget, seconds=PATIENCE_SECONDS),
        renews=not order.is_budget_given,
        jobs=order.jobs,
        exclude=excluded,
        monitor=monitor,
        found=found,
    )


def _selection(order: Order, source: PathLike, saved: list[Puzzle], excluded: Repeats) -> Pack:
    if not saved:
        raise Red7Error(f"{quote_path(source)} holds no puzzles")
    chosen = [puzzle for puzzle in saved if order.brief.admits(puzzle) and puzzle not in excluded]
    if len(chosen) >= (order.count or 1):
        return Pack(tuple(chosen[: order.count]))
    return Pack(tuple(chosen), f"found {len(chosen):,} of the {len(saved):,} in {quote_path(source)} to fit")
