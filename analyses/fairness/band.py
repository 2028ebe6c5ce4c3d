"""What counts as fair, and the test of one deal."""

import math
from dataclasses import dataclass

from analyses.checks import check_whole
from analyses.fairness.rates import WinRates
from analyses.statistics import Z_95

DEFAULT_BAND = 10  # percentage points
NARROWEST_BAND, WIDEST_BAND = 2, 50
HOPELESS = 0.05  # a seat that wins less often is never fair, however wide the band
_FEWEST_ROUNDS = 200  # for a deal that is kept
_WIDEST_MARGIN = 0.033
_BENEFIT_OF_DOUBT = 1.7  # standard errors. Deals are plentiful, so dropping a fair one costs little.


@dataclass(frozen=True, slots=True)
class Band:
    """The win rates within so many percentage points of an even share."""

    players: int
    points: int = DEFAULT_BAND

    def __post_init__(self) -> None:
        check_whole("band, in percentage points,", self.points, NARROWEST_BAND, WIDEST_BAND)

    @property
    def limits(self) -> tuple[float, float]:
        even, width = 1 / self.players, self.points / 100
        return max(even - width, HOPELESS), min(even + width, 1 - HOPELESS * (self.players - 1))

    def verdict(self, rates: WinRates) -> bool | None:
        """Whether to keep the deal; None while more rounds could tell.

        Among many deals some look even by luck, so each seat's whole interval must lie in the band.
        """
        (low, high), rounds = self.limits, rates[0].rounds
        if rounds >= _FEWEST_ROUNDS and all(low <= end <= high for each in rates for end in each.interval):
            return True
        # A rate within this margin of a limit would need too many rounds to be told from it.
        margin = min(self.points / 300, _WIDEST_MARGIN)
        error = math.sqrt((self.players - 1) / rounds) / self.players
        room = _BENEFIT_OF_DOUBT * error - margin
        is_near = all(low - room <= each.rate <= high + room for each in rates)
        return None if is_near and Z_95 * error > margin else False
