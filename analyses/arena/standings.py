"""What an arena finds."""

from dataclasses import asdict, dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

from analyses.deals import Dealer

Interval: TypeAlias = tuple[float, float]
Verdict: TypeAlias = Literal["ahead", "behind", "level"]


@dataclass(frozen=True, slots=True)
class Standing:
    """One bot's results. The intervals are 95%, over deals; None with fewer than two."""

    name: str
    rounds: int
    wins: float  # rounds; or matches, of which a shared one counts in part
    share: float  # of its rounds or matches, won
    interval: Interval | None
    points: float | None  # a round: the winner's score, minus if another seat wins. None without scoring
    points_interval: Interval | None


@dataclass(frozen=True, slots=True)
class Difference:
    """One bot's figures less another's, deal by deal."""

    bots: tuple[int, int]  # their indices in `Arena.bots`
    share: float
    interval: Interval | None
    points: float | None
    points_interval: Interval | None
    verdict: Verdict | None  # on the first one's share, once the sequential test has reached it


class Fault(NamedTuple):
    """What a bot did that ended the run, or where it was when the run was interrupted."""

    bot: str | None
    position: str | None
    message: str


@dataclass(frozen=True, slots=True)
class Arena:
    dealer: Dealer
    deals: int
    seatings: int  # in which each deal was played
    rounds: int
    bots: tuple[Standing, ...]  # in the order given
    differences: tuple[Difference, ...]  # of every pair
    match: bool = False
    decided: bool | None = None  # None unless the run was to stop then
    interrupted: bool = False
    fault: Fault | None = None

    def to_json(self) -> dict[str, Any]:
        """The object that `red7-solve arena --json` prints."""
        fields = {
            "settings": self.dealer.to_json(),
            "deals": self.deals,
            "seatings": self.seatings,
            "rounds": self.rounds,
            "bots": list(map(_fields, self.bots)),
            "differences": list(map(_fields, self.differences)),
        }
        if_any = {
            "matches": self.deals * self.seatings if self.match else None,
            "decided": self.decided,
            "interrupted": self.interrupted or None,
            "fault": self.fault and self.fault._asdict(),
        }
        return fields | {name: value for name, value in if_any.items() if value is not None}


def _fields(figures: Standing | Difference) -> dict[str, Any]:
    return {name: list(each) if isinstance(each, tuple) else each for name, each in asdict(figures).items()}
