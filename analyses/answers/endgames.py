"""The equilibrium in place of the engine's estimates, where a duel is small enough to solve."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from math import comb

from analyses import portions
from analyses.advice.model import DOUBT, AdviceRequest, Endgame
from analyses.answers.proofs import Proof
from analyses.equilibrium.game import public_view, why_no_equilibrium
from analyses.equilibrium.model import EquilibriumRequest
from analyses.equilibrium.solving import SolvedRange, with_every_move
from solver.errors import TooLargeError
from solver.game.move import Move
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Budget, Monitor

MOST_CARDS = 2  # in each hand, at `normal`
# Counted, so that `normal` repeats. Only icons and a large pool can come near it.
SMALL_BUDGET = Budget(None, 30_000_000, 16.0)
# A reader waits for three cards against two, or for more from a small pool.
MOST_PAIRS_AWAITED = 200_000  # of hands


def advised_endgame(view: View[Position], request: AdviceRequest, monitor: Monitor) -> Endgame | None:
    if not has_equilibrium(view.position, request):
        return None
    if is_small(view.position):
        return _solved(view, SMALL_BUDGET, monitor)
    if request.effort == "deep":
        return _solved(view, Budget(request.seconds).scaled(portions.DEEP_EQUILIBRIUM), monitor)
    return None


def awaited_endgame(view: View[Position], budget: Budget, monitor: Monitor) -> Endgame | None:
    """For `solve`, where `normal` advice has none."""
    position = view.position
    if why_no_equilibrium(position) or position.hidden[position.mover] or is_small(position):
        return None
    return _solved(view, budget, monitor) if is_worth_waiting_for(position) else None


def is_small(duel: Position) -> bool:
    return all(duel.hand_size(seat) <= MOST_CARDS for seat in duel.seats_in)


def is_worth_waiting_for(duel: Position) -> bool:
    """Whether its equilibrium should take a few seconds at most."""
    fewer, more = sorted(map(duel.hand_size, duel.seats_in))
    pool = duel.unseen.bit_count() + duel.hands[duel.mover].bit_count()
    is_few = comb(pool, fewer) * comb(pool, more) <= MOST_PAIRS_AWAITED
    return is_few or (fewer <= MOST_CARDS and more <= MOST_CARDS + 1)


def equilibrium_strategy(view: View[Position], request: AdviceRequest) -> dict[Move, float] | None:
    """For a player, where `normal` has an equilibrium. Asked about many hands, it solves only once."""
    position = view.position
    if not (has_equilibrium(position, request) and is_small(position)):
        return None
    solved = _solved_for_every_hand(public_view(view))
    if solved is None or (hand := solved.index_of(position)) is None:
        return None
    return {play.move: play.probability for play in solved.strategy_of(hand).played}


def endgame_proofs(endgame: Endgame, proofs: Mapping[Move, Proof]) -> dict[Move, Proof]:
    """Only a move that the `proofs` settle may read as certainty."""
    lost = {move for move, proof in proofs.items() if proof.result == "loss"}
    return {
        move: Proof("win", 1.0)
        if move == endgame.sure_win
        else Proof(chance=min(max(chance, 0 if move in lost else DOUBT), 1 - DOUBT))
        for move, chance in endgame.chances.items()
    }


def has_equilibrium(position: Position, request: AdviceRequest) -> bool:
    is_for_the_win = request.effort != "instant" and request.objective_in(position) == "win"
    return is_for_the_win and not why_no_equilibrium(position) and not position.hidden[position.mover]


def _solved(view: View[Position], budget: Budget, monitor: Monitor) -> Endgame | None:
    position = view.position
    solved = _converged(public_view(view), budget, monitor, position)
    if solved is None or (hand := solved.index_of(position)) is None:
        return None
    own = with_every_move(solved.strategy_of(hand), position)
    # No move beats the strategy's in an exact equilibrium, so what one seems to gain is within the error.
    most = own.moves[0].chance or 0.0
    return Endgame(
        solved.convergence.bounds,
        {play.move: play.probability for play in own.played},
        {play.move: min(play.chance or 0.0, most) for play in own.moves},
        own.moves[0].move if own.moves[0].is_sure else None,
    )


@lru_cache(maxsize=1)
def _solved_for_every_hand(view: View[Position]) -> SolvedRange | None:
    return _converged(view, SMALL_BUDGET, Monitor(), view.position)


def _converged(view: View[Position], budget: Budget, monitor: Monitor, shown: Position) -> SolvedRange | None:
    with suppress(TooLargeError):
        solved = SolvedRange(view, EquilibriumRequest(budget=budget), monitor, shown)
        if solved.convergence.has_converged and not monitor.stop.is_set():
            return solved
    return None
