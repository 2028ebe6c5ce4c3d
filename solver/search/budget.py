"""Limits on a search, and how it reports and is stopped."""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from threading import Event
from typing import NewType

from solver.errors import Red7Error

DEFAULT_SECONDS = 10.0
PROMPT_SECONDS = 1.0  # with start-up and the advice, the answer comes within two
DEFAULT_MEMORY_MB = 512.0
IN_BROWSER = sys.platform == "emscripten"
# A phone closes a tab that takes a few hundred megabytes, and one answer may hold two memos.
BROWSER_MEMO_MB = 64.0

# A fraction of a budget. A type of its own, so that a stage cannot take a bare number.
Portion = NewType("Portion", float)
THE_REST = Portion(1.0)


class OutOfBudget(Exception):
    """The time or the nodes ran out, or a stop was asked for, before the answer was proved."""


@dataclass(frozen=True, slots=True)
class Budget:
    """What one position may cost. None is no limit."""

    seconds: float | None = DEFAULT_SECONDS
    nodes: int | None = None
    memory_mb: float = DEFAULT_MEMORY_MB  # for the memo
    samples: int | None = None  # None: as many as the other limits allow
    exact: bool = False  # never sample
    is_default: bool = field(default=False, compare=False)  # the user named no limit, so less may do

    def __post_init__(self) -> None:
        if IN_BROWSER:  # an equilibrium may have the room of both memos
            object.__setattr__(self, "memory_mb", min(self.memory_mb, 2 * BROWSER_MEMO_MB))

    @classmethod
    def of(
        cls,
        time: float | None = None,
        nodes: int | None = None,
        memory: float | None = None,
        samples: int | None = None,
        exact: bool = False,
    ) -> "Budget":
        """The budget that a user's flags or arguments ask for.

        A node limit lifts the default time limit, so that the answer does not depend on the machine.
        """
        for name, limit in (("time", time), ("nodes", nodes), ("memory", memory), ("samples", samples)):
            if limit is not None and not (isinstance(limit, int | float) and 0 < limit < math.inf):
                raise Red7Error(f"{name} must be a number above 0, not {limit!r}")
        if exact and samples is not None:
            raise Red7Error("exact means no sampling: leave out exact or samples")
        is_default = time is None and nodes is None and samples is None and not exact
        if time is None and nodes is None and not exact:
            time = DEFAULT_SECONDS
        return cls(
            time,
            None if nodes is None else math.ceil(nodes),
            memory or DEFAULT_MEMORY_MB,
            None if samples is None else math.ceil(samples),
            exact,
            is_default,
        )

    def prompt(self) -> "Budget":
        """For a person who waits for advice, and has named no limit."""
        if not self.is_default:
            return self
        return replace(self, seconds=min(self.seconds or PROMPT_SECONDS, PROMPT_SECONDS))

    @property
    def memo_bytes(self) -> int:
        return int(min(self.memory_mb, BROWSER_MEMO_MB if IN_BROWSER else 1 << 20) * 2**20)

    def scaled(self, portion: Portion) -> "Budget":
        """With a portion of the time and of the nodes."""
        return replace(
            self,
            seconds=self.seconds and self.seconds * portion,
            nodes=self.nodes and math.ceil(self.nodes * Fraction(portion)),
        )


@cache
def worker_count(jobs: int | None) -> int:
    """None is all cores. Ask only when work is about to be spread: joblib is slower to load than a solve."""
    if jobs == 1 or IN_BROWSER:
        return 1
    from joblib import cpu_count

    cores: int = cpu_count()
    return cores if jobs is None else min(jobs, 2 * cores)  # far more would only fill the memory


@dataclass(frozen=True, slots=True)
class Progress:
    """`done` and `total` count the units of the present stage, such as worlds, deals or moves."""

    stage: str  # in words for the user, such as "searching" or "solving worlds"
    done: int = 0
    total: int | None = None
    nodes: int = 0


@dataclass(frozen=True, slots=True)
class Monitor:
    """Long work calls `report` many times a second, from any thread, and ends soon after `stop` is set."""

    report: Callable[[Progress], object] | None = None
    stop: Event = field(default_factory=Event)

    def check_in(self, stage: str, done: int = 0, total: int | None = None) -> None:
        """Report, for work that has no partial answer. Raises `OutOfBudget` if it must stop."""
        if self.report:
            self.report(Progress(stage, done, total))
        if self.stop.is_set():
            raise OutOfBudget
