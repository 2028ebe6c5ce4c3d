"""A baseline for the engine: the player of release 735184d, which solves sampled worlds."""

from dataclasses import dataclass, replace

from analyses.solve.request import Request
from analyses.solve.solve import solve
from solver.game.move import PASS, Move
from solver.game.rules import is_stuck, moves_staying_in
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Budget, Monitor, Portion

_EACH_ATTEMPT = Portion(0.5)  # with an unknown deck there are two: with it, then without


@dataclass(frozen=True, slots=True)
class SamplingPlayer:
    """It gives up a round only on proof."""

    nodes: int  # a move

    def move_probabilities(self, view: View[Position], monitor: Monitor | None = None) -> dict[Move, float]:
        return {PASS if is_stuck(view.position) else self._choice(view.position): 1.0}

    def _choice(self, position: Position) -> Move:
        budget = Budget(None, self.nodes)
        request = Request(budget=budget.scaled(_EACH_ATTEMPT) if position.has_chance else budget)
        solution = solve(position, request)
        if solution.exact or solution.result == "loss" or not solution.moves:
            return solution.best[0]
        ranked = sorted(solution.moves, key=lambda row: (row.result != "win", row.move.passes))
        if position.has_chance and ranked[0].result != "win":
            return _without_deck(position, request) or ranked[0].move
        return ranked[0].move


def _without_deck(position: Position, request: Request) -> Move | None:
    """A heuristic: play to win the round without the unknown cards, then draw whenever allowed.

    A short budget settles too few sampled decks to rank moves, but many worlds without a deck.
    """
    solution = solve(replace(position, deck_unknown=0), replace(request, objective="win"))
    legal = set(moves_staying_in(position))
    for row in solution.moves:
        # The last form is for a 3, whose move now ends at its draw.
        for move in (replace(row.move, draws=True), row.move, Move(row.move.plays)):
            if move in legal and not row.move.passes:
                return move
    return None
