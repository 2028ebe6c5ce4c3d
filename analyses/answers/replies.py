"""One move before a duel is small enough to solve, the other seat's reply is the equilibrium's.

A rollout's seats do not read each other. In so short a duel that can matter most: the move itself may tell
the other seat which reply wins.
"""

from collections.abc import Mapping
from contextlib import suppress
from math import fsum

from analyses.advice.model import AdviceRequest
from analyses.advice.trials import Estimate, interval_around
from analyses.answers.endgames import MOST_CARDS, has_equilibrium
from analyses.answers.figures import Figures
from analyses.answers.proofs import Proof
from analyses.equilibrium.converging import Convergence
from analyses.equilibrium.game import public_view, why_no_equilibrium
from analyses.equilibrium.model import EquilibriumRequest
from solver.errors import TooLargeError
from solver.game.move import Move
from solver.game.rules import after
from solver.game.view import View, hiding
from solver.position import Position
from solver.search.budget import Budget, Monitor
from solver.search.kernel_choice import COMPILED

NODES = 20_000_000  # for all the moves: about a second. They are counted, so that `normal` repeats.
NODES_A_MOVE = 500_000  # charged for the reads and the Python work
MEMORY_MB = 16.0


def with_solved_replies(
    view: View[Position],
    request: AdviceRequest,
    monitor: Monitor,
    figures: Figures,
    estimates: Mapping[Move, Estimate],
) -> dict[Move, Estimate]:
    """The best estimate is replaced, again and again, until the best is one that has been."""
    found, solved, nodes = dict(estimates), set(), NODES
    while _is_near(view.position, request) and nodes > 0 and not monitor.stop.is_set():
        move = max(found, key=lambda move: found[move].outlook.chance)
        outlook, interval, rollouts = found[move]
        if move in solved or interval is None:
            break
        solved.add(move)
        chance, spent = _chance_after(view, move, Budget(None, nodes, MEMORY_MB), monitor)
        nodes -= spent + NODES_A_MOVE
        if chance is not None:
            # The reads are a model, so it stays an estimate.
            reach = max(outlook.chance - interval[0], interval[1] - outlook.chance)
            outlook = figures.agreeing(outlook, Proof(chance=chance))
            found[move] = Estimate(outlook, interval_around(outlook, reach, "win"), rollouts)
    return found


def _is_near(position: Position, request: AdviceRequest) -> bool:
    """Play in bulk has no time for it."""
    if not (COMPILED and request.search_share == 1 and has_equilibrium(position, request)):
        return False
    other = position.seat_after(position.mover)
    return position.hand_size(position.mover) <= MOST_CARDS + 1 and position.hand_size(other) <= MOST_CARDS


def _chance_after(
    view: View[Position], move: Move, budget: Budget, monitor: Monitor
) -> tuple[float | None, int]:
    """Of the mover's own hand, if there is an equilibrium and it is found; and the nodes that it took."""
    public, later = public_view(view), after(view.position, move)
    secret = later.hands[view.position.mover] & public.position.unseen
    later = hiding(later, secret)
    if why_no_equilibrium(later):
        return None, 0
    with suppress(TooLargeError):
        replying = View(public.start, (*public.moves, move), later)
        convergence = Convergence(replying, EquilibriumRequest(budget=budget), monitor)
        convergence.run()
        tree = convergence.tree
        if not convergence.has_converged:
            return None, tree.nodes
        hands = zip(tree.hands[0], convergence.weights[0], strict=True)
        faced = fsum(weight for hand, weight in hands if not hand & secret)
        return 1 + tree.hand_values()[1][tree.hands[1].index(secret)] / faced, tree.nodes
    return None, budget.nodes or 0
