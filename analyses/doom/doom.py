"""Is the round lost already? Doom is only ever proved; estimates say how bad the rest is."""

import time
from contextlib import suppress
from dataclasses import replace
from functools import cache

from analyses import portions
from analyses.doom.refutations import refutations
from analyses.doom.report import Doom, Fate, Reason
from analyses.doom.shortfalls import shortfalls
from analyses.doom.witnesses import forces_win, hidden_verdict
from analyses.solve.request import Request, viewer_of
from analyses.solve.solution import Solution
from analyses.solve.solve import solve
from solver.game.rules import is_stuck
from solver.position import Position
from solver.search.budget import THE_REST, Monitor, OutOfBudget
from solver.search.prover import Prover, Result, has_turns

WITNESS_NODES = 20_000  # to learn whether the seat even has a forced win in it
_REASONS: dict[Result, Reason] = {
    "win": "wins",
    "open": "open",
    "unknown": "unsettled",
    "loss": "every-world",
}


def doom(
    position: Position,
    request: Request,
    monitor: Monitor | None = None,
    prover: Prover | None = None,
    is_prompt: bool = False,
) -> Doom:
    """Never raises OutOfBudget. The request's objective is ignored: doom is about winning the round.

    If it `is_prompt`, a settled fate does not wait long for the share of hidden hands.
    """
    began = time.perf_counter()
    seat = viewer_of(position, request.seat)
    prover = prover or Prover(request.budget)
    prover.monitor = monitor or prover.monitor
    prover.restart(request.budget)
    prove = _with_hidden_hands if position.has_hidden else _with_open_hands
    with prover.portion(THE_REST if request.quick else portions.DOOM_PROOF):
        found = prove(prover, position, seat, request)
    nodes = prover.nodes
    if found.reason == "stuck":
        with suppress(OutOfBudget):
            found = replace(found, shortfalls=shortfalls(prover, position))
    elif not request.quick:
        left = prover.budget_left()
        if is_prompt and position.has_hidden and found.doomed is not None:
            left = left.prompt()
        rest = replace(request, objective="win", budget=left)
        found = _weighed(found, solve(position, rest, prover=prover))
        nodes += prover.nodes
    interrupted = prover.monitor.stop.is_set()
    return replace(found, interrupted=interrupted, nodes=nodes, seconds=time.perf_counter() - began)


def _is_stuck_now(position: Position, seat: int) -> bool:
    return seat == position.mover and is_stuck(position)


def _with_open_hands(prover: Prover, position: Position, seat: int, request: Request) -> Doom:
    forced, results, alive = _results(prover, position, seat, request.seed)
    fates = {
        other: Fate(seat=other + 1, reason=_reason(position, other, results[other], forced, other in alive))
        for other in position.seats_in
    }
    found = Doom(
        position=position,
        seat=seat + 1,
        reason=fates[seat].reason,
        result=results[seat],
        seats=tuple(fates.values()),
        forced=None if forced is None else forced + 1,
    )
    with suppress(OutOfBudget):  # the verdict stands without its evidence
        if forced == seat == position.mover:
            found = replace(found, best=prover.winning_move(position))
        if request.quick or found.reason == "stuck":
            return found
        if found.reason == "open":
            found = replace(found, line=tuple(prover.winning_line(position, seat) or ()))
        if forced is not None:
            found = replace(found, winner_moves=prover.fewest_moves(position, forced))
        if forced is not None and forced != seat == position.mover:
            found = replace(found, refutations=refutations(prover, position, forced))
    return found


def _results(
    prover: Prover, position: Position, viewer: int, seed: int
) -> tuple[int | None, dict[int, Result], set[int]]:
    """The seat that forces the win, each seat's result, and who is not doomed, as far as the budget goes."""
    results: dict[int, Result] = {
        seat: "loss" if _is_stuck_now(position, seat) else "unknown" for seat in position.seats_in
    }
    alive: set[int] = set()

    @cache
    def forces(seat: int) -> bool:
        if has_turns(position):
            return prover.forced(position) == seat
        return forces_win(prover, position, seat, seed)

    with suppress(OutOfBudget):
        for seat in sorted(position.seats_in, key=lambda seat: seat != viewer):
            others = [other for other in position.seats_in if other != seat]
            forced = next(filter(forces, others), None)
            if forced is None and results[seat] == "unknown":
                if len(others) == 1 or prover.has_winning_line(position, seat):
                    alive.add(seat)
                    forced = seat if forces(seat) else None
                results[seat] = "open" if seat in alive else "loss"
            if forced is not None:
                return forced, {each: "win" if each == forced else "loss" for each in results}, {forced}
    return None, results, alive


def _reason(
    position: Position, seat: int, result: Result, forced: int | None, is_alive: bool = False
) -> Reason:
    if result != "loss":
        return "open" if is_alive and result == "unknown" else _REASONS[result]
    if _is_stuck_now(position, seat):
        return "stuck"
    if position.has_hidden:
        return "every-world"
    return "hopeless" if forced is None else "forced"


def _with_hidden_hands(prover: Prover, position: Position, seat: int, request: Request) -> Doom:
    rival = position.seat_after(seat) + 1 if len(position.seats_in) == 2 else None
    if _is_stuck_now(position, seat):
        return Doom(position=position, seat=seat + 1, reason="stuck", result="loss", forced=rival)
    verdict = hidden_verdict(prover, position, seat, request.seed, request.jobs)
    witness = None if verdict.result == "win" else verdict.witness
    reason = "open" if witness is not None else _REASONS[verdict.result]
    found = Doom(position=position, seat=seat + 1, reason=reason, result=verdict.result, witness=witness)
    found = replace(found, forced={"win": seat + 1, "loss": rival}.get(verdict.result))
    if witness is not None:
        with prover.portion(nodes=WITNESS_NODES):
            found = replace(found, witness_winnable=prover.forces_win(witness, seat))
    elif verdict.result == "win" and seat == position.mover:
        with suppress(OutOfBudget):
            found = replace(found, best=prover.winning_move(position))
    return found


def _weighed(found: Doom, solution: Solution) -> Doom:
    """With the best move and the odds, and whatever more the solve happened to prove."""
    position = found.position
    found = replace(found, solution=solution)
    is_settled = solution.exact and solution.result == found.result  # then its move is the quickest
    if found.result == "unknown" and solution.result != "unknown":
        forced = found.forced or solution.forced
        reason = _reason(position, found.seat - 1, solution.result, forced)
        seats = tuple(
            replace(fate, reason=reason) if fate.seat == found.seat else fate for fate in found.seats
        )
        found = replace(found, result=solution.result, reason=reason, forced=forced, seats=seats)
    elif found.reason == "unsettled" and solution.share:  # a sample was winnable
        found = replace(found, reason="open")
    if found.refutations:
        found = replace(found, best=found.refutations[0].move.naming(None))
    elif solution.best and found.seat == position.turn and (found.best is None or is_settled):
        found = replace(found, best=solution.best[0])
    if found.forced is not None and is_settled and not found.refutations and not position.has_hidden:
        found = replace(found, line=solution.line)
    return found
