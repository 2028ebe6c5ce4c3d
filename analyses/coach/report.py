"""Adding accounts up, in constant memory, and what the sum says."""

import math
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

from analyses.advice.efforts import Effort
from analyses.advice.model import rounded
from analyses.coach.accounts import Account, Slip
from analyses.coach.habits import Evidence, Habit
from analyses.statistics import Rate

Interval: TypeAlias = tuple[float, float]
Direction: TypeAlias = Literal["improving", "worsening", "unclear"]

MOST_STRETCHES = 8
SHORTEST_STRETCH = 5  # rounds
MOST_FAULTS_KEPT = 100
_UNSEEN_BLUNDER = 0.25  # large losses are rare, so a few rounds may show none


class Fault(NamedTuple):
    """Why a record was not judged."""

    file: str
    line: int | None
    error: str


class Stretch(NamedTuple):
    """Rounds that follow one another."""

    first: int  # from 1
    last: int
    loss: float | None
    interval: Interval | None

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"loss": rounded(self.loss), "interval": _rounded(self.interval)}


@dataclass(frozen=True, slots=True, kw_only=True)
class Coaching:
    """The engine's estimates, in rounds: 1 is the gap between winning a round and losing it."""

    effort: Effort
    rounds: int
    finished: int
    wins: int
    even_wins: float  # if every seat won as often
    decisions: int  # the turns with a real choice
    loss: float | None  # the mean of one decision
    interval: Interval | None  # 95%
    lost: float  # in all
    luck: float  # in all
    costly: int  # moves that lost much, and more than the engine's error
    has_scores: bool
    trend: Direction  # from the first half to the second
    stretches: tuple[Stretch, ...]
    habits: tuple[Habit, ...]  # the costliest first
    worst: tuple[Slip, ...]
    skipped: int = 0  # bad records
    faults: tuple[Fault, ...] = ()  # the first of them
    interrupted: bool = False

    def to_json(self) -> dict[str, Any]:
        """The object that `red7-solve coach --json` prints."""
        return {
            "effort": self.effort,
            "rounds": self.rounds,
            "wins": self.wins,
            "decisions": self.decisions,
            "loss": rounded(self.loss),
            "interval": _rounded(self.interval),
            "lost": rounded(self.lost),
            "luck": rounded(self.luck),
            "costly": self.costly,
            "trend": {"direction": self.trend, "stretches": [each.to_json() for each in self.stretches]},
            "habits": [habit.to_json() for habit in self.habits],
            "worst": [slip.to_json() for slip in self.worst],
            "skipped": self.skipped,
            "errors": [fault._asdict() for fault in self.faults],
        } | ({"interrupted": True} if self.interrupted else {})


class Ledger:
    """Takes the rounds in the order in which they were played."""

    def __init__(self) -> None:
        self.rounds = self._finished = self._wins = self._skipped = 0
        self._even_wins = self._luck = 0.0
        self._has_scores = False
        self._stretches: list[Rate] = []
        self._stretch_length = SHORTEST_STRETCH
        self._evidence = Evidence()
        self._faults: list[Fault] = []

    def add(self, account: Account) -> None:
        self.rounds += 1
        self._luck += account.luck
        self._has_scores |= account.is_scored
        if account.won is not None:
            self._finished += 1
            self._wins += account.won
            self._even_wins += account.share
        for slip in account.slips:
            self._evidence.add(slip)
        stretches = self._stretches
        if not stretches or stretches[-1].samples == self._stretch_length:
            if len(stretches) == MOST_STRETCHES:
                stretches[:] = [first + second for first, second in zip(*[iter(stretches)] * 2, strict=True)]
                self._stretch_length *= 2
            stretches.append(Rate())
        stretches[-1] += Rate.of(account.lost, account.decisions)

    def skip(self, fault: Fault) -> None:
        self._skipped += 1
        if len(self._faults) < MOST_FAULTS_KEPT:
            self._faults.append(fault)

    def coaching(self, effort: Effort, interrupted: bool = False) -> Coaching:
        rates, whole = self._stretches.copy(), sum(self._stretches, Rate())
        if len(rates) > 1 and 2 * rates[-1].samples < self._stretch_length:  # too short to stand alone
            rates[-2:] = [rates[-2] + rates[-1]]
        firsts = range(1, self.rounds + 1, self._stretch_length)
        return Coaching(
            effort=effort,
            rounds=self.rounds,
            finished=self._finished,
            wins=self._wins,
            even_wins=self._even_wins,
            decisions=int(whole.units),
            loss=whole.mean,
            interval=_interval(whole),
            lost=whole.total,
            luck=self._luck,
            costly=self._evidence.costly,
            has_scores=self._has_scores,
            trend=_direction(sum(rates[: len(rates) // 2], Rate()), sum(rates[len(rates) // 2 :], Rate())),
            stretches=tuple(
                Stretch(first, first + rate.samples - 1, rate.mean, _interval(rate))
                for first, rate in zip(firsts, rates, strict=False)
            ),
            habits=self._evidence.habits(self.rounds),
            worst=self._evidence.worst(),
            skipped=self._skipped,
            faults=tuple(self._faults),
            interrupted=interrupted,
        )


def _interval(losses: Rate) -> Interval | None:
    """Each limit counts one more round, clean or with a blunder, or a few like rounds would give no width."""
    if losses.mean is None:
        return None
    ceiling = max(1.0, losses.mean)  # a whole round, which only a large score can exceed
    if losses.samples < 2:
        return 0.0, ceiling
    better, worse = losses + Rate.of(0, losses.units / losses.samples), losses + Rate.of(_UNSEEN_BLUNDER)
    low, high = better.total / better.units - better.half_width, worse.total / worse.units + worse.half_width
    return max(0.0, low), min(max(high, losses.mean), ceiling)


def _direction(early: Rate, late: Rate) -> Direction:
    if early.mean is None or late.mean is None:
        return "unclear"
    if abs(late.mean - early.mean) <= math.hypot(early.half_width, late.half_width):
        return "unclear"
    return "improving" if late.mean < early.mean else "worsening"


def _rounded(interval: Interval | None) -> list[float | None] | None:
    return None if interval is None else list(map(rounded, interval))
