"""The statistics of a survey. Here seats count from the starter, who is seat 1."""

import csv
import io
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from analyses.statistics import Z_95, wilson
from analyses.survey.comparison import Difference
from analyses.survey.outcome import Outcome
from analyses.survey.rows import DealRow, Rows
from analyses.survey.settings import Settings
from solver.game.cards import CARD_TEXTS


@dataclass(frozen=True, slots=True)
class Share:
    """Something proved of `count` deals. It may also hold for the `unknown` ones."""

    count: int
    deals: int
    unknown: int = 0

    @property
    def share(self) -> float:
        return self.count / self.deals if self.deals else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.count, self.deals, self.unknown)


@dataclass(frozen=True, slots=True)
class Lengths:
    counts: tuple[tuple[int, int], ...]  # turns and deals, shortest first

    @property
    def deals(self) -> int:
        return sum(deals for _, deals in self.counts)

    @property
    def mean(self) -> float:
        return sum(turns * deals for turns, deals in self.counts) / self.deals

    @property
    def interval(self) -> tuple[float, float] | None:
        """95%, of the mean."""
        if (size := self.deals) < 2:
            return None
        mean = self.mean
        variance = sum((turns - mean) ** 2 * deals for turns, deals in self.counts) / (size - 1)
        margin = Z_95 * math.sqrt(variance / size)
        return max(0.0, mean - margin), mean + margin

    def to_json(self) -> dict[str, Any]:
        interval = self.interval and list(self.interval)
        counts = {str(turns): deals for turns, deals in self.counts}
        return {"deals": self.deals, "mean": self.mean, "interval": interval, "counts": counts}


@dataclass(frozen=True, slots=True, kw_only=True)
class Tally:
    """Counts over a set of deals. The `wins`, `open` and `unknown` ones add up to `deals`."""

    deals: int
    wins: tuple[int, ...]  # forced wins
    open: int  # proved to have no forced winner
    unknown: int
    doomed: tuple[int, ...]
    doomed_unknown: tuple[int, ...]  # not known to be doomed or not
    stuck: int  # the starter has no first move
    playout_wins: tuple[int, ...] | None
    length: Lengths | None  # of best play, over the deals where it is defined and was found
    playout_length: Lengths | None

    def shares(self) -> dict[str, tuple[Share, ...]]:
        """The counts with their 95% intervals, by field: one for each seat, or a single one."""
        doomed = zip(self.doomed, self.doomed_unknown, strict=True)
        shares = {
            "wins": tuple(Share(count, self.deals, self.unknown) for count in self.wins),
            "open": (Share(self.open, self.deals, self.unknown),),
            "doomed": tuple(Share(count, self.deals, unknown) for count, unknown in doomed),
            "stuck": (Share(self.stuck, self.deals),),
        }
        if self.playout_wins is not None:
            shares["playout_wins"] = tuple(Share(count, self.deals) for count in self.playout_wins)
        return shares

    def lengths(self) -> dict[str, Lengths]:
        """The lengths that were measured, by field."""
        both = {"length": self.length, "playout_length": self.playout_length}
        return {name: lengths for name, lengths in both.items() if lengths}

    def _tally_json(self) -> dict[str, Any]:
        shares = self.shares().items()
        return {
            "deals": self.deals,
            **{name: _unwrapped([share.count for share in each]) for name, each in shares},
            "unknown": self.unknown,
            "doomed_unknown": list(self.doomed_unknown),
            "intervals": {
                name: _unwrapped([list(share.interval) for share in each]) for name, each in shares
            },
            "length": None,
            **{name: lengths.to_json() for name, lengths in self.lengths().items()},
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class CardTally(Tally):
    card: str  # the starter's palette card

    def to_json(self) -> dict[str, Any]:
        return {"card": self.card, **self._tally_json()}


@dataclass(frozen=True, slots=True, kw_only=True)
class Survey(Tally):
    settings: Settings
    by_card: tuple[CardTally, ...] = field(repr=False)  # lowest card first
    by_number: tuple[CardTally, ...] = field(repr=False)  # the same, with the colours taken together
    nodes: int
    interrupted: bool  # stopped early, so `deals` is fewer than were asked for
    versus: "Survey | None" = None  # the same deals under the second setting of a comparison
    # From this setting to that one, by field as in `shares` and `lengths`.
    differences: Mapping[str, tuple[Difference, ...]] = field(default_factory=dict, hash=False, repr=False)
    _rows: Rows | None = field(default=None, compare=False, repr=False)

    @property
    def rows(self) -> tuple[DealRow, ...]:
        """A flat dict for each deal, in order. `pandas.DataFrame` takes them as they are."""
        assert self._rows is not None, "the rows were not kept"
        return self._rows.all

    def each_row(self) -> Iterator[DealRow]:
        """The rows one at a time, for more than would fit in memory."""
        assert self._rows is not None, "the rows were not kept"
        return iter(self._rows)

    def to_json(self) -> dict[str, Any]:
        """The object that `red7-solve survey --json` prints."""
        fields = {
            "format": 1,
            "players": self.settings.dealer.players,
            "seed": self.settings.dealer.seed,
            "settings": self.settings.to_json(),
            **self._tally_json(),
            "nodes": self.nodes,
            "by_card": [tally.to_json() for tally in self.by_card],
        }
        if self.versus:
            fields["versus"] = self.versus.to_json()
            fields["differences"] = {
                name: _unwrapped([difference.to_json() for difference in each])
                for name, each in self.differences.items()
            }
        return fields | {"interrupted": True} if self.interrupted else fields

    def to_csv(self, separator: str = ",") -> str:
        """One row for each statistic of each seat: over all deals first, then by starting card."""
        page = io.StringIO()
        writer = csv.writer(page, delimiter=separator, lineterminator="\n")
        writer.writerow(["card", "statistic", "seat", "deals", "count", "unknown", "value", "low", "high"])
        writer.writerows(self._statistics(""))
        if self.versus:
            writer.writerows(self.versus._statistics("versus_"))
        for name, differences in self.differences.items():
            for seat, each in enumerate(differences, 1):
                counts = [seat if len(differences) > 1 else "", each.deals, "", each.unknown]
                figures = _rounded(each.value, *each.interval or (None, None))
                writer.writerow(["all", f"difference_{name}", *counts, *figures])
        return page.getvalue()

    def _statistics(self, prefix: str) -> Iterator[list[object]]:
        for card, tally in [("all", self), *((tally.card, tally) for tally in self.by_card)]:
            for name, shares in tally.shares().items():
                for seat, share in enumerate(shares, 1):
                    counts = [seat if len(shares) > 1 else "", share.deals, share.count, share.unknown]
                    yield [card, prefix + name, *counts, *_rounded(share.share, *share.interval)]
            for name, lengths in tally.lengths().items():
                mean = _rounded(lengths.mean, *lengths.interval or (None, None))
                yield [card, prefix + name, "", lengths.deals, "", tally.deals - lengths.deals, *mean]


def summarise(
    settings: Settings, outcomes: Mapping[Outcome, int], nodes: int, interrupted: bool, rows: Rows | None
) -> Survey:
    def grouped(label_of: Callable[[str], str]) -> tuple[CardTally, ...]:
        groups: dict[str, dict[Outcome, int]] = {label_of(card): {} for card in reversed(CARD_TEXTS.values())}
        for outcome, deals in outcomes.items():
            groups[label_of(outcome.card)][outcome] = deals
        return tuple(
            CardTally(card=label, **_counts(group, settings)) for label, group in groups.items() if group
        )

    return Survey(
        settings=settings,
        by_card=grouped(lambda card: card),
        by_number=grouped(lambda card: card[1]),
        nodes=nodes,
        interrupted=interrupted,
        _rows=rows,
        **_counts(outcomes, settings),
    )


def _counts(outcomes: Mapping[Outcome, int], settings: Settings) -> dict[str, Any]:
    """The fields of a `Tally`."""
    players = settings.dealer.players
    counted: defaultdict[str, Counter[Any]] = defaultdict(Counter)
    for outcome, deals in outcomes.items():
        for name in ("verdict", "stuck", "turns", "playout_turns"):
            counted[name][getattr(outcome, name)] += deals
        for seat, result in enumerate(outcome.results_from_starter):
            counted[result][seat] += deals
        counted["playout_winner"][outcome.playout_place] += deals

    def by_seat(name: str) -> tuple[int, ...]:
        return tuple(counted[name][seat] for seat in range(players))

    def lengths(name: str) -> Lengths | None:
        counts = sorted(item for item in counted[name].items() if item[0] is not None)
        return Lengths(tuple(counts)) if counts else None

    return {
        "deals": sum(outcomes.values()),
        "wins": by_seat("win"),
        "open": counted["verdict"]["open"],
        "unknown": counted["verdict"]["unknown"],
        "doomed": by_seat("loss"),
        "doomed_unknown": by_seat("unknown"),
        "stuck": counted["stuck"][True],
        "playout_wins": by_seat("playout_winner") if settings.player else None,
        "length": lengths("turns"),
        "playout_length": lengths("playout_turns"),
    }


def _unwrapped(values: list[Any]) -> Any:
    """A list if there is one for each seat."""
    return values if len(values) > 1 else values[0]


def _rounded(*values: float | None) -> list[str]:
    return ["" if value is None else f"{value:.6f}" for value in values]
