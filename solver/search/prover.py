"""The game's questions, in the terms of docs/values.md. Seats are indices from 0.

Every method raises `OutOfBudget` if it cannot prove its answer within the budget.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import count
from typing import Literal, TypeAlias

from solver.dealing import deal
from solver.game.cards import CardSet, Colour
from solver.game.move import PASS, Move
from solver.game.rules import outcomes
from solver.game.variant import Objective
from solver.kernel.constants import NO_MOVE_LIMIT
from solver.position import Position
from solver.search.kernel_choice import COMPILED, decide_canonical_duels
from solver.search.searcher import Goal, Searcher
from solver.search.values import MoveValueSearch, ValueSearch, finish

__all__ = ["COMPILED", "DuelFinding", "Prover", "Result", "has_turns"]

Result: TypeAlias = Literal["win", "loss", "open", "unknown"]
# The palettes, the rule, the mover, whether it wins, the code of its move, the nodes and the seconds.
DuelFinding: TypeAlias = tuple[tuple[CardSet, CardSet], Colour, int, bool, int, int, float]

USUAL_MOVES = 4  # to win a fresh deal
_FRESH_DUEL = deal(0)


def has_turns(position: Position) -> bool:
    """Whether the length of best play is defined."""
    return len(position.seats_in) == 2 and not position.has_chance


class Prover(Searcher):
    # With `?` in other hands, these four ask for one strategy that beats every hand.

    def forces_win(self, position: Position, seat: int, wants_move: bool = False) -> bool:
        """Whatever the others do or draw."""
        return self.decide(position, seat, Goal.WIN, NO_MOVE_LIMIT, wants_move)

    def wins_in(self, position: Position, seat: int, moves: int, wants_move: bool = False) -> bool:
        """Whether a seat forces the win within this many turns of its own."""
        return self.decide(position, seat, Goal.WIN, max(-moves, NO_MOVE_LIMIT), wants_move)

    def fewest_moves(self, position: Position, seat: int) -> int | None:
        return self.moves_to_win(position, seat) if self.forces_win(position, seat) else None

    def moves_to_win(self, position: Position, winner: int) -> int:
        """`fewest_moves` for a seat that is known to force the win."""
        guess = min(USUAL_MOVES, position.hand_size(winner))
        if not self.wins_in(position, winner, guess):
            return next(moves for moves in count(guess + 1) if self.wins_in(position, winner, moves))
        while guess and self.wins_in(position, winner, guess - 1):
            guess -= 1
        return guess

    def winning_move(self, position: Position) -> Move | None:
        return self.found_move() if self.forces_win(position, position.mover, wants_move=True) else None

    # The rest need all hands shown.

    def forced(self, position: Position, first: int | None = None) -> int | None:
        """The seat that forces the win. The memo is by seat, so ask `first` about one that it knows."""
        first = first if first in position.seats_in else position.mover
        if self.forces_win(position, first):
            return first
        others = [seat for seat in position.seats_in if seat != first]
        if has_turns(position):
            return others[0]
        return next((seat for seat in others if self.forces_win(position, seat)), None)

    def has_winning_line(self, position: Position, seat: int, wants_move: bool = False) -> bool:
        """Whether the seat wins on some line on which nobody passes while able to move."""
        return self.decide(position, seat, Goal.LINE, 0, wants_move)

    def winning_line(self, position: Position, seat: int) -> list[Move] | None:
        line: list[Move] = []
        while self.has_winning_line(position, seat, wants_move=True):
            if position.is_over:
                return line
            ends = outcomes(position, self.found_move() or PASS)
            move, position = next(end for end in ends if self.has_winning_line(end[1], seat))
            line.append(move)
        return None

    def result(self, position: Position, seat: int) -> Result:
        return self._result_of([position], seat)

    def move_result(self, position: Position, move: Move, seat: int) -> Result:
        return self._result_of([child for _, child in outcomes(position, move)], seat)

    def turns(self, position: Position, first: int | None = None) -> int | None:
        """The turns of both seats until the loser is stuck. `first` is as in `forced`."""
        winner = self.forced(position, first) if has_turns(position) else None
        if winner is None:
            return None
        return 2 * self.moves_to_win(position, winner) - (winner == position.mover)

    def value(self, position: Position, seat: int, objective: Objective) -> Fraction:
        return finish(ValueSearch(position, seat, objective), self)

    def move_value(self, position: Position, move: Move, seat: int, objective: Objective) -> Fraction:
        return finish(MoveValueSearch(position, move, seat, objective), self)

    def decide_texts(self, texts: Sequence[str]) -> dict[str, DuelFinding]:
        """`winning_move` for each canonical text of a basic duel, with no `Position` in between.

        Each gets an empty memo and all that is left of the budget. One that needs more is left out, and
        raises nothing. Restart before asking anything else.
        """
        seconds, must_stop = self.seconds_left, self.monitor.stop.is_set
        findings = decide_canonical_duels(self._kernel, _FRESH_DUEL, texts, self.nodes_left, must_stop)
        return {text: finding for text, finding in findings.items() if finding[-1] < seconds}

    def _result_of(self, positions: Sequence[Position], seat: int) -> Result:
        """The result before chance picks one of these positions."""
        seats_in = positions[0].seats_in
        if seat not in seats_in:
            return "loss"
        if all(self.forces_win(position, seat) for position in positions):
            return "win"
        if len(positions) == 1 and has_turns(positions[0]):
            return "loss"
        for other in seats_in:
            if other != seat and all(self.forces_win(position, other) for position in positions):
                return "loss"
        # In a duel, an opponent that cannot force the win loses on some line.
        if len(seats_in) == 2 or any(self.has_winning_line(position, seat) for position in positions):
            return "open"
        return "loss"
