"""Tunes one set of move-ordering weights by SPSA, on the nodes that seeded deals take.

python -m training.tune_ordering basic

It prints the set, to be pasted into solver/kernel/moves/weights.py if it takes fewer nodes.
"""

import argparse
import random
from collections.abc import Mapping, Sequence
from itertools import cycle
from math import log
from statistics import fmean
from typing import NamedTuple

from solver.dealing import deal
from solver.game.variant import Variant
from solver.kernel.constants import NO_MOVE_LIMIT, WIN
from solver.kernel.moves import weights as features
from solver.kernel.moves.weights import (
    BASIC_ROLES,
    FIRST_LOG_FEATURE,
    LARGEST_ORDERING_WEIGHT,
    ORDERING_WEIGHTS,
)
from solver.position import Position
from solver.search.kernel_choice import Kernel

FIRST_DEAL_SEED = 1_000_000  # clear of the seeds that the benchmarks use
DEALS_A_STEP = 16
HELD_OUT_DEALS = 1000
MOST_NODES = 200_000  # for one deal
MEMO_BYTES = 64 << 20
LOG_NUDGE = 4
COUNT_NUDGE = 24
GAIN = 2  # the nudges moved for each unit by which the log of the nodes differs
LONG_MOVE_LIMIT = -100  # no round is this long, but any limit keeps a question from the guided search


class Workload(NamedTuple):
    """Deals that one set of weights orders."""

    mode: str
    hand_size: int
    level: int
    players: tuple[int, ...] = (2,)  # by turns


WORKLOADS = {
    "basic": Workload("basic", 7, NO_MOVE_LIMIT),
    **dict.fromkeys(BASIC_ROLES[1:], Workload("basic", 7, NO_MOVE_LIMIT, (3, 4))),
    "plain": Workload("advanced", 6, LONG_MOVE_LIMIT),
    "icons": Workload("expert", 4, LONG_MOVE_LIMIT),
}


class Tuner:
    def __init__(self, name: str, seed: int) -> None:
        self.name = name
        self.workload = WORKLOADS[name]
        self.rng = random.Random(seed)
        self.kernel = Kernel(MEMO_BYTES)

    def fresh_deals(self, count: int) -> list[Position]:
        seed = FIRST_DEAL_SEED + self.rng.getrandbits(32)
        mode, hand_size, _, players = self.workload
        variant, known_deck = Variant(mode), mode != "basic"
        return [
            deal(seed, index, players=seats, variant=variant, hand_size=hand_size, known_deck=known_deck)
            for index, seats in zip(range(count), cycle(players))
        ]

    def nodes(self, weights: Mapping[int, int], positions: Sequence[Position]) -> list[int]:
        self.kernel.adopt_ordering(ORDERING_WEIGHTS | {self.name: weights})
        counts = []
        for position in positions:
            self.kernel.restart()
            self.kernel.decide(
                position, position.mover, WIN, self.workload.level, False, MOST_NODES, lambda: False
            )
            counts.append(self.kernel.nodes)
        return counts

    def tune(self, start: Mapping[int, int], steps: int) -> dict[int, int]:
        """Each step nudges every weight at random, tries both directions, and moves toward the cheaper."""
        weights: dict[int, float] = dict(start)
        for step in range(steps):
            nudges = {feature: self.rng.choice((-1, 1)) * nudge_for(feature) for feature in weights}
            positions = self.fresh_deals(DEALS_A_STEP)
            # Logs keep one hard deal from deciding a step.
            ahead, behind = (
                fmean(map(log, self.nodes(rounded(moved(weights, nudges, sign)), positions)))
                for sign in (1, -1)
            )
            weights = moved(weights, nudges, GAIN * (1 - step / steps) * (behind - ahead))
        return rounded(weights)


def nudge_for(feature: int) -> int:
    return LOG_NUDGE if feature >= FIRST_LOG_FEATURE else COUNT_NUDGE


def moved(weights: Mapping[int, float], nudges: Mapping[int, int], distance: float) -> dict[int, float]:
    most = LARGEST_ORDERING_WEIGHT
    return {
        feature: max(-most, min(weight + distance * nudges[feature], most))
        for feature, weight in weights.items()
    }


def rounded(weights: Mapping[int, float]) -> dict[int, int]:
    return {feature: round(weight) for feature, weight in weights.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("set", choices=WORKLOADS)
    parser.add_argument("--steps", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--from-zero", action="store_true", help="start with no weights, not the present ones"
    )
    flags = parser.parse_args()
    tuner, present = Tuner(flags.set, flags.seed), ORDERING_WEIGHTS[flags.set]
    held_out = tuner.fresh_deals(HELD_OUT_DEALS)
    start = dict.fromkeys(present, 0) if flags.from_zero else present
    tuned = tuner.tune(start, flags.steps)
    names = {feature: name for name, feature in vars(features).items() if name.startswith("FOR_")}
    for feature, weight in tuned.items():
        print(f"{names[feature]}: {weight},")
    for label, weights in (("starting", start), ("tuned", tuned), ("present", present)):
        print(f"mean nodes on other deals, {label} weights: {fmean(tuner.nodes(weights, held_out)):,.0f}")


if __name__ == "__main__":
    main()
