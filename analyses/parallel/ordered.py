"""The one ordered map. joblib runs it on threads, on processes or on a cluster."""

from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import chain, takewhile
from threading import Event
from typing import Any, TypeVar

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")
_POLL_SECONDS = 0.05


class Pool:
    """Threads, or with one job the caller's own. Subclasses run elsewhere."""

    lead = 128  # tasks that a worker may be ahead of the reader. joblib looks for results only every 10 ms.

    def __init__(self, jobs: int) -> None:
        self.jobs = jobs
        self.dismissed = Event()  # for the tasks to watch

    def parallel(self, **settings: Any) -> Any:
        """A `joblib.Parallel`. It is called on a thread that only this map uses."""
        from joblib import Parallel

        return Parallel(self.jobs, "threading", **settings)

    def dismiss(self) -> None:
        """Make the tasks in hand end soon, and begin no more. A map that is left unfinished does this."""
        self.dismissed.set()

    def map(
        self, work: Callable[[_Task], _Result], tasks: Iterable[_Task], must_stop: Callable[[], bool] = bool
    ) -> Generator[_Result, None, None]:
        """Results and errors come in the tasks' order, until `must_stop`, which is asked while it waits."""
        if self.jobs == 1:
            yield from map(work, tasks)
            return
        outcomes, is_whole = self._outcomes(work, iter(tasks)), False
        # joblib's generator cannot be polled, and Ctrl-C inside it would leave threads running.
        with ThreadPoolExecutor(1) as reader:
            try:
                coming = reader.submit(next, outcomes, None)
                while not must_stop():
                    if wait([coming], _POLL_SECONDS).done:
                        if is_whole := (outcome := coming.result()) is None:
                            return
                        if isinstance(outcome, BaseException):
                            raise outcome
                        coming = reader.submit(next, outcomes, None)
                        yield outcome[0]
            finally:
                if not is_whole:
                    self.dismiss()
                    reader.submit(list, outcomes)  # joblib warns of a generator that is dropped

    def _outcomes(self, work: Callable[[_Task], Any], tasks: Iterator[_Task]) -> Iterator[Any]:
        """joblib takes tasks however slow the reader is, so a call ends once it is too far ahead."""
        from joblib import delayed

        sent = read = 0

        def calls(first: _Task) -> Iterator[Any]:
            nonlocal sent
            for task in chain([first], tasks):
                sent += 1
                yield delayed(_attempt)(work, task)
                if sent - read >= self.lead * self.jobs or self.dismissed.is_set():
                    return

        with self.parallel(return_as="generator", batch_size=1) as parallel:
            for first in takewhile(lambda _: not self.dismissed.is_set(), tasks):
                for outcome in parallel(calls(first)):
                    read += 1
                    yield outcome


def _attempt(work: Callable[[_Task], _Result], task: _Task) -> tuple[_Result] | BaseException:
    """joblib would raise an error at once, and drop the results before it."""
    try:
        return (work(task),)
    except BaseException as error:
        return error
