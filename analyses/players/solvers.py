"""Players that choose by solving."""

from dataclasses import dataclass, replace

from analyses import portions
from analyses.hidden.worlds import count_worlds
from analyses.solve.request import Request
from analyses.solve.solution import Solution
from analyses.solve.solve import solve
from solver.game.move import PASS, Move
from solver.game.rules import is_stuck, moves_staying_in
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Monitor

DEFAULT_SAMPLES = 1000
_MOST_WORLDS_COUNTED = 20_000


@dataclass(frozen=True, slots=True)
class Choice:
    move: Move
    solution: Solution | None  # None if the move was chosen as if the deck's unknown cards were not there


@dataclass(frozen=True, slots=True)
class PlainSolver:
    """Makes the first best move of `solve`. Surveys play it, within a node limit."""

    request: Request

    def move_probabilities(self, view: View[Position], monitor: Monitor | None = None) -> dict[Move, float]:
        return {PASS if is_stuck(view.position) else solve(view.position, self.request, monitor).best[0]: 1.0}


@dataclass(frozen=True, slots=True)
class PromptSolver:
    """The solver that people meet. It answers promptly, and gives up a round only on proof."""

    request: Request

    def move_probabilities(self, view: View[Position], monitor: Monitor | None = None) -> dict[Move, float]:
        return {PASS if is_stuck(view.position) else self.choice(view, monitor).move: 1.0}

    def choice(self, view: View[Position], monitor: Monitor | None = None) -> Choice:
        """Its move, with the grounds for it."""
        position, request = view.position, self.request
        if position.has_chance:
            request = replace(request, budget=request.budget.scaled(portions.CHOICE_ATTEMPT))
        solution = solve_promptly(position, request, monitor)
        if solution.exact or solution.result == "loss" or not solution.moves:
            return Choice(solution.best[0], solution)
        ranked = sorted(solution.moves, key=lambda row: (row.result != "win", row.move.passes))
        if position.has_chance and ranked[0].result != "win":
            return Choice(_without_deck(position, request, monitor) or ranked[0].move, None)
        return Choice(ranked[0].move, solution)


def solve_promptly(position: Position, request: Request, monitor: Monitor | None = None) -> Solution:
    """`solve`, but where samples are cheap it does not fill the whole time with them."""
    budget = request.budget
    is_cheap = (request.objective or position.variant.default_objective) == "win" and not position.has_chance
    is_open_ended = budget.samples is None and budget.nodes is None and not budget.exact
    if is_cheap and is_open_ended and count_worlds(position) > _MOST_WORLDS_COUNTED:
        request = replace(request, budget=replace(budget, samples=DEFAULT_SAMPLES))
    return solve(position, request, monitor)


def _without_deck(position: Position, request: Request, monitor: Monitor | None) -> Move | None:
    """A heuristic: play to win the round without the unknown cards, then draw whenever allowed.

    A short budget settles too few sampled decks to rank moves, but many worlds without a deck.
    """
    solution = solve_promptly(replace(position, deck_unknown=0), replace(request, objective="win"), monitor)
    legal = set(moves_staying_in(position))
    for row in solution.moves:
        # The last form is for a 3, whose move now ends at its draw.
        for move in (replace(row.move, draws=True), row.move, Move(row.move.plays)):
            if move in legal and not row.move.passes:
                return move
    return None
