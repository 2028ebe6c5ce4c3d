"""How a caller watches and stops a long function."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from threading import Event
from typing import TypeAlias

from red7.wording.slowness import INTERPRETED
from solver.errors import Cancelled, Red7Error
from solver.search.budget import Monitor, OutOfBudget, Progress

Watcher: TypeAlias = Callable[[Progress], object]


@cache
def warn_if_interpreted() -> None:
    """Once in a process."""
    from solver.search.kernel_choice import COMPILED  # `verify` must not load the kernel

    if not COMPILED:
        warnings.warn("red7: " + INTERPRETED, RuntimeWarning, stacklevel=1)


@contextmanager
def watched(progress: Watcher | None, cancel: Event | None, searches: bool = True) -> Iterator[Monitor]:
    if searches:
        warn_if_interpreted()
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
