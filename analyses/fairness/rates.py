"""Each seat's share of the rounds that the engine played from one deal. They are estimates."""

from typing import Any, NamedTuple, TypeAlias

from analyses.advice.model import rounded
from analyses.statistics import wilson


class WinRate(NamedTuple):
    seat: int  # from 1
    wins: int
    rounds: int

    @property
    def rate(self) -> float:
        return self.wins / self.rounds

    @property
    def interval(self) -> tuple[float, float]:
        """Of 95%. It covers the luck of the rounds, not the gap between the engine and other players."""
        return wilson(self.wins, self.rounds)

    def to_json(self) -> dict[str, Any]:
        return {
            "seat": self.seat,
            "rate": rounded(self.rate),
            "interval": [*map(rounded, self.interval)],
            "wins": self.wins,
            "rounds": self.rounds,
        }


WinRates: TypeAlias = tuple[WinRate, ...]  # of each seat that is in
