"""The one decision on where work runs: in this process, in worker processes or on a cluster."""

import time
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from threading import Event, Lock
from typing import TYPE_CHECKING, Self, TypeVar

from analyses.checks import check_whole
from analyses.parallel.pace import Pace
from solver.search.budget import Monitor, worker_count

if TYPE_CHECKING:
    from analyses.parallel.cluster import Cluster
    from analyses.parallel.processes import Workers

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_Work = Callable[[Sequence[_Item], Monitor], _Result]

TRIAL_SECONDS = 0.4  # about what starting the workers costs
_WORKERS_IN_USE = Lock()  # joblib keeps one set for the whole process


class _PolledStop(Event):
    """A stop that is set while a condition holds, so that no thread need watch the condition."""

    def __init__(self, condition: Callable[[], bool]) -> None:
        super().__init__()
        self.is_set = condition  # type: ignore[method-assign]


class Scheduler:
    """Work begins here. Workers take over once it has lasted as long as starting them would.

    They then last until the `with` block ends. `cluster` is the address of a Dask scheduler.
    """

    def __init__(self, jobs: int | None, pace: Pace, cluster: str | None = None) -> None:
        if jobs is not None:
            check_whole("jobs", jobs, 1)
        self._jobs, self._pace, self._cluster = jobs, pace, cluster
        self._trial_seconds = TRIAL_SECONDS
        self.workers: Workers | Cluster | None = None
        self._stack = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def results(
        self,
        work: _Work[_Item, _Result],
        items: Sequence[_Item],
        must_stop: Callable[[], bool],
        for_one_of: Callable[[int], _Work[_Item, _Result]] | None = None,
    ) -> Generator[_Result, None, None]:
        """What `work` makes of each run of the items, in order, until `must_stop`.

        `work` must return soon after its monitor is stopped, so the last result may be a partial one.
        `for_one_of` gives what each of so many workers does in its place.
        """
        if self.workers and self.workers.dismissed.is_set():  # with the last results, which were left unread
            self._stack.close()
            self.workers = None
        if self._cluster is None:
            items = items[(yield from self._here(work, items, must_stop)) :]
        if not items or must_stop():
            return
        from analyses.parallel.cluster import Cluster  # slow to load

        self.workers = self.workers or Cluster(self._cluster or "", self._stack)
        timed = partial(_timed, for_one_of(self.workers.jobs) if for_one_of else work)
        with closing(self.workers.results(timed, self._pace.cut(items), must_stop)) as results:
            for result, size, seconds in results:
                self._pace.note(size, seconds)
                yield result

    def _here(
        self, work: _Work[_Item, _Result], items: Sequence[_Item], must_stop: Callable[[], bool]
    ) -> Generator[_Result, None, int]:
        """Returns how many items it did. A task that outlasts the trial is left to the workers."""
        done, deadline = 0, 0.0
        stop = _PolledStop(lambda: must_stop() or (time.monotonic() >= deadline and self._has_workers()))
        for task in self._pace.cut(items):
            deadline = time.monotonic() + self._trial_seconds
            if self.workers or stop.is_set():
                break
            result, size, seconds = _timed(work, task, Monitor(stop=stop))
            if self.workers and not must_stop():
                break
            self._trial_seconds -= seconds
            self._pace.note(size, seconds)
            done += size
            yield result
        return done

    def _has_workers(self) -> bool:
        """With one core, or while another call has the workers, the work stays here."""
        if worker_count(self._jobs) > 1 and _WORKERS_IN_USE.acquire(blocking=False):
            self._stack.callback(_WORKERS_IN_USE.release)
            from analyses.parallel.processes import Workers

            self.workers = self._stack.enter_context(closing(Workers(worker_count(self._jobs))))
        return self.workers is not None


def _timed(
    work: _Work[_Item, _Result], task: Sequence[_Item], monitor: Monitor | None = None
) -> tuple[_Result, int, float]:
    began = time.perf_counter()
    return work(task, monitor or Monitor()), len(task), time.perf_counter() - began
