"""`solve`: the verdict on any position, the value of every move and the best line."""

from fractions import Fraction
from typing import Any

from analyses.solve.case import Case
from analyses.solve.hidden_hands import solve_hidden
from analyses.solve.open_hands import solve_open
from analyses.solve.request import Request, viewer_of
from analyses.solve.solution import Solution
from solver.game.move import PASS
from solver.position import Position
from solver.search.budget import Monitor
from solver.search.engine import COMPILED, Engine, has_turns

_LOST, _WON = Fraction(0), Fraction(1)
_QUICK_DUEL_NODES = 50_000  # beyond this, the general path's overhead no longer shows


def solve(
    position: Position,
    request: Request | None = None,
    monitor: Monitor | None = None,
    engine: Engine | None = None,
) -> Solution:
    """What the budget allows to be said. Pass an `engine` to reuse it across a batch."""
    request = request or Request()
    viewer = viewer_of(position, request.seat)
    if engine is None:
        engine = Engine(request.budget, monitor)
    else:
        engine.monitor = monitor or engine.monitor
        engine.restart(request.budget)
    objective = request.objective or position.variant.default_objective
    case = Case(position, viewer, objective, request, engine)
    fields = solve_hidden(case) if position.has_hidden else _quick_duel(case) or solve_open(case)
    return Solution(
        position=position,
        seat=viewer + 1,
        objective=objective,
        notes=tuple(case.notes),
        interrupted=engine.monitor.stop.is_set(),
        nodes=engine.nodes,
        seconds=engine.elapsed,
        compiled=COMPILED,
        **fields,
    )


def _quick_duel(case: Case) -> dict[str, Any] | None:
    """The commonest line of a batch: one search answers it in less time than `solve_open` needs to start."""
    position, viewer = case.position, case.viewer
    if not (case.request.quick and case.objective == "win" and has_turns(position)):
        return None
    with case.engine.portion(0.5, _QUICK_DUEL_NODES):
        wins = case.engine.forces_win(position, viewer, wants_move=True)
        return {
            "result": "win" if wins else "loss",
            "value": _WON if wins else _LOST,
            "exact": True,
            "forced": 1 + (viewer if wins else position.seat_after(viewer)),
            "best": (case.engine.found_move() or PASS,),
        }
    return None
