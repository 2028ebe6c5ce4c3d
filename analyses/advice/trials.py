"""One move's rollouts, and what they and the network together say of it.

A rollout corrects the network's guess in steps: as far as the seat's next turn, from there to the turn
after, and from there to the end. The first step mends most of the error and brings little luck, and the last
is nearly all luck. So each step's mean is shrunk by how little its sample tells, which cuts a few rollouts
short and lets many count in full. docs/engine.md says how the constants were measured.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import fsum, sqrt
from typing import NamedTuple

from solver.game.variant import Objective
from solver.search.estimator import Outlook

# By step: the variance of the network's error at even chances, in rounds squared, and how many worlds
# tell as much as the network.
ERROR_VARIANCES = (0.0075, 0.002, 0.001)
PRIOR_WORLDS = (3, 24, 110)
WORLD_VARIANCE = fsum(each * worlds for each, worlds in zip(ERROR_VARIANCES, PRIOR_WORLDS, strict=True))
# By step, a hand's luck as a multiple of a world's. Weighed hands are not dealt evenly, but bring no draws.
HAND_LUCK = (2.5, 1, 0.7)
REACH = 2.2  # standard errors in a 95% interval: more than 1.96, as few batches give the scatter
PRIOR_BATCHES = 3  # whose scatter tells as much of a move's variance as its chance does


class Terms(NamedTuple):
    """What all the moves of a position share."""

    objective: Objective
    swing: float  # what a round is worth
    batch_size: int  # in worlds
    read_hands: float  # so many independent hands would tell as much as the weighed ones that worlds repeat


class Estimate(NamedTuple):
    outlook: Outlook
    interval: tuple[float, float] | None  # 95%, of the objective's figure; None if it is exact
    rollouts: int = 0


class Trial:
    """Batch `n` has the same worlds for every move. `worth` is the estimate so far.

    `variance` is the part of its doubt that more rollouts can remove, and `half_width` tells of all.
    """

    def __init__(self, guess: Outlook, terms: Terms) -> None:
        self._guess, self._outlook, self._terms = guess, guess, terms
        self._steps = [[0.0] * len(guess) for _ in PRIOR_WORLDS]  # summed over the batches
        self._counts = [0] * len(PRIOR_WORLDS)
        self._endings: list[float] = []  # the worth in each batch that was played to the end
        self._update()

    @property
    def batches(self) -> int:
        return self._counts[0]

    def add(self, batches: Sequence[Sequence[Outlook]]) -> None:
        """Each is the mean outlooks at its stages, as far as it was played."""
        for stages in batches:
            for step, (before, after) in enumerate(pairwise([self._guess, *stages])):
                self._counts[step] += 1
                self._steps[step] = [
                    total + (new - old)
                    for total, old, new in zip(self._steps[step], before, after, strict=True)
                ]
            if len(stages) == len(PRIOR_WORLDS):
                self._endings.append(stages[-1].worth(self._terms.objective))
        self._update()

    def gap_variance(self, other: "Trial") -> float:
        """Of the difference of two estimates. Luck that the moves share does not count."""
        gaps = [ours - theirs for ours, theirs in zip(self._endings, other._endings, strict=False)]
        unpaired = self._scale + other._scale
        return (self.variance + other.variance) * self._scale_shown(gaps, unpaired) / unpaired

    def estimate(self, leeway: float = 0) -> Estimate:
        """`leeway`, in rounds, widens the interval as an independent error would."""
        extra = leeway * self._terms.swing
        reach = sqrt(self.half_width * self.half_width + extra * extra)
        outlook = possible(self._outlook)
        interval = interval_around(outlook, reach, self._terms.objective)
        return Estimate(outlook, interval, self.batches * self._terms.batch_size)

    def _update(self) -> None:
        objective, swing, size, hands = self._terms
        chance = self._outlook.chance  # by the batches before: the scale needs it only roughly
        doubt = max(0.0, 4 * chance * (1 - chance))
        # Where the round scores, its points are in doubt even when its winner is not.
        expected = doubt + 0.15 if objective == "win" else 1.2 * doubt + 0.7
        self._scale = self._scale_shown(self._endings, expected * swing * swing)
        figures, self.variance, whole_variance = list(self._guess), 0.0, 0.0
        for step, count in enumerate(self._counts):
            error = self._scale * ERROR_VARIANCES[step]
            if not count:
                self.variance += error
                whole_variance += error
                continue
            mean = Outlook._make([total / count for total in self._steps[step]])
            luck = error * PRIOR_WORLDS[step] / (size * count)
            noise = luck + error * PRIOR_WORLDS[step] * HAND_LUCK[step] / hands
            # Now and then the network is far off, so a step that luck cannot explain is shrunk less.
            correction = mean.worth(objective)
            error += max(0.0, correction * correction - error - 2 * noise)
            trust = error / (error + noise)
            figures = [figure + trust * moved for figure, moved in zip(figures, mean, strict=True)]
            self.variance += luck * error / (error + luck)
            whole_variance += trust * noise
        self._outlook = Outlook._make(figures)
        self.worth = self._outlook.worth(objective)
        self.half_width = REACH * sqrt(whole_variance)

    def _scale_shown(self, means: Sequence[float], expected: float) -> float:
        """How many times WORLD_VARIANCE a world has, by the scatter of batches' means."""
        if len(means) < 2:
            return expected
        centre = fsum(means) / len(means)
        scatter = fsum([(mean - centre) * (mean - centre) for mean in means])
        shown = scatter * self._terms.batch_size / WORLD_VARIANCE
        return (PRIOR_BATCHES * expected + shown) / (PRIOR_BATCHES + len(means) - 1)


def possible(outlook: Outlook) -> Outlook:
    """Kept within what an outlook can be."""
    chance, gain, cost, if_won, if_lost = (max(0.0, figure) for figure in outlook)
    chance = min(chance, 1.0)
    return Outlook(chance, gain, cost, min(if_won, chance), min(if_lost, 1 - chance))


def interval_around(outlook: Outlook, half_width: float, objective: Objective) -> tuple[float, float]:
    low, high = outlook.worth(objective) - half_width, outlook.worth(objective) + half_width
    return (low, high) if objective == "points" else (max(low, 0.0), min(high, 1.0))
