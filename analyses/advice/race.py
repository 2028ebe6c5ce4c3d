"""Which moves get the next rollouts: those that may yet be the best, and the best one itself."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from math import sqrt
from operator import attrgetter
from typing import NamedTuple

from analyses.advice.trials import Trial

# Shares of the budget.
FIRST_LOOKS_END = 0.25  # until then, every move gets a first look, in the network's order
CHALLENGES_END = 0.8  # the rest is for the figure of the best move
LEADER_BATCHES = 2  # for each of its challenger's, since every challenger is measured against it


class Aims(NamedTuple):
    """The race is over once they are all met."""

    separation: float  # standard errors by which the leader is ahead of each other move
    negligible: float  # a gap that need not be found
    half_width: float  # of the leader's interval
    least_luck: float  # or the rollouts' own standard error is below this, and the reads keep it wide
    fewest_batches: int  # of every move
    moves_at_once: int
    most_moves: int  # each turn looks at all that race, so the network's worst of thousands keep its guess


def entrants(
    trials: Sequence[Trial], best_known: float, aims: Aims, spent: Callable[[], float]
) -> Iterator[list[Trial]]:
    """The trials to roll out further, turn by turn. `best_known` is the best worth that has no trial."""
    trials = trials[: aims.most_moves]
    while (share := spent()) < 1:
        if share < FIRST_LOOKS_END and (unseen := [trial for trial in trials if not trial.batches]):
            yield unseen[: aims.moves_at_once]
            continue
        leader = max(trials, key=attrgetter("worth"))
        ahead = leader if leader.worth > best_known else None
        challengers = list(islice(_challengers(trials, ahead, best_known, aims), aims.moves_at_once))
        is_vague = ahead and ahead.half_width > aims.half_width and sqrt(ahead.variance) >= aims.least_luck
        if is_vague and not (challengers and share < CHALLENGES_END):
            yield [leader]
        elif challengers:
            most = max(trial.batches for trial in challengers)
            yield [leader] if ahead and ahead.batches <= LEADER_BATCHES * most else challengers
        elif behind := [trial for trial in trials if trial.batches < aims.fewest_batches]:
            yield sorted(behind, key=attrgetter("batches"))[: aims.moves_at_once]
        else:
            return


def _challengers(
    trials: Sequence[Trial], leader: Trial | None, best_known: float, aims: Aims
) -> Iterator[Trial]:
    """Those that may be better than the best by more than a negligible gap, the most hopeful first."""
    bar = (leader.worth if leader else best_known) + aims.negligible
    shared = leader.variance if leader else 0
    hopes = {
        trial: trial.worth + aims.separation * sqrt(trial.variance + shared)
        for trial in trials
        if trial is not leader
    }
    for trial in sorted([each for each in hopes if hopes[each] > bar], key=hopes.__getitem__, reverse=True):
        if not leader or trial.worth + aims.separation * sqrt(trial.gap_variance(leader)) > bar:
            yield trial
