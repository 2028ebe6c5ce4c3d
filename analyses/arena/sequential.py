"""A test of a bounded mean that may be looked at after every sample.

A gambler starts with 1, and bets a fixed part of its wealth on each sample being above a claimed mean, at
odds that are fair if the claim is true. By Ville's inequality, its wealth then ever reaches 1/risk with a
chance of at most `risk`. So does the average wealth of gamblers who bet different parts.
"""

import math
from collections.abc import Mapping

_PARTS = (0.9, 0.6, 0.4, 0.25, 0.15, 0.1, 0.06, 0.03, 0.015, 0.007)
_HALVINGS = 40


def is_above(counts: Mapping[int, int], claim: float, least: int, risk: float) -> bool:
    """Whether samples that cannot be under `least`, each with its count, show a mean above `claim`."""
    gains = [((sample - claim) / (claim - least), count) for sample, count in counts.items()]
    wealths = [sum([count * math.log1p(part * gain) for gain, count in gains]) for part in _PARTS]
    most = max(wealths)
    return most + math.log(sum([math.exp(each - most) for each in wealths]) / len(_PARTS)) >= -math.log(risk)


def is_below(counts: Mapping[int, int], claim: float, most: int, risk: float) -> bool:
    return is_above(_negated(counts), -claim, -most, risk)


def anytime_interval(
    counts: Mapping[int, int], extremes: tuple[int, int], risk: float
) -> tuple[float, float]:
    """The means that are not refuted. It misses the true one with at most `risk`, whenever sampling stops."""
    least, most = extremes
    return _lower_limit(counts, least, most, risk / 2), -_lower_limit(
        _negated(counts), -most, -least, risk / 2
    )


def _lower_limit(counts: Mapping[int, int], least: int, most: int, risk: float) -> float:
    low, high = float(least), float(most)
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if is_above(counts, middle, least, risk) else (low, middle)
    return low


def _negated(counts: Mapping[int, int]) -> dict[int, int]:
    return {-sample: count for sample, count in counts.items()}
