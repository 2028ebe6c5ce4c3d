"""Players that do not search. They pass only when stuck."""

from collections.abc import Callable

from solver.game.leading import rules_led_by
from solver.game.move import PASS, Move
from solver.game.rules import after, moves_staying_in
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Monitor


class RandomPlayer:
    def move_probabilities(self, view: View[Position], monitor: Monitor | None = None) -> dict[Move, float]:
        return equally_likely(list(moves_staying_in(view.position)))


class GreedyPlayer:
    """Keeps the most cards in hand, then leads under the most rules."""

    def move_probabilities(self, view: View[Position], monitor: Monitor | None = None) -> dict[Move, float]:
        position = view.position
        ends = {move: after(position, move) for move in moves_staying_in(position)}
        moves = top_moves(list(ends), lambda move: ends[move].hand_size(position.mover))
        return equally_likely(top_moves(moves, lambda move: _rules_led(ends[move], position.mover)))


def equally_likely(moves: list[Move]) -> dict[Move, float]:
    return dict.fromkeys(moves, 1 / len(moves)) if moves else {PASS: 1.0}


def top_moves(moves: list[Move], merit: Callable[[Move], int]) -> list[Move]:
    merits = list(map(merit, moves))
    best = max(merits, default=0)
    return [move for move, each in zip(moves, merits, strict=True) if each == best]


def _rules_led(position: Position, seat: int) -> int:
    return len(rules_led_by(position.palettes, seat))
