"""The search of `deep`: moves played to the end of the round until they separate, or the time is up."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from analyses.advice.ranges import BATCH
from analyses.advice.trials import Trials, combined
from analyses.parallel.ordered import Pool
from analyses.statistics import half_width, wilson
from solver.game.move import Move
from solver.game.variant import Objective
from solver.search.budget import OutOfBudget
from solver.search.estimator import Outlook

FIRST_CONTENDERS = 6
FEWEST_BATCHES = 8  # that give an interval
FEWEST_FOR_THE_BEST = 64
SEPARATION = 3  # standard errors: more than for one 95% test, because it is made after every round
NEGLIGIBLE = 0.001  # of a round


class Rolled(NamedTuple):
    outlook: Outlook
    interval: tuple[float, float]
    size: int  # how many rollouts


def rolled_out(
    trials: Trials,
    ranked: Sequence[Move],
    objective: Objective,
    swing: float,
    jobs: int,
    is_late: Callable[[], bool],
    report: Callable[[int], None],
) -> dict[Move, Rolled]:
    """The best few moves race first. Once they are parted or it `is_late`, the others get their turn."""
    trials.prepare()
    pool = Pool(jobs)
    with suppress(OutOfBudget):

        def race(contenders: Sequence[Move], must_pause: Callable[[], bool]) -> None:
            count = 0
            while not (must_pause() or (len(contenders) == 1 and count >= FEWEST_FOR_THE_BEST)):
                count += max(FEWEST_BATCHES, count // 4)
                trials.extend(contenders, count, pool.map)
                contenders = _still_close(trials, contenders, count, objective, NEGLIGIBLE * swing)
                report(BATCH * sum(map(len, trials.batches.values())))

        race(ranked[:FIRST_CONTENDERS], is_late)
        for move in ranked:
            trials.extend([move], FEWEST_BATCHES, pool.map)
        race(ranked, bool)
    return _summaries(trials, objective)


def _still_close(
    trials: Trials, moves: Sequence[Move], count: int, objective: Objective, negligible: float
) -> list[Move]:
    """The leader, and the moves that may yet beat it by more than a negligible gap."""
    worths = {move: [batch.worth(objective) for batch in trials.batches[move][:count]] for move in moves}
    leader = max(moves, key=lambda move: sum(worths[move]))

    def may_lead(move: Move) -> bool:
        gaps = [ours - theirs for ours, theirs in zip(worths[move], worths[leader], strict=True)]
        return fmean(gaps) + SEPARATION * stdev(gaps) / sqrt(count) > negligible

    return [move for move in moves if move == leader or may_lead(move)]


def _summaries(trials: Trials, objective: Objective) -> dict[Move, Rolled]:
    tried: Mapping[Move, list[Outlook]] = {
        move: batches for move, batches in trials.batches.items() if len(batches) >= FEWEST_BATCHES
    }
    found = {}
    for move, batches in tried.items():
        base, count = trials.most_tried(), BATCH * len(batches)
        # The luck of this move's worlds shows in the most tried move's result there, and is taken out.
        outlook = combined(
            (1, trials.mean(move)), (-1, trials.mean(base, len(batches))), (1, trials.mean(base))
        )
        worth, worths = outlook.worth(objective), [batch.worth(objective) for batch in batches]
        if objective == "win":
            interval = wilson(worth * count, count)
        else:
            interval = worth - half_width(worths), worth + half_width(worths)
        if objective == "match":
            interval = max(interval[0], 0.0), min(interval[1], 1.0)
        found[move] = Rolled(outlook, interval, count)
    return found
