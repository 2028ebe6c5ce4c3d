"""Worker processes whose work can be given up at any moment, which `joblib.Parallel` does not allow."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from joblib import cpu_count
from joblib.externals.loky import ProcessPoolExecutor
from joblib.externals.loky.backend import get_context

from solver.budget import Monitor
from solver.errors import Red7Error

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")
_TASKS_A_WORKER = 8  # so that one slow task does not leave the others idle
_POLL_SECONDS = 0.05
_MONITOR = Monitor()  # in a worker: stopped once the parent wants no more


def in_order(
    work: Callable[[_Task, Monitor], _Result], tasks: Iterator[_Task], jobs: int, poll: Callable[[], object]
) -> Generator[_Result, None, None]:
    """The tasks' results. `poll` is called while waiting; if it raises, or on closing, the workers stop."""
    jobs = min(jobs, 2 * cpu_count())  # more would only fill the memory
    is_done = get_context().Semaphore(0)  # an Event has a lock, which a killed worker could leave held
    pool = ProcessPoolExecutor(jobs, initializer=_serve, initargs=(os.getpid(), is_done))
    pending: deque[Future[_Result]] = deque()
    try:
        with _ignoring_interrupts():
            pending.extend(pool.submit(_run, work, task) for task in islice(tasks, _TASKS_A_WORKER * jobs))
        while pending:
            poll()
            if wait([pending[0]], _POLL_SECONDS).done:
                pending.extend(pool.submit(_run, work, task) for task in islice(tasks, 1))
                yield pending.popleft().result()
    except BrokenExecutor as error:
        raise Red7Error("a worker was killed: if memory ran out, lower --jobs or --memory") from error
    finally:
        for _ in range(jobs):
            is_done.release()
        pool.shutdown()


@contextmanager
def _ignoring_interrupts() -> Iterator[None]:
    """A terminal sends Ctrl-C to the workers too. Those started in this block leave it to their parent."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


def _run(work: Callable[[_Task, Monitor], _Result], task: _Task) -> _Result:
    return work(task, _MONITOR)


def _serve(parent: int, is_done: threading.Semaphore) -> None:
    def watch() -> None:
        while os.name == "nt" or os.getppid() == parent:  # on Windows the parent may be a launcher
            if not _MONITOR.stop.is_set() and is_done.acquire(False):
                _MONITOR.stop.set()
            time.sleep(_POLL_SECONDS)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
