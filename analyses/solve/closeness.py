"""Values over an unknown deck that are close enough: their bounds meet long before the fraction is known."""

from collections.abc import Sequence
from dataclasses import dataclass

from analyses.solve.tolerances import are_close
from solver.game.variant import Objective
from solver.search.searcher import Searcher
from solver.search.values import MoveValueSearch, ValueSearch


@dataclass(frozen=True, slots=True)
class UntilClose:
    """A `Stepwise` that leaves a search once its bounds are close."""

    search: ValueSearch | MoveValueSearch
    objective: Objective

    @property
    def is_final(self) -> bool:
        return self.search.is_final or are_close(self.search.low, self.search.high, self.objective)

    def step(self, searcher: Searcher) -> None:
        self.search.step(searcher)


def settle_best(searches: Sequence[MoveValueSearch], sign: int, searcher: Searcher) -> list[MoveValueSearch]:
    """Narrow the moves that may be best until one is left, or all are proved equal, and return those.

    `sign` is 1 if the mover wants the value high, and -1 if low. Empty if the searches can go no deeper.
    """
    while True:
        assured = max(min(sign * each.low, sign * each.high) for each in searches)
        searches = [each for each in searches if max(sign * each.low, sign * each.high) >= assured]
        if len(searches) == 1 or all(each.low == each.high for each in searches):
            return searches
        if not (unfinished := [each for each in searches if not each.is_final]):
            return []
        max(unfinished, key=lambda each: each.high - each.low).step(searcher)
