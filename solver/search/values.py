"""Narrowing the proved bounds of a value, a step at a time, so that a search can stop at any point."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from types import MethodType
from typing import Protocol, TypeAlias
from weakref import WeakMethod

from solver.game.leading import points
from solver.game.move import Move
from solver.game.rules import outcomes, payoff
from solver.game.variant import Objective
from solver.kernel.constants import MOST_POINTS, NO_MOVE_LIMIT
from solver.position import Position
from solver.search.budget import OutOfBudget
from solver.search.searcher import GOALS, Searcher

FIRST_TURN_NODES = 100_000
SMALL_SCORE = 7  # what one card can give

Bound: TypeAlias = int | Fraction  # whole where it can be, since fractions cost more than a small search


class ValueSearch:
    """`low <= value <= high` for a seat, in a position with all hands shown."""

    def __init__(self, position: Position, seat: int, objective: Objective) -> None:
        self.position, self.seat, self.objective = position, seat, objective
        self.low: Bound
        self.high: Bound
        self.low, self.high = _evident_bounds(position, seat, objective)
        self.draws_followed = -1
        self.is_final = self.low == self.high  # exact, or as deep as the kernel's integers allow

    def step(self, searcher: Searcher) -> None:
        if self.position.has_chance:
            self._follow_more_draws(searcher)
        else:
            self._bisect(searcher)

    @property
    def horizon(self) -> int:
        return self.position.unseen.bit_count() - self.draws_followed

    def _bisect(self, searcher: Searcher) -> None:
        level = _next_level(int(self.low), int(self.high))
        if reaches(searcher, self.position, self.seat, self.objective, level):
            self.low = level
        else:
            self.high = level - 1
        self.is_final = self.low == self.high

    def _follow_more_draws(self, searcher: Searcher) -> None:
        more = 1 + max(0, self.draws_followed) // 6
        goal = GOALS[self.objective]
        low, high, can_deepen = searcher.expectation(self.position, self.seat, goal, self.horizon - more)
        self.low, self.high = max(self.low, low), min(self.high, high)
        if self.low < self.high and searcher.is_spent:
            raise OutOfBudget
        self.draws_followed += more
        self.is_final = self.low == self.high or not can_deepen


class MoveValueSearch:
    """The same for a move: the mean over the cards that it may draw."""

    def __init__(self, position: Position, move: Move, seat: int, objective: Objective) -> None:
        ends = outcomes(position, move)
        self.moves = [named for named, _ in ends]
        self.parts = [ValueSearch(child, seat, objective) for _, child in ends]
        self._add_up()

    def step(self, searcher: Searcher) -> None:
        open_parts = [part for part in self.parts if not part.is_final]
        shallowest = min(part.draws_followed for part in open_parts)
        try:
            for part in open_parts:
                if part.draws_followed == shallowest:
                    part.step(searcher)
        finally:
            self._add_up()

    def _add_up(self) -> None:
        parts = self.parts
        self.low, self.high, self.is_final = parts[0].low, parts[0].high, parts[0].is_final
        if len(parts) > 1:
            self.low = Fraction(sum(part.low for part in parts), len(parts))
            self.high = Fraction(sum(part.high for part in parts), len(parts))
            self.is_final = all(part.is_final for part in parts)


class Stepwise(Protocol):
    @property
    def is_final(self) -> bool: ...

    def step(self, searcher: Searcher) -> None: ...


class SearchTask:
    """A `Stepwise` for a function that returns whether it is done.

    A method's object keeps its tasks, so it is held weakly: a cycle would keep the memo after its call.
    """

    def __init__(self, attempt: Callable[[], bool], is_final: bool = False) -> None:
        self._attempt = WeakMethod(attempt) if isinstance(attempt, MethodType) else lambda: attempt
        self.is_final = is_final

    def step(self, searcher: Searcher) -> None:
        attempt = self._attempt()
        assert attempt is not None
        self.is_final = attempt()


def narrow_together(searches: Sequence[Stepwise], searcher: Searcher) -> None:
    """Take turns with ever more nodes, so that one hard search cannot starve the rest.

    Little is lost when a turn ends mid-search, because the memo keeps what was proved.
    """
    nodes = FIRST_TURN_NODES
    while pending := [search for search in searches if not search.is_final]:
        for search in pending:
            if search.is_final:  # by the work of another
                continue
            if searcher.is_spent:
                raise OutOfBudget
            with searcher.portion(nodes=nodes):
                while not search.is_final:
                    search.step(searcher)
        nodes *= 4


def finish(search: ValueSearch | MoveValueSearch, searcher: Searcher) -> Fraction:
    while not search.is_final:
        search.step(searcher)
    if search.low < search.high:
        raise OutOfBudget
    return Fraction(search.low)


def reaches(
    searcher: Searcher,
    position: Position,
    seat: int,
    objective: Objective,
    level: int,
    wants_move: bool = False,
) -> bool:
    """Whether a seat's value is at least `level`, where there is no chance. For a win, `level` is 1."""
    return searcher.decide(
        position, seat, GOALS[objective], NO_MOVE_LIMIT if objective == "win" else level, wants_move
    )


def _next_level(low: int, high: int) -> int:
    """The sign first, then outwards from 0: scores are seldom large."""
    if low < 1 <= high:
        return 1
    if low >= -SMALL_SCORE and high <= SMALL_SCORE:  # the loser can seldom do much better than to concede
        return high if low >= 1 else low + 1
    if low >= 1:
        return min((low + high + 1) // 2, low + 8)
    return max((low + high + 1) // 2, high - 7)


def _evident_bounds(position: Position, seat: int, objective: Objective) -> tuple[int, int]:
    if position.is_over:
        return (payoff(position, seat, objective),) * 2
    is_in = seat in position.seats_in
    if objective != "points":
        return -(objective == "match"), int(is_in)
    low = -max(_most_points(position, other) for other in position.seats_in if other != seat)
    high = _most_points(position, seat) if is_in else 0
    if len(position.seats_in) == 2 and not position.variant.pass_stuck:
        waiting = position.seat_after(position.mover)
        conceded = points(position.palettes[waiting], position.rule)
        if waiting == seat:
            high = conceded
        elif position.mover == seat:
            low = -conceded
    return low, high


def _most_points(position: Position, seat: int) -> int:
    """Only a 3 adds to the cards that a seat has: every other draw follows a discard."""
    if position.variant.icons:
        return MOST_POINTS
    return min(MOST_POINTS, 7 * (position.hand_size(seat) + position.palettes[seat].bit_count()))
