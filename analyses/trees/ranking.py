"""Comparing moves by what is proved of them, as `solve` does: value, result, length, then not passing."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from math import inf
from typing import NamedTuple

from analyses.solve.root import RESULT_RANKS
from analyses.trees.model import Worth
from analyses.trees.sites import Exit
from solver.game.move import PASS, Move


class _Rank(NamedTuple):
    """Greater is better."""

    value: Fraction | int
    result: int
    haste: float  # quick wins and slow losses
    stays: int


class Ranking:
    """The moves of one position. Each has a lowest and a highest rank, which meet once all is proved."""

    def __init__(self, reached: Mapping[Exit, Worth], has_length: bool) -> None:
        """`reached` is the mover's worth after each move. `has_length` says whether turns are counted."""
        self.worths: dict[Exit, Worth] = {}
        self._lowest: dict[Exit, _Rank] = {}
        self._highest: dict[Exit, _Rank] = {}
        for exit, worth in reached.items():
            is_counted = has_length and not exit.move.passes
            turns = worth.turns + 1 if is_counted and worth.turns is not None else None
            worth = self.worths[exit] = worth if turns == worth.turns else replace(worth, turns=turns)
            self._lowest[exit], self._highest[exit] = _ranks(exit.move, worth, is_counted)
        floor = max(self._lowest.values())
        self.contenders = [exit for exit, highest in self._highest.items() if highest >= floor]
        ceiling = max(self._highest.values())
        is_alone = len(self.contenders) == 1
        self.best = {exit for exit in self.contenders if is_alone or self._lowest[exit] == ceiling}

    def in_order(self, estimates: Mapping[Move, float]) -> list[Exit]:
        """Best first. A value that is not proved counts as its estimate, or the middle of its bounds."""

        def merit(exit: Exit) -> tuple[float, ...]:
            worth, lowest = self.worths[exit], self._lowest[exit]
            low, high = float(lowest.value), float(self._highest[exit].value)
            estimate = estimates.get(exit.move, (low + high) / 2)
            value, result = min(max(estimate, low), high), RESULT_RANKS[worth.result]
            return exit in self.best, exit in contenders, value, result, lowest.haste, lowest.stays, estimate

        contenders = set(self.contenders)
        return sorted(self.worths, key=merit, reverse=True)


def _ranks(move: Move, worth: Worth, is_counted: bool) -> tuple[_Rank, _Rank]:
    # Whole numbers compare far faster than fractions.
    low, high = (limit.numerator if limit.denominator == 1 else limit for limit in worth.limits)
    worst, best = ("loss", "win") if worth.result == "unknown" else (worth.result,) * 2
    least: float
    most: float
    if worth.turns is None:
        shortest = 1 if worst == "loss" else -inf  # any loss outlasts a pass
        least, most = (shortest, inf) if is_counted else (0, 0)
    else:
        least = most = -worth.turns if worth.result == "win" else worth.turns
    stays = (not move.passes) + (move != PASS)
    return _Rank(low, RESULT_RANKS[worst], least, stays), _Rank(high, RESULT_RANKS[best], most, stays)
