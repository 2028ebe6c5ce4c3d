"""A solution with the engine's advice beside it, where proof alone does not say what to play."""

from contextlib import suppress
from dataclasses import replace

from analyses.advice.model import Advice, AdviceRequest, playable_objective
from analyses.solve.request import Request
from analyses.solve.solution import Solution
from analyses.solve.solve import solve
from solver.errors import TooManyMovesError
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Monitor
from solver.search.prover import COMPILED, Prover

PROMPT_SECONDS = 1.0  # with start-up and the advice, the answer comes within two


def solve_advised(
    view: View[Position], request: Request, monitor: Monitor | None = None, prover: Prover | None = None
) -> Solution:
    solution = solve(view.position, request, monitor, prover)
    if request.quick or (solution.exact and not view.position.has_hidden):
        return solution
    return replace(solution, advice=advice_beside(solution, view, request, monitor))


def solve_for_a_reader(
    view: View[Position], request: Request, monitor: Monitor | None = None, prover: Prover | None = None
) -> Solution:
    """With no budget given, a person is not kept waiting for proofs where the advice matters most."""
    if (
        request.budget.is_default
        and not request.quick
        and (view.position.has_hidden or view.position.has_chance)
    ):
        request = replace(request, budget=replace(request.budget, seconds=PROMPT_SECONDS))
    return solve_advised(view, request, monitor, prover)


def advice_beside(
    solution: Solution | None, view: View[Position], request: Request, monitor: Monitor | None
) -> Advice | None:
    """It agrees with what the solution proved. None if the mover's hand is hidden or has too many moves."""
    # An exact answer never needs the engine, so it does not wait for these.
    from analyses.advice.advise import advise
    from analyses.advice.proofs import Proof

    position = view.position
    objective = playable_objective(request.objective, position)
    asked = AdviceRequest("normal" if COMPILED else "instant", objective, seed=request.seed)
    known = {}
    if solution is not None and solution.seat == position.turn:
        # With more than two seats a value assumes that the others combine, which the engine does not.
        has_values = (
            len(position.seats_in) == 2 and solution.objective == asked.objective_in(position) != "match"
        )
        for row in solution.moves:
            result = row.result if row.result == "win" or row.result == "loss" else None
            is_valued = has_values and (result is not None or position.has_chance)
            known[row.move] = Proof(result, row.value, row.bounds) if is_valued else Proof(result)
    with suppress(TooManyMovesError):
        return advise(view, asked, monitor, known=known) if not position.hidden[position.mover] else None
    return None
