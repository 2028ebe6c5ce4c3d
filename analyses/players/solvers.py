"""A player that chooses by solving."""

from dataclasses import dataclass

from analyses.solve.request import Request
from analyses.solve.solve import solve
from solver.game.move import PASS, Move
from solver.game.rules import is_stuck
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Monitor


@dataclass(frozen=True, slots=True)
class PlainSolver:
    """Makes the first best move of `solve`. Surveys play it, within a node limit."""

    request: Request

    def move_probabilities(self, view: View[Position], monitor: Monitor | None = None) -> dict[Move, float]:
        return {PASS if is_stuck(view.position) else solve(view.position, self.request, monitor).best[0]: 1.0}
