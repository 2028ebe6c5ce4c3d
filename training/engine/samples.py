"""Self-play rounds, as batches of samples."""

from random import Random
from typing import Any

import numpy as np

from solver.game.variant import Mode
from solver.kernel.network.shape import LONGEST_ROUND, MOST_INPUTS, TARGET_COUNT
from solver.search.kernel_choice import Advisor, SelfPlay
from training.engine.deals import training_round
from training.engine.model import Batch

BATCH = 1024
BATCHES_A_CYCLE = 32
EXPLORING = 0.06
TRUST = 0.5  # lambda
NO_SEAT, EVERY_SEAT = 0, 0b1111  # that learns


def sample_arrays(count: int) -> tuple[np.ndarray, np.ndarray]:
    """Rows and targets, with room for the round that passes `count`."""
    size = count + LONGEST_ROUND
    return np.empty((size, MOST_INPUTS), np.int16), np.empty((size, TARGET_COUNT), np.float32)


def fresh_batches(
    mode: Mode, weights: Any, rival_weights: Any | None, rng: Random
) -> tuple[list[Batch], int]:
    """A cycle's batches, and the rounds that they took. Given a rival, one seat a round plays against it."""
    wanted = BATCH * BATCHES_A_CYCLE
    rows, targets = sample_arrays(wanted)
    learner = Advisor(weights)
    rival = learner if rival_weights is None else Advisor(rival_weights)
    self_play = SelfPlay(learner, rival, EXPLORING, TRUST, rows, targets)
    rounds = 0
    while self_play.count < wanted:
        position, goal, shown = training_round(mode, rng)
        learners = EVERY_SEAT if rival is learner else 1 << rng.randrange(position.players)
        self_play.play(position, goal, learners, shown, rng.getrandbits(60))
        rounds += 1
    order = np.random.default_rng(rng.getrandbits(60)).permutation(wanted).reshape(BATCHES_A_CYCLE, BATCH)
    return [Batch.of(rows[picks], targets[picks]) for picks in order], rounds
