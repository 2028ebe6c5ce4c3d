"""How a second setting changes each statistic on the same deals."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import Any, TypeAlias

from analyses.statistics import counted_mean, paired_limit
from analyses.survey.outcome import Outcome
from solver.search.prover import Result

Pairs: TypeAlias = Mapping[tuple[Outcome, ...], int]  # how many deals had each pair of outcomes
_Truth: TypeAlias = bool | None  # None is not known


@dataclass(frozen=True, slots=True)
class Difference:
    """Of a share or a mean: that under the second setting, less that under the first."""

    deals: int
    value: float
    interval: tuple[float, float] | None  # 95%, paired; None for the mean of one deal
    gained: int  # deals where it is proved to hold, or to be longer, under the second setting alone
    lost: int  # and under the first alone
    unknown: int  # deals where either setting left it unsettled

    def to_json(self) -> dict[str, Any]:
        counts = {"deals": self.deals, "gained": self.gained, "lost": self.lost, "unknown": self.unknown}
        return {"value": self.value, "interval": self.interval and list(self.interval), **counts}


def differences(pairs: Pairs, players: int, is_played: bool) -> dict[str, tuple[Difference, ...]]:
    """By the field of a survey: one for each seat, or a single one."""
    if not pairs:
        return {}

    def by_seat(holds: Callable[[int, Outcome], _Truth]) -> tuple[Difference, ...]:
        return tuple(_of_share(pairs, partial(holds, seat)) for seat in range(players))

    found = {
        "wins": by_seat(partial(_has_result, "win")),
        "open": (_of_share(pairs, _is_open),),
        "doomed": by_seat(partial(_has_result, "loss")),
        "stuck": (_of_share(pairs, attrgetter("stuck")),),
    }
    if is_played:
        found["playout_wins"] = by_seat(lambda seat, outcome: outcome.playout_place == seat)
    for name, field in (("length", "turns"), ("playout_length", "playout_turns")):
        if difference := _of_mean(pairs, attrgetter(field)):
            found[name] = (difference,)
    return found


def _has_result(wanted: Result, seat: int, outcome: Outcome) -> _Truth:
    result = outcome.results_from_starter[seat]
    is_known = outcome.verdict != "unknown" if wanted == "win" else result != "unknown"
    return result == wanted if is_known else None


def _is_open(outcome: Outcome) -> _Truth:
    return None if outcome.verdict == "unknown" else outcome.verdict == "open"


def _of_share(pairs: Pairs, holds: Callable[[Outcome], _Truth]) -> Difference:
    cells: Counter[tuple[_Truth, _Truth]] = Counter()
    for (first, second), count in pairs.items():
        cells[holds(first), holds(second)] += count
    deals = cells.total()

    def gaps(first_if_unknown: bool, second_if_unknown: bool) -> Counter[int]:
        found: Counter[int] = Counter()
        for (first, second), count in cells.items():
            before = first_if_unknown if first is None else first
            found[(second_if_unknown if second is None else second) - before] += count
        return found

    # What is unknown counts against each limit, so a small budget only widens the interval.
    least, proved, most = gaps(True, False), gaps(False, False), gaps(False, True)
    interval = paired_limit(least[1], least[-1], deals, -1), paired_limit(most[1], most[-1], deals, 1)
    unknown = sum(count for truths, count in cells.items() if None in truths)
    value = (proved[1] - proved[-1]) / deals
    return Difference(deals, value, interval, cells[False, True], cells[True, False], unknown)


def _of_mean(pairs: Pairs, length: Callable[[Outcome], int | None]) -> Difference | None:
    """Over the deals that have a length under both settings."""
    gaps: Counter[int] = Counter()
    for (first, second), count in pairs.items():
        before, after = length(first), length(second)
        if before is not None and after is not None:
            gaps[after - before] += count
    if not (deals := gaps.total()):
        return None
    mean, margin = counted_mean(list(gaps.items()))
    longer = sum(count for gap, count in gaps.items() if gap > 0)
    interval = None if margin is None else (mean - margin, mean + margin)
    return Difference(deals, mean, interval, longer, deals - longer - gaps[0], sum(pairs.values()) - deals)
