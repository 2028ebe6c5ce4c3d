"""Mining a pack from a seed's deals, in order, on one core or several.

Unless it is graded, a run that is cut short has the first puzzles of a longer run, however many cores
either used.
"""

import math
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from analyses.deals import MOST_DEALS
from analyses.notes import Note
from analyses.parallel.pace import Pace
from analyses.parallel.scheduling import Scheduler
from analyses.puzzles.grading import GradedChoice
from analyses.puzzles.model import Puzzle
from analyses.puzzles.packs import Pack, Repeats
from analyses.puzzles.prospecting import Find, Prospector
from solver.errors import WorkerKilledError
from solver.search.budget import Budget, Monitor, OutOfBudget, Progress
from solver.search.prover import Prover

_TASK_SECONDS = 0.1
_MOST_DEALS_A_TASK = 1000


class _Yield(NamedTuple):
    find: Find | None
    nodes: int


class _Allowance:
    """What is left of the budget of a whole run."""

    def __init__(self, budget: Budget, renews: bool, monitor: Monitor) -> None:
        self._budget, self._renews, self._monitor = budget, renews, monitor
        self._began = time.monotonic()
        self.nodes = 0

    def spend(self, nodes: int) -> None:
        self.nodes += max(1, nodes)
        if self.nodes > (self._budget.nodes or math.inf):
            raise OutOfBudget

    def note_find(self) -> None:
        if self._renews:
            self._began = time.monotonic()

    def is_spent(self) -> bool:
        return self._monitor.stop.is_set() or self._seconds_left() == 0

    def left(self) -> Budget:
        """Raises `OutOfBudget` if nothing is."""
        seconds = self._seconds_left()
        if self.is_spent():
            raise OutOfBudget
        return replace(self._budget, seconds=seconds)

    def _seconds_left(self) -> float | None:
        seconds = self._budget.seconds
        return None if seconds is None else max(0, seconds - (time.monotonic() - self._began))

    def why_spent(self) -> Note:
        if self._monitor.stop.is_set():
            return Note("interrupted")
        if self._renews:
            return Note("no-new-puzzle", seconds=self._budget.seconds)
        return Note("out-of-budget")


class FirstFinds:
    """Makes a pack of the puzzles as they come."""

    def __init__(self, count: int, found: Callable[[Puzzle], None]) -> None:
        self.count, self._found = count, found
        self._puzzles: list[Puzzle] = []

    def add(self, puzzle: Puzzle, idle_cards: int) -> None:
        self._puzzles.append(puzzle)
        self._found(puzzle)

    @property
    def settled(self) -> int:
        return len(self._puzzles)

    def is_complete(self, deals: int) -> bool:
        return self.settled == self.count

    def puzzles(self) -> tuple[Puzzle, ...]:
        return tuple(self._puzzles)


def mine(
    prospector: Prospector,
    choice: FirstFinds | GradedChoice,
    budget: Budget,
    *,
    renews: bool,
    jobs: int | None,
    exclude: Sequence[Puzzle],
    monitor: Monitor,
) -> Pack:
    """The budget is for the whole run; with `renews`, its time starts again at each puzzle."""
    allowance, repeats, deals = _Allowance(budget, renews, monitor), Repeats(exclude), 0
    try:
        with closing(_yields(prospector, allowance, jobs)) as yields:
            while not choice.is_complete(deals):
                find, nodes = next(yields)
                allowance.spend(nodes)
                deals += 1
                if find is not None and find.puzzle not in repeats:
                    repeats.add(find.puzzle)
                    choice.add(*find)
                    allowance.note_find()
                if monitor.report:
                    monitor.report(Progress("finding puzzles", choice.settled, choice.count, allowance.nodes))
    except (OutOfBudget, WorkerKilledError) as error:
        puzzles = choice.puzzles()
        tally = partial(Note, "mining-ended", count=len(puzzles), wanted=choice.count, deals=deals)
        if isinstance(error, WorkerKilledError):
            return Pack(puzzles, tally(cause=str(error)), has_failed=True)
        if len(puzzles) < choice.count:
            return Pack(puzzles, tally(cause=allowance.why_spent()))
    return Pack(choice.puzzles())


def _yields(prospector: Prospector, allowance: _Allowance, jobs: int | None) -> Generator[_Yield, None, None]:
    work = partial(_search_deals, prospector, replace(allowance.left(), seconds=None))
    with Scheduler(jobs, Pace(_TASK_SECONDS, _MOST_DEALS_A_TASK)) as scheduler:
        for yields, is_whole in scheduler.results(work, range(MOST_DEALS), allowance.is_spent):
            yield from yields
            if not is_whole:
                break
    raise OutOfBudget


def _search_deals(
    prospector: Prospector, budget: Budget, indices: range, monitor: Monitor
) -> tuple[list[_Yield], bool]:
    """The flag is false if the budget cut the deals short."""
    prover, yields = Prover(budget, monitor), []
    with suppress(OutOfBudget):
        for index in indices:
            prover.restart()
            yields.append(_Yield(prospector.find_in(index, prover), prover.nodes))
    return yields, len(yields) == len(indices)
