"""A solution with the engine's advice beside it, where proof alone does not say what to play."""

from contextlib import suppress
from dataclasses import replace
from time import monotonic

from analyses.advice.efforts import Effort
from analyses.advice.model import Advice, AdviceRequest, Endgame, playable_objective
from analyses.solve.request import Request
from analyses.solve.solution import Solution
from analyses.solve.solve import solve
from solver.errors import TooManyMovesError
from solver.game.view import View
from solver.position import Position
from solver.search.budget import DEFAULT_SECONDS, Monitor
from solver.search.prover import COMPILED, Prover


def solve_advised(
    view: View[Position], request: Request, monitor: Monitor | None = None, prover: Prover | None = None
) -> Solution:
    """Its advice is the very one that `advise` gives."""
    solution = solve(view.position, request, monitor, prover)
    if not _needs_advice(solution, request):
        return solution
    return replace(solution, advice=advice_for(view, request, monitor))


def solve_for_a_reader(
    view: View[Position], request: Request, monitor: Monitor | None = None, prover: Prover | None = None
) -> Solution:
    """A person sees one table, so there the solve's proofs replace the estimates that they settle.

    With no budget given, a person is not kept waiting for proofs where the advice matters most.
    What is left of the budget goes to the equilibrium, if that is likely to fit.
    """
    budget, began = request.budget, monotonic()
    if not request.quick and (view.position.has_hidden or view.position.has_chance):
        request = replace(request, budget=budget.prompt())
    solution = solve(view.position, request, monitor, prover)
    if not _needs_advice(solution, request):
        return solution
    from analyses.answers.endgames import awaited_endgame

    seconds = budget.seconds and max(budget.seconds - (monotonic() - began), 1e-3)
    endgame = None
    if COMPILED and solution.objective == "win":
        endgame = awaited_endgame(view, replace(budget, seconds=seconds), monitor or Monitor())
    return replace(solution, advice=advice_for(view, request, monitor, further=solution, endgame=endgame))


def advice_for(
    view: View[Position],
    request: Request,
    monitor: Monitor | None,
    effort: Effort = "normal",
    further: Solution | None = None,
    endgame: Endgame | None = None,
    with_reads: bool = True,
) -> Advice | None:
    """For the request's objective and seed. None if the mover's hand is hidden or has too many moves."""
    # An exact answer never needs the engine, so it does not wait for these.
    from analyses.answers.advise import advise
    from analyses.answers.proofs import proofs_in

    position = view.position
    if position.hidden[position.mover]:
        return None
    objective = playable_objective(request.objective, position)
    seconds = request.budget.seconds or DEFAULT_SECONDS
    asked = AdviceRequest(effort if COMPILED else "instant", objective, seconds, request.seed, request.jobs)
    proofs = None if further is None else proofs_in(further, view, asked.about(view).objective_in(position))
    with suppress(TooManyMovesError):
        return advise(view, asked, monitor, with_reads, proofs, endgame)
    return None


def _needs_advice(solution: Solution, request: Request) -> bool:
    return not request.quick and (solution.position.has_hidden or not (solution.exact or solution.close))
