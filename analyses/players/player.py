"""What every player is: from a seat's view to the probability of each move."""

from collections.abc import Mapping
from random import Random
from typing import Protocol

from solver.dealing import shuffled
from solver.game.move import Move
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Monitor


class Player(Protocol):
    def move_probabilities(
        self, view: View[Position], monitor: Monitor | None = None
    ) -> Mapping[Move, float]:
        """The legal moves that it may make, given the mover's view. Whatever the view shows may be used."""


def pick_move(player: Player, view: View[Position], seed: int = 0, monitor: Monitor | None = None) -> Move:
    """One of the player's moves, drawn by its probability. The seed and the position settle the draw."""
    probabilities = player.move_probabilities(view, monitor)
    moves, weights = list(probabilities), list(probabilities.values())
    if len(moves) == 1:
        return moves[0]
    key = f"move {seed} {view.position}"
    if min(weights) == max(weights):  # stored surveys need a draw that no Python release changes
        return moves[shuffled(range(len(moves)), key, 1)[0]]
    return Random(key).choices(moves, weights)[0]
