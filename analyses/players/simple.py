"""Players that do not search. They pass only when stuck."""

from solver.game.cards import COLOURS
from solver.game.leading import leader_of
from solver.game.move import PASS, Move
from solver.game.rules import after, moves_staying_in
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Monitor


class RandomPlayer:
    def move_probabilities(self, view: View[Position], monitor: Monitor | None = None) -> dict[Move, float]:
        return _equally_likely(list(moves_staying_in(view.position)))


class GreedyPlayer:
    """Keeps the most cards in hand, then leads under the most rules."""

    def move_probabilities(self, view: View[Position], monitor: Monitor | None = None) -> dict[Move, float]:
        merits = [(move, _merit(view.position, move)) for move in moves_staying_in(view.position)]
        best = max((merit for _, merit in merits), default=None)
        return _equally_likely([move for move, merit in merits if merit == best])


def _equally_likely(moves: list[Move]) -> dict[Move, float]:
    return dict.fromkeys(moves, 1 / len(moves)) if moves else {PASS: 1.0}


def _merit(position: Position, move: Move) -> tuple[int, int]:
    result, seat = after(position, move), position.mover
    return result.hand_size(seat), sum(leader_of(result.palettes, rule) == seat for rule in COLOURS)
