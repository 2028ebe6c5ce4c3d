"""`red7.solve`"""

from threading import Event

from analyses.answers.advised import solve_advised
from analyses.solve.request import Request
from analyses.solve.solution import Solution
from red7.api.rounds import Moves, as_view
from red7.api.watching import Watcher, watched
from red7.formats.text import Source
from solver.game.variant import Objective
from solver.position import Position
from solver.search.budget import Budget


def solve(
    position: Position | str | None = None,
    moves: Moves = (),
    *,
    record: Source | None = None,
    open: bool = False,
    objective: Objective | None = None,
    seat: int | None = None,
    quick: bool = False,
    time: float | None = None,
    nodes: int | None = None,
    memory: float | None = None,
    samples: int | None = None,
    exact: bool = False,
    seed: int = 0,
    jobs: int = 1,
    progress: Watcher | None = None,
    cancel: Event | None = None,
) -> Solution:
    """The verdict, every move's value and the best line. The arguments are the command's flags."""
    budget = Budget.of(time, nodes, memory, samples, exact)
    request = Request(objective, seat, budget, quick, seed, jobs)
    with watched(progress, cancel) as monitor:
        return solve_advised(as_view(position, moves, record, is_open=open, seat=seat), request, monitor)
