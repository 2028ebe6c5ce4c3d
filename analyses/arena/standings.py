"""What an arena finds."""

from dataclasses import dataclass
from typing import Any

from analyses.deals import Dealer

Interval = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Standing:
    """One bot's results. The intervals are 95%, over deals; None with fewer than two."""

    name: str
    rounds: int
    wins: int
    share: float  # of its rounds, won
    interval: Interval | None
    points: float | None  # a round: the winner's score, minus if another seat wins. None without scoring
    points_interval: Interval | None

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "rounds": self.rounds,
            "wins": self.wins,
            "share": self.share,
            "interval": self.interval and list(self.interval),
            "points": self.points,
            "points_interval": self.points_interval and list(self.points_interval),
        }


@dataclass(frozen=True, slots=True)
class Arena:
    dealer: Dealer
    deals: int  # each was played once for each seat
    bots: tuple[Standing, ...]  # in the order given
    interrupted: bool = False

    def to_json(self) -> dict[str, Any]:
        """The object that `red7-solve arena --json` prints."""
        fields = {
            "settings": self.dealer.to_json(),
            "deals": self.deals,
            "rounds": self.deals * self.dealer.players,
            "bots": [bot.to_json() for bot in self.bots],
        }
        return fields | ({"interrupted": True} if self.interrupted else {})
