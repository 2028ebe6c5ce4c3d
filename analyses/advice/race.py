"""Which moves get the next rollouts: those that may yet be the best, and the best one itself."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from math import sqrt
from typing import NamedTuple

from analyses.advice.trials import Trial
from solver.game.move import Move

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


def entrants(
    trials: Mapping[Move, Trial], best_known: float, aims: Aims, spent: Callable[[], float]
) -> Iterator[list[Move]]:
    """The moves to roll out further, turn by turn. `best_known` is the best worth that has no trial."""
    while (share := spent()) < 1:
        unseen = [move for move, trial in trials.items() if not trial.batches]
        if unseen and share < FIRST_LOOKS_END:
            yield unseen[: aims.moves_at_once]
            continue
        leader = max(trials, key=lambda move: trials[move].worth)
        ahead = trials[leader] if trials[leader].worth > best_known else None
        challengers = list(islice(_challengers(trials, ahead, best_known, aims), aims.moves_at_once))
        is_vague = ahead and ahead.half_width > aims.half_width and sqrt(ahead.variance) >= aims.least_luck
        if is_vague and not (challengers and share < CHALLENGES_END):
            yield [leader]
        elif challengers:
            most = max(trials[move].batches for move in challengers)
            yield [leader] if ahead and ahead.batches <= LEADER_BATCHES * most else challengers
        elif behind := [move for move, trial in trials.items() if trial.batches < aims.fewest_batches]:
            yield sorted(behind, key=lambda move: trials[move].batches)[: aims.moves_at_once]
        else:
            return


def _challengers(
    trials: Mapping[Move, Trial], leader: Trial | None, best_known: float, aims: Aims
) -> Iterator[Move]:
    """The moves that may be better than the best by more than a negligible gap, the most hopeful first."""
    bar = (leader.worth if leader else best_known) + aims.negligible
    others = {move: trial for move, trial in trials.items() if trial is not leader}
    shared = leader.variance if leader else 0
    hopes = {
        move: each.worth + aims.separation * sqrt(each.variance + shared) for move, each in others.items()
    }
    for move in sorted([move for move in hopes if hopes[move] > bar], key=hopes.__getitem__, reverse=True):
        trial = trials[move]
        if not leader or trial.worth + aims.separation * sqrt(trial.gap_variance(leader)) > bar:
            yield move
