"""95% intervals for sampled answers."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

Z_95 = 1.959963984540054


def wilson(successes: float, trials: int, unknown: float = 0) -> tuple[float, float]:
    """The Wilson interval of a share. Unknown trials count as failures below and successes above."""
    if trials == 0:
        return 0.0, 1.0
    return _wilson_limit(successes, trials, -1), _wilson_limit(successes + unknown, trials, 1)


def _wilson_limit(successes: float, trials: int, side: int) -> float:
    if successes == (0 if side < 0 else trials):
        return successes / trials
    spread = Z_95 * math.sqrt(successes * (trials - successes) / trials + Z_95**2 / 4)
    return (successes + Z_95**2 / 2 + side * spread) / (trials + Z_95**2)


def paired_limit(gained: int, lost: int, pairs: int, side: int) -> float:
    """Of the change in a share between paired samples: Bonett and Price's interval. `side` is -1 or 1.

    It adds one pair that gains and one that loses, so that no change at all still gives it a width.
    """
    size = pairs + 2
    change, moved = (gained - lost) / size, (gained + lost + 2) / size
    return min(1.0, max(-1.0, change + side * Z_95 * math.sqrt((moved - change**2) / size)))


def mean_interval(
    lows: Sequence[float], highs: Sequence[float], extremes: tuple[float, float]
) -> tuple[float, float]:
    """An interval for the mean of samples that are each known to lie between a low and a high.

    Each limit counts one more sample, at the extreme on its side. Without it, a few equal samples
    would give an interval of no width.
    """
    worst, best = extremes
    return max(worst, _student_limit([*lows, worst], -1)), min(best, _student_limit([*highs, best], 1))


@dataclass(slots=True)
class Rate:
    """A total for each unit, such as a loss for each decision, over independent samples of several units."""

    samples: int = 0
    total: float = 0
    units: float = 0
    total_squares: float = 0
    unit_squares: float = 0
    products: float = 0

    @classmethod
    def of(cls, total: float, units: float = 1) -> "Rate":
        """Of one sample."""
        return cls(1, total, units, total**2, units**2, total * units)

    def __add__(self, other: "Rate") -> "Rate":
        return Rate(*(getattr(self, name) + getattr(other, name) for name in self.__slots__))

    @property
    def mean(self) -> float | None:
        return self.total / self.units if self.units else None

    @property
    def half_width(self) -> float:
        """Of the ratio estimator's interval, which allows for the units of one sample being alike."""
        if self.samples < 2 or (mean := self.mean) is None:
            return math.inf
        spread = max(0.0, self.total_squares - 2 * mean * self.products + mean**2 * self.unit_squares)
        freedom = self.samples - 1
        return _student_quantile(freedom) * math.sqrt(spread * self.samples / freedom) / self.units


def differ(gaps: Sequence[float]) -> bool:
    """Whether paired samples show that the mean gap is above 0."""
    return len(gaps) > 1 and _student_limit(gaps, -1) > 0


def counts_differ(only_first: int, only_second: int) -> bool:
    """The same for yes-or-no samples, given how many favour each side: McNemar's test."""
    return only_first - only_second > Z_95 * math.sqrt(only_first + only_second)


def half_width(samples: Sequence[float]) -> float:
    """Of Student's interval for their mean."""
    size = len(samples)
    if size < 2:
        return math.inf
    mean = math.fsum(samples) / size
    variance = math.fsum((sample - mean) ** 2 for sample in samples) / (size - 1)
    return _student_quantile(size - 1) * math.sqrt(variance / size)


def counted_mean(samples: Sequence[tuple[int, int]]) -> tuple[float, float | None]:
    """The mean of whole numbers, each given with how often it came, and the half width of its interval."""
    size, total = sum(count for _, count in samples), sum(number * count for number, count in samples)
    if size < 2:
        return total, None
    variance = (sum(number**2 * count for number, count in samples) - total**2 / size) / (size - 1)
    return total / size, _student_quantile(size - 1) * math.sqrt(max(variance, 0) / size)


def counted_interval(counts: Mapping[int, int], extremes: tuple[int, int]) -> tuple[float, float]:
    """`mean_interval` of one or more whole numbers, each given with how often it came."""
    (low, below), (high, above) = (counted_mean([*counts.items(), (extreme, 1)]) for extreme in extremes)
    assert below is not None and above is not None
    return max(extremes[0], low - below), min(extremes[1], high + above)


def _student_limit(samples: Sequence[float], side: int) -> float:
    return math.fsum(samples) / len(samples) + side * half_width(samples)


def _student_quantile(freedom: int) -> float:
    """The 97.5% point of Student's t. From four degrees on, a series that is within 1% of it."""
    if freedom < 4:
        return (12.706, 4.303, 3.182)[freedom - 1]
    return Z_95 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3
