"""Everything that one call of `puzzle` is asked, and the settings that do not go together."""

from collections.abc import Sequence
from dataclasses import dataclass

from analyses.checks import check_whole
from analyses.files import PathLike
from analyses.puzzles.brief import Brief
from solver.errors import Red7Error
from solver.game.move import Move
from solver.search.budget import Budget


@dataclass(frozen=True, slots=True, kw_only=True)
class Order:
    brief: Brief
    count: int | None  # None: the default when mining, and all that the sources hold
    seed: int
    sources: Sequence[PathLike]
    exclude: Sequence[PathLike]
    budget: Budget
    jobs: int | None
    key: Move | str | None  # the first move that a composer intends
    repair: bool

    def __post_init__(self) -> None:
        check_whole("seed", self.seed)
        if self.jobs is not None:
            check_whole("jobs", self.jobs, 1)
        if self.count is not None:
            check_whole("count", self.count, 1)

    @property
    def inputs(self) -> list[PathLike]:
        return [*self.sources, *self.exclude]

    def refuse_for_pack(self) -> None:
        if self.repair or self.key is not None:
            raise Red7Error("repair and key are for a composed position: give it as check")

    def refuse_for_check(self) -> None:
        """Refuse the settings that a check would otherwise ignore in silence."""
        brief = self.brief
        settings = {
            "count": self.count,
            "from": self.sources,
            "exclude": self.exclude,
            "players": brief.players,
            "seat": brief.seat,
            "theme": brief.themes,
            "difficulty": brief.difficulty,
            "graded": brief.graded,
        }
        for name, value in settings.items():
            if value:
                raise Red7Error(f"a check judges the position as it is written: leave out {name}")
        if brief.mode:
            raise Red7Error(f"a check takes the mode from the position: write mode={brief.mode} in it")
