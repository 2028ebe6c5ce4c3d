"""How near the bounds of a value over an unknown deck must be to stand for it."""

from fractions import Fraction

from solver.game.variant import Objective

TOLERANCES: dict[Objective, Fraction] = {
    "win": Fraction(1, 1000),
    "points": Fraction(1, 100),
    "match": Fraction(1, 1000),
}


def are_close(low: int | Fraction, high: int | Fraction, objective: Objective) -> bool:
    return high - low <= TOLERANCES[objective]
