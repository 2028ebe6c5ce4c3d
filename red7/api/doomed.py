"""`red7.doomed`"""

from threading import Event

from analyses.doom.outlook import doom_with_outlook
from analyses.doom.report import Doom
from analyses.solve.request import Request
from red7.api.rounds import Moves, as_view
from red7.api.watching import Watcher, watched
from red7.formats.text import Source
from solver.position import Position
from solver.search.budget import Budget


def doomed(
    position: Position | str | None = None,
    moves: Moves = (),
    *,
    record: Source | None = None,
    open: bool = False,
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
) -> Doom:
    """Whether the mover, or `seat`, has lost the round already, and why.

    Read `.doomed` (True, False, or None when the budget ran out) and `.reason`. With all hands shown,
    `.win_rates` has each seat's estimated `.rate` and `.interval`, for play with the hands hidden.
    """
    budget = Budget.of(time, nodes, memory, samples, exact)
    request = Request(seat=seat, budget=budget, quick=quick, seed=seed, jobs=jobs)
    with watched(progress, cancel) as monitor:
        return doom_with_outlook(as_view(position, moves, record, is_open=open, seat=seat), request, monitor)
