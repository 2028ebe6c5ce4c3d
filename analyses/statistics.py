"""95% intervals for sampled answers."""

import math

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
