"""Each deal is played once from every seat, with the same deck, so that most of its luck cancels."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from analyses.arena.bots import Bot
from analyses.arena.standings import Arena, Interval, Standing
from analyses.checks import check_whole
from analyses.deals import MOST_DEALS, Dealer
from analyses.parallel.pace import Pace
from analyses.parallel.scheduling import Scheduler
from analyses.players.player import Player
from analyses.rounds.playout import play_out
from analyses.statistics import counted_mean
from solver.errors import Red7Error
from solver.game.rules import payoff
from solver.game.variant import MATCH_TARGETS
from solver.search.budget import Monitor, Progress

DEFAULT_DEALS = 1000
_TASK_SECONDS = 0.2
_MOST_DEALS_A_TASK = 500


class Score(NamedTuple):
    """One player's totals over the rounds of a deal."""

    wins: int
    points: int


def seats_for(bots: Sequence[object], players: int | None) -> int:
    fewest, most = min(MATCH_TARGETS), max(MATCH_TARGETS)
    if not fewest <= len(bots) <= most:
        raise Red7Error(f"an arena takes {fewest} to {most} bots, not {len(bots)}")
    if players is not None:
        check_whole("players", players, len(bots), most)
    return players or len(bots)


def run_arena(bots: Sequence[Bot], dealer: Dealer, deals: int, jobs: int | None, monitor: Monitor) -> Arena:
    """The last bot takes any seats that are left."""
    check_whole("deals", deals, 1, MOST_DEALS)
    players = [bots[min(seat, len(bots) - 1)].player for seat in range(dealer.players)]
    totals: list[Counter[Score]] = [Counter() for _ in bots]
    done, last = 0, len(bots) - 1
    with (
        Scheduler(jobs, Pace(_TASK_SECONDS, _MOST_DEALS_A_TASK)) as scheduler,
        closing(
            scheduler.results(partial(play_deals, players, dealer), range(deals), monitor.stop.is_set)
        ) as tasks,
    ):
        for task in tasks:
            for scores in task:
                shared = Score(*map(sum, zip(*scores[last:], strict=True)))
                for total, score in zip(totals, [*scores[:last], shared], strict=True):
                    total[score] += 1
            done += len(task)
            if monitor.report:
                monitor.report(Progress("playing deals", done, deals))
    seats = [1] * last + [dealer.players - last]
    standings = [
        _standing(bot.name, total, count * dealer.players, dealer.variant.scoring)
        for bot, total, count in zip(bots, totals, seats, strict=True)
    ]
    return Arena(dealer, done, tuple(standings), interrupted=done < deals)


def play_deals(
    players: Sequence[Player], dealer: Dealer, indices: Sequence[int], monitor: Monitor
) -> list[list[Score]]:
    """Each player's score in each deal that was finished before the monitor stopped the work."""
    dealer, seats, found = replace(dealer, deck="known"), range(len(players)), []
    for index in indices:
        dealt = dealer.deal(index)
        ends = [
            play_out(dealt, [players[seat - turn] for seat in seats], dealer.seed, monitor=monitor).end
            for turn in seats
        ]
        if monitor.stop.is_set():
            break
        rounds = [
            [(end, (player + turn) % len(players)) for turn, end in enumerate(ends)] for player in seats
        ]
        found.append(
            [
                Score(sum(payoff(*each, "win") for each in own), sum(payoff(*each, "points") for each in own))
                for own in rounds
            ]
        )
    return found


def _standing(name: str, scores: Counter[Score], rounds_a_deal: int, scoring: bool) -> Standing:
    share, interval = _mean([(score.wins, count) for score, count in scores.items()], rounds_a_deal)
    points = _mean([(score.points, count) for score, count in scores.items()], rounds_a_deal)
    return Standing(
        name,
        scores.total() * rounds_a_deal,
        sum(score.wins * count for score, count in scores.items()),
        share,
        interval and (max(interval[0], 0.0), min(interval[1], 1.0)),
        *(points if scoring else (None, None)),
    )


def _mean(totals: list[tuple[int, int]], rounds_a_deal: int) -> tuple[float, Interval | None]:
    mean, width = counted_mean(totals)
    if width is None:
        return mean / rounds_a_deal, None
    return mean / rounds_a_deal, ((mean - width) / rounds_a_deal, (mean + width) / rounds_a_deal)
