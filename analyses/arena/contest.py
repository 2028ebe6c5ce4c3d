"""The settings of an arena, and what one deal gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import NamedTuple

from analyses.arena.bots import Bot
from analyses.checks import check_whole
from analyses.deals import Dealer
from solver.errors import Red7Error
from solver.game.variant import HAND_SIZE, MATCH_TARGETS

WIN = 12  # in parts, so that two to four seats can share a match


class Outcome(NamedTuple):
    """Of one deal in all its seatings. `wins` and `points` are each bot's totals."""

    wins: tuple[int, ...]  # in parts of a `WIN`
    points: tuple[int, ...]
    rounds: int
    games: str  # their records, if those are kept


@dataclass(frozen=True)
class Contest:
    """The last bot takes any seats that are left."""

    bots: Sequence[Bot]
    dealer: Dealer
    match: bool = False  # each seating plays on to the target
    until_decided: bool = False
    keeps_games: bool = False

    def __post_init__(self) -> None:
        variant = self.dealer.variant
        if self.match and not variant.scoring:
            raise Red7Error(f"{variant.mode} mode keeps no score: play a match in advanced or expert mode")
        if self.match and self.dealer.hand != HAND_SIZE:
            raise Red7Error(f"a match is dealt hands of {HAND_SIZE}: leave out hand")

    @cached_property
    def seatings(self) -> list[tuple[int, ...]]:
        """Every way to seat the bots: for each seat, its bot's index."""
        bots = [min(seat, len(self.bots) - 1) for seat in range(self.dealer.players)]
        return sorted(set(permutations(bots)))

    def seats_of(self, bot: int) -> int:
        return self.seatings[0].count(bot)


def seats_for(bots: Sequence[object], players: int | None) -> int:
    fewest, most = min(MATCH_TARGETS), max(MATCH_TARGETS)
    if not fewest <= len(bots) <= most:
        raise Red7Error(f"an arena takes {fewest} to {most} bots, not {len(bots)}")
    if players is not None:
        check_whole("players", players, len(bots), most)
    return players or len(bots)
