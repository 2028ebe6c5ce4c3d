"""Counts nodes, and halts a search when its budget is spent."""

from typing import Any

import cython

from solver.kernel.core.native import Flag, Int


@cython.final
@cython.cclass
class Meter:
    """Once `halted` is set, what a search returns means nothing and nothing is remembered."""

    nodes: Int
    limit: Int
    fuel: Int  # work left until the next call of `watcher`
    tank: Int
    halted: Flag
    stopped: Flag  # it was the watcher that halted the search
    watcher: Any
    error: Any

    def __init__(self) -> None:
        self.tank = 40_000 if cython.compiled else 100  # a few milliseconds
        self.fuel = self.tank
        self.nodes = 0
        self.error = None

    @cython.cfunc
    def start(self, limit: Int, watcher: object) -> cython.void:
        """Allow nodes up to a count of `limit`, for as long as `watcher()` is false."""
        self.limit = limit
        self.watcher = watcher
        self.halted = False
        self.stopped = False

    def finish(self) -> None:
        """Raise what the watcher raised, such as KeyboardInterrupt."""
        error, self.error, self.watcher = self.error, None, None
        if error is not None:
            raise error

    @cython.nogil
    def enter(self) -> Flag:
        """Count a position. False if the search must halt instead."""
        if self.nodes >= self.limit:
            self.halted = True
            return False
        self.nodes += 1
        self.spend(1)
        return not self.halted

    @cython.nogil
    def spend(self, work: Int) -> cython.void:
        self.fuel -= work
        if self.fuel <= 0:
            self.fuel = self.tank
            self.consult_watcher()

    @cython.with_gil
    def consult_watcher(self) -> cython.void:
        try:
            self.stopped |= bool(self.watcher())
        except BaseException as error:
            self.error = error
            self.stopped = True
        self.halted |= self.stopped
