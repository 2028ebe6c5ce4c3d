"""How the solver picks a move while a person waits."""

from dataclasses import dataclass, replace

from analyses.hidden.worlds import count_worlds
from analyses.solve.request import Request
from analyses.solve.solution import Solution
from analyses.solve.solve import solve
from solver.game.move import Move
from solver.game.rules import moves_staying_in
from solver.position import Position
from solver.search.budget import Monitor

DEFAULT_SAMPLES = 1000
_MOST_WORLDS_COUNTED = 20_000


@dataclass(frozen=True, slots=True)
class Choice:
    move: Move
    solution: Solution | None  # None if the move was chosen as if the deck's unknown cards were not there


def solve_promptly(position: Position, request: Request, monitor: Monitor | None = None) -> Solution:
    """`solve`, but where samples are cheap it does not fill the whole time with them."""
    budget = request.budget
    is_cheap = (request.objective or position.variant.default_objective) == "win" and not position.has_chance
    is_open_ended = budget.samples is None and budget.nodes is None and not budget.exact
    if is_cheap and is_open_ended and count_worlds(position) > _MOST_WORLDS_COUNTED:
        request = replace(request, budget=replace(budget, samples=DEFAULT_SAMPLES))
    return solve(position, request, monitor)


def choose(view: Position, request: Request, monitor: Monitor | None = None) -> Choice:
    """The mover's choice. It gives up a round only on proof, never on an estimate."""
    if view.has_chance:
        request = _halved(request)
    solution = solve_promptly(view, request, monitor)
    if solution.exact or solution.result == "loss" or not solution.moves:
        return Choice(solution.best[0], solution)
    ranked = sorted(solution.moves, key=lambda row: (row.result != "win", row.move.passes))
    if view.has_chance and ranked[0].result != "win":
        return Choice(_without_deck(view, request, monitor) or ranked[0].move, None)
    return Choice(ranked[0].move, solution)


def _halved(request: Request) -> Request:
    seconds, nodes = request.budget.seconds, request.budget.nodes
    budget = replace(request.budget, seconds=seconds and seconds / 2, nodes=nodes and (nodes + 1) // 2)
    return replace(request, budget=budget)


def _without_deck(view: Position, request: Request, monitor: Monitor | None) -> Move | None:
    """A heuristic: play to win the round without the unknown cards, then draw whenever allowed.

    A short budget settles too few sampled decks to rank moves, but many worlds without a deck.
    """
    solution = solve_promptly(replace(view, deck_unknown=0), replace(request, objective="win"), monitor)
    legal = set(moves_staying_in(view))
    for row in solution.moves:
        # The last form is for a 3, whose move now ends at its draw.
        for move in (replace(row.move, draws=True), row.move, Move(row.move.plays)):
            if move in legal and not row.move.passes:
                return move
    return None
