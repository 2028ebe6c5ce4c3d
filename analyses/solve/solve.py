"""`solve`: the verdict on any position, the value of every move and the best line."""

from fractions import Fraction

from analyses import portions
from analyses.solve.hidden_hands import solve_hidden
from analyses.solve.open_hands import solve_open
from analyses.solve.request import Request, viewer_of
from analyses.solve.root import Root
from analyses.solve.solution import Assessment, Solution
from solver.game.move import PASS
from solver.position import Position
from solver.search.budget import Monitor
from solver.search.prover import Prover, has_turns

_WON = Assessment(result="win", value=Fraction(1))
_LOST = Assessment(result="loss", value=Fraction(0))


def solve(
    position: Position,
    request: Request | None = None,
    monitor: Monitor | None = None,
    prover: Prover | None = None,
) -> Solution:
    """What the budget allows to be said. Pass a `prover` to reuse it across a batch."""
    request = request or Request()
    viewer = viewer_of(position, request.seat)
    if prover is None:
        prover = Prover(request.budget, monitor)
    else:
        prover.monitor = monitor or prover.monitor
        prover.restart(request.budget)
    if not (position.has_hidden or position.has_chance):
        prover.allow_threads(request.jobs)
    objective = request.objective or position.variant.default_objective
    root = Root(position, viewer, objective, request, prover)
    return solve_hidden(root) if position.has_hidden else _quick_duel(root) or solve_open(root)


def _quick_duel(root: Root) -> Solution | None:
    """The commonest line of a batch: one search answers it in less time than `solve_open` needs to start."""
    position, viewer = root.position, root.viewer
    if not (root.request.quick and root.objective == "win" and has_turns(position)):
        return None
    with root.prover.portion(portions.QUICK_DUEL, portions.QUICK_DUEL_NODES):
        wins = root.prover.forces_win(position, viewer, wants_move=True)
        return root.solution(
            _WON if wins else _LOST,
            exact=True,
            forced=viewer if wins else position.seat_after(viewer),
            best=(root.prover.found_move() or PASS,),
        )
    return None
