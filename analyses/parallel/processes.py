"""Worker processes whose work can be given up at any moment.

loky starts them without running the caller's script again, and can send them any function.
"""

import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import contextmanager, suppress
from itertools import islice
from multiprocessing import resource_tracker
from typing import Self, TypeVar

import psutil
from loky import ProcessPoolExecutor
from loky.backend import get_context

from analyses.parallel.cores import process_count
from solver.errors import WorkerKilledError
from solver.search.budget import Monitor, OutOfBudget

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")
_TASKS_A_WORKER = 8  # so that one slow task does not leave the others idle
_POLL_SECONDS = 0.05
_GRACE_SECONDS = 1.0  # for a task to notice its monitor

# In a worker:
_MONITOR = Monitor()  # stopped once the parent wants no more
_IN_TASK = threading.Event()


class Workers:
    """They start with the first task, and end with the `with` block or with this process."""

    def __init__(self, jobs: int | None) -> None:
        self.count = process_count(jobs)
        # An Event has a lock, which a killed worker could leave held.
        self._dismissals = get_context().Semaphore(0)
        self._pool = ProcessPoolExecutor(
            self.count, initializer=_serve, initargs=(os.getpid(), self._dismissals)
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for _worker in range(self.count):
            self._dismissals.release()
        self._pool.shutdown()

    def in_order(
        self,
        work: Callable[[_Task, Monitor], _Result],
        tasks: Iterator[_Task],
        must_stop: Callable[[], bool],
    ) -> Iterator[_Result]:
        """The tasks' results, until `must_stop`. Few are in hand, so a slow reader cannot fill the memory."""
        pending: deque[Future[_Result]] = deque()
        try:
            with _ctrl_c_postponed():
                for task in islice(tasks, _TASKS_A_WORKER * self.count):
                    pending.append(self._pool.submit(_run, work, task))
            while pending and not must_stop():
                if wait([pending[0]], _POLL_SECONDS).done:
                    pending.extend(self._pool.submit(_run, work, task) for task in islice(tasks, 1))
                    yield pending.popleft().result()
        except BrokenExecutor as error:
            raise WorkerKilledError(
                "a worker was killed: if memory ran out, lower --jobs or --memory"
            ) from error


@contextmanager
def _ctrl_c_postponed() -> Iterator[None]:
    """A terminal sends Ctrl-C to the workers too. Those started here are deaf to it until `_serve` runs."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # the first worker would start this process, which lifts the block
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _run(work: Callable[[_Task, Monitor], _Result], task: _Task) -> _Result:
    if _MONITOR.stop.is_set():
        raise OutOfBudget  # nobody reads it
    _IN_TASK.set()
    try:
        return work(task, _MONITOR)
    finally:
        _IN_TASK.clear()


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return bool(process.is_running() and process.status() != psutil.STATUS_ZOMBIE)
    return False


def _serve(parent: int, dismissals: threading.Semaphore) -> None:
    """Make a worker leave Ctrl-C to its parent, stop when dismissed, and end even after kill -9."""

    process = psutil.Process(parent)

    def watch() -> None:
        while _is_alive(process):
            if not _MONITOR.stop.is_set() and dismissals.acquire(False):
                _MONITOR.stop.set()
                time.sleep(_GRACE_SECONDS)
                if _IN_TASK.is_set():  # otherwise half a result could be left in the pipe
                    break
            time.sleep(_POLL_SECONDS)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
