"""Progress on a terminal's stderr, and Ctrl-C."""

import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from red7.terminal.signals import handling_stops
from solver.search.budget import Monitor, OutOfBudget, Progress

_QUIET_SECONDS = 1.0
_REFRESH_SECONDS = 0.1


@contextmanager
def watching(stage: str = "searching", total: int | None = None, shown: bool = True) -> Iterator[Monitor]:
    """A monitor for long work. Its reports show after a second, and are gone when the block ends.

    Ctrl-C sets `monitor.stop`, so that the work can answer with what it has; a second one raises
    KeyboardInterrupt. Print the answer after the block, then call `exit_if_stopped`.
    """
    display = _Display(Progress(stage, total=total))
    monitor = Monitor(display.report if shown and sys.stderr.isatty() else None)

    def interrupt(number: int, _: object) -> None:
        if monitor.stop.is_set() and number == signal.SIGINT:  # a closing terminal may hang up twice
            raise KeyboardInterrupt
        monitor.stop.set()

    if monitor.report:
        display.start()
    try:
        with handling_stops(interrupt):
            yield monitor
    except OutOfBudget:
        exit_if_stopped(monitor)
        raise
    finally:
        display.finish()


@contextmanager
def interruptible(monitor: Monitor) -> Iterator[None]:
    """Inside `watching`, for a wait that cannot poll the monitor: Ctrl-C raises KeyboardInterrupt."""
    with handling_stops(signal.default_int_handler):
        exit_if_stopped(monitor)
        yield


def exit_if_stopped(monitor: Monitor) -> None:
    """End the command with status 130 if Ctrl-C was pressed."""
    if monitor.stop.is_set():
        raise KeyboardInterrupt


class _Display(threading.Thread):
    """Draws the latest report. Reporting only stores it, so the work never waits for the terminal."""

    def __init__(self, first: Progress) -> None:
        super().__init__(daemon=True)
        self._latest = first
        self._finished = threading.Event()

    def report(self, progress: Progress) -> None:
        self._latest = progress

    def finish(self) -> None:
        self._finished.set()
        if self.is_alive():
            self.join()

    def run(self) -> None:
        began = time.monotonic()
        if self._finished.wait(_QUIET_SECONDS):
            return
        from rich import progress as rich_progress

        from red7.terminal.console import make_console

        bar = rich_progress.Progress(
            rich_progress.TextColumn("{task.description}", markup=False),
            rich_progress.BarColumn(bar_width=20),
            rich_progress.TextColumn("{task.fields[counts]}", markup=False),
            console=make_console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=sys.stdout.isatty(),  # so that answers scroll above the bar
        )
        task = bar.add_task("", counts="")
        with bar:
            while not self._finished.is_set():
                latest = self._latest
                bar.tasks[0].total = latest.total  # `update` cannot go back to having no total
                counts = _counts(latest, time.monotonic() - began)
                bar.update(task, description=latest.stage, completed=latest.done, counts=counts, refresh=True)
                self._finished.wait(_REFRESH_SECONDS)


def _counts(progress: Progress, seconds: float) -> str:
    parts = []
    if progress.total:
        parts.append(f"{progress.done:,} of {progress.total:,}")
    elif progress.done:
        parts.append(f"{progress.done:,} done")
    if progress.nodes:
        parts.append(f"{progress.nodes:,} nodes")
    return ", ".join([*parts, f"{seconds:.0f} s"])
