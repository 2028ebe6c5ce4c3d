"""Doom with the engine's estimates beside it: the chance of winning, the hand's rank, the win rates."""

from contextlib import suppress
from dataclasses import replace
from time import monotonic

from analyses.advice.model import DOUBT
from analyses.advice.prospects import hand_percentile, waiting_outlook
from analyses.answers.advised import advice_for
from analyses.doom.doom import doom
from analyses.doom.report import Doom
from analyses.fairness.within_budget import win_rates
from analyses.portions import WIN_RATES
from analyses.solve.request import Request
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Monitor, OutOfBudget
from solver.search.prover import COMPILED, Prover


def doom_with_outlook(
    view: View[Position],
    request: Request,
    monitor: Monitor | None = None,
    prover: Prover | None = None,
    is_prompt: bool = False,
) -> Doom:
    position, budget, began = view.position, request.budget, monotonic()
    if request.quick:
        return doom(position, request, monitor, prover)
    if position.has_hidden or not COMPILED:
        return _with_prospects(doom(position, request, monitor, prover, is_prompt), view, request, monitor)
    for_proofs = replace(budget, seconds=budget.seconds and budget.seconds * (1 - WIN_RATES))
    found = doom(position, replace(request, budget=for_proofs), monitor, prover)
    monitor = monitor or Monitor()
    rates = win_rates(view, budget, request.seed, monitor, began)
    found = replace(found, win_rates=rates, interrupted=monitor.stop.is_set(), seconds=monotonic() - began)
    return _with_prospects(found, view, request, monitor)


def _with_prospects(found: Doom, view: View[Position], request: Request, monitor: Monitor | None) -> Doom:
    position, seat, solution = view.position, found.seat - 1, found.solution
    chance = _proved_chance(found)
    found = replace(found, chance=chance, is_chance_exact=chance is not None)
    is_unsettled = (
        position.has_hidden or found.result == "unknown" or (solution is not None and not solution.exact)
    )
    if is_unsettled or (chance is None and seat == position.mover):
        advice = advice_for(view, replace(request, objective="win"), monitor)
        found = replace(found, advice=advice if is_unsettled else None)
        if chance is None and advice is not None and seat == position.mover:
            best = advice.moves[0]
            found = replace(found, chance=best.chance, is_chance_exact="win" in best.exact)
            if is_unsettled:  # the solve's first move may then be first by chance
                found = replace(found, best=best.move)
    if found.interrupted or not COMPILED:  # interpreted, the rest would take minutes
        return found
    with suppress(OutOfBudget):
        if found.chance is None:
            waiting = waiting_outlook(view, seat, "win", request.seed).chance
            found = replace(found, chance=min(max(waiting, DOUBT), 1 - DOUBT))
        found = replace(found, percentile=hand_percentile(position, seat, request.seed))
    return found


def _proved_chance(found: Doom) -> float | None:
    """Losing against every hand is not enough: the seat that holds it may not see how to win."""
    if found.reason not in ("open", "unsettled", "every-world"):
        return float(found.reason == "wins")
    if found.solution is None or found.solution.value is None or len(found.position.seats_in) > 2:
        return None
    return float(found.solution.value)
