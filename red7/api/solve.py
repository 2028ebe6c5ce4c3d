"""`red7.solve`"""

from analyses import solve as solving
from analyses.solution import Solution
from red7.api import as_position
from solver.budget import Budget
from solver.position import Position
from solver.variant import Objective


def solve(
    position: Position | str,
    *,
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
) -> Solution:
    """The verdict, every move's value and the best line. The arguments are the command's flags."""
    budget = Budget.of(time, nodes, memory, samples, exact)
    request = solving.Request(objective, seat, budget, quick, seed, jobs)
    return solving.solve(as_position(position), request)
