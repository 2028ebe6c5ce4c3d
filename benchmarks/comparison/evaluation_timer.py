"""A script for either copy. For each mode, prints the CPU seconds that an evaluation takes in self-play."""

import json
import time

from solver.dealing import deal
from solver.game.variant import MODES, Mode, Variant
from solver.kernel.constants import MOST_SCORE, WIN
from solver.search.kernel_choice import Advisor, SelfPlay
from solver.search.networks import network_weights

ROUNDS = 150


def seconds_an_evaluation(mode: Mode) -> float:
    engine, variant = Advisor(network_weights(mode)), Variant(mode)
    # No seat learns, so these are only the room that a round needs.
    rows, targets = (
        memoryview(bytearray(1 << 16)).cast(kind, (256, size)) for kind, size in [("h", 128), ("f", 64)]
    )
    self_play, goal = SelfPlay(engine, engine, 0, 0, rows, targets), MOST_SCORE if variant.scoring else WIN
    deals = [deal(1, index, 2 + index % 3, variant) for index in range(ROUNDS)]
    began, evaluations = time.process_time(), 0
    for seed, dealt in enumerate(deals):
        self_play.play(dealt, goal, 0, 0, seed)
        evaluations += engine.nodes
    return (time.process_time() - began) / evaluations


if __name__ == "__main__":
    print(json.dumps({mode: min(seconds_an_evaluation(mode) for _ in range(3)) for mode in MODES}))
