"""Worker processes whose work can be given up at any moment."""

import os
import signal
import sys
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor
from functools import partial
from multiprocessing import Pipe, connection, resource_tracker
from threading import Thread
from typing import Any

from joblib import Parallel
from joblib.externals.loky import get_reusable_executor

from analyses.parallel.ordered import Pool
from solver.errors import WorkerKilledError
from solver.search.budget import Monitor

_GRACE_SECONDS = 1.0  # for a task to notice its monitor
_MONITOR = Monitor()  # in a worker: stopped once the parent wants no more


class Workers(Pool):
    """They start with the first task, and end with `close` or with this process."""

    lead = 16

    def __init__(self, jobs: int) -> None:
        super().__init__(jobs)
        self._their_end, self._our_end = Pipe(duplex=False)  # even kill -9 closes ours

    def parallel(self, **settings: Any) -> Any:
        if sys.platform != "win32":
            # A terminal sends Ctrl-C and its hang-up to the workers and their resource trackers too.
            # They inherit this thread's deafness to both.
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGHUP})
            resource_tracker.ensure_running()  # the first worker would start this, which unblocks Ctrl-C
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        return Parallel(self.jobs, "loky", initializer=_serve, initargs=(self._their_end,), **settings)

    def dismiss(self) -> None:
        super().dismiss()
        self._our_end.close()

    def close(self) -> None:
        """joblib would keep them, with the modules that they have loaded, for minutes."""
        self.dismiss()
        get_reusable_executor(reuse=True).shutdown()
        self._their_end.close()

    def results(
        self, work: Callable[[Any, Monitor], Any], tasks: Iterator[Any], must_stop: Callable[[], bool]
    ) -> Generator[Any, None, None]:
        try:
            yield from self.map(partial(_run, work), tasks, must_stop)
        except BrokenExecutor as error:
            raise WorkerKilledError(
                "a worker was killed: if memory ran out, lower --jobs or --memory"
            ) from error


def _run(work: Callable[[Any, Monitor], Any], task: Any) -> Any:
    result = None if _MONITOR.stop.is_set() else work(task, _MONITOR)
    return None if _MONITOR.stop.is_set() else result  # the worker's end could leave half of it in the pipe


def _serve(parent: "connection.Connection") -> None:
    def watch() -> None:
        connection.wait([parent])
        _MONITOR.stop.set()
        time.sleep(_GRACE_SECONDS)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()
