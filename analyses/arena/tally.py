"""From the deals' outcomes to shares, differences and verdicts. A deal, not a round, is one sample."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations

from analyses.arena.contest import WIN, Contest, Outcome
from analyses.arena.sequential import anytime_interval, is_above, is_below
from analyses.arena.standings import Arena, Difference, Interval, Standing, Verdict
from analyses.statistics import counted_interval

RISK = 0.05  # that any verdict of a run is wrong
MARGIN = 0.02  # shares that differ by less are level
_MOST_POINTS = 84  # every even card
_HIGH_POINTS = 30  # stands in for that as the extreme that a few deals may not have shown


@dataclass
class _Samples:
    """Whole numbers, each a figure times `scale`."""

    scale: int
    extremes: tuple[int, int]
    counts: Counter[int] = field(default_factory=Counter)

    @property
    def total(self) -> int:
        return sum(sample * count for sample, count in self.counts.items())

    def estimate(self, anytime_risk: float | None) -> tuple[float, Interval | None]:
        """A run that stops on what it sees needs intervals that hold whenever it does."""
        mean = self.total / (self.scale * max(self.counts.total(), 1))
        if self.counts.total() < 2:
            return mean, None
        if anytime_risk is None:
            low, high = counted_interval(self.counts, self.extremes)
        else:
            low, high = anytime_interval(self.counts, self.extremes, anytime_risk)
        return mean, (low / self.scale, high / self.scale)

    def verdict(self, risk: float) -> Verdict | None:
        """Whatever the true mean, at most two of these four tests can give a wrong verdict."""
        (least, most), margin, risk = self.extremes, MARGIN * self.scale, risk / 2
        if is_above(self.counts, 0, least, risk):
            return "ahead"
        if is_below(self.counts, 0, most, risk):
            return "behind"
        is_level = is_above(self.counts, -margin, least, risk) and is_below(self.counts, margin, most, risk)
        return "level" if is_level else None


class _Figure:
    """Wins and points of a weighted sum of bots: of one, or of one less another."""

    def __init__(self, contest: Contest, first: int, second: int | None = None) -> None:
        # A bot with several seats counts by their mean.
        own, other = contest.seats_of(first), 1 if second is None else contest.seats_of(second)
        self._weights = [(first, other)] + ([] if second is None else [(second, -own)])
        seatings, scale = len(contest.seatings), len(contest.seatings) * own * other
        least = 0 if second is None else -own
        self.wins = _Samples(WIN * scale, (WIN * seatings * least, WIN * seatings * other))
        points = len(self._weights) * scale * (_MOST_POINTS if contest.until_decided else _HIGH_POINTS)
        has_points = contest.dealer.variant.scoring and not contest.match
        self.points = _Samples(scale, (-points, points)) if has_points else None

    def add(self, outcome: Outcome) -> None:
        self.wins.counts[sum([weight * outcome.wins[bot] for bot, weight in self._weights])] += 1
        if self.points:
            self.points.counts[sum([weight * outcome.points[bot] for bot, weight in self._weights])] += 1

    def estimates(self, risk: float | None) -> tuple[float, Interval | None, float | None, Interval | None]:
        points, points_interval = self.points.estimate(risk) if self.points else (None, None)
        return *self.wins.estimate(risk), points, points_interval


class Tally:
    def __init__(self, contest: Contest) -> None:
        self._contest, bots = contest, range(len(contest.bots))
        self._bots = [_Figure(contest, bot) for bot in bots]
        self._pairs = {pair: _Figure(contest, *pair) for pair in combinations(bots, 2)}
        self._pair_risk = RISK / len(self._pairs)
        self.deals = self._rounds = 0
        self.is_decided = False

    def add(self, outcome: Outcome) -> None:
        self.deals, self._rounds = self.deals + 1, self._rounds + outcome.rounds
        for figure in (*self._bots, *self._pairs.values()):
            figure.add(outcome)
        self.is_decided = all(map(self._verdict, self._pairs.values()))

    def results(self) -> Arena:
        contest, stops = self._contest, self._contest.until_decided
        standings = tuple(
            Standing(
                bot.name,
                self._rounds * contest.seats_of(index),
                figure.wins.total / WIN if figure.wins.total % WIN else figure.wins.total // WIN,
                *figure.estimates(RISK if stops else None),
            )
            for index, (bot, figure) in enumerate(zip(contest.bots, self._bots, strict=True))
        )
        differences = tuple(
            Difference(pair, *figure.estimates(self._pair_risk if stops else None), self._verdict(figure))
            for pair, figure in self._pairs.items()
        )
        return Arena(
            contest.dealer, self.deals, len(contest.seatings), self._rounds, standings, differences,
            contest.match, self.is_decided if stops else None,
        )  # fmt: skip

    def _verdict(self, pair: _Figure) -> Verdict | None:
        return pair.wins.verdict(self._pair_risk) if self._contest.until_decided else None
