"""How a caller watches and stops a long function."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event
from typing import TypeAlias

from solver.errors import Cancelled, Red7Error
from solver.search.budget import Monitor, OutOfBudget, Progress

Watcher: TypeAlias = Callable[[Progress], object]


@contextmanager
def watched(progress: Watcher | None, cancel: Event | None) -> Iterator[Monitor]:
    if not (progress is None or callable(progress)):
        raise Red7Error(f"progress must be a function of one argument, not {type(progress).__name__}")
    if not (cancel is None or hasattr(cancel, "is_set")):
        raise Red7Error(f"cancel must be a threading.Event, not {type(cancel).__name__}")
    monitor = Monitor(progress, cancel or Event())
    try:
        yield monitor
    except OutOfBudget:
        if monitor.stop.is_set():
            raise Cancelled("the call was cancelled before it had an answer") from None
        raise
