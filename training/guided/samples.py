"""Turns the kernel's self-play into what the network should have guessed."""

import random
from dataclasses import dataclass
from typing import Self

import numpy as np

from solver.dealing import deal
from solver.game.variant import Variant
from solver.kernel.guided import samples as columns
from solver.kernel.guided.features import MOST_AIM, MOST_DUEL_ROWS, MOST_ROWS
from solver.kernel.guided.moves import DOUBLING, LONGEST_GUIDED_LINE
from solver.kernel.guided.network import ODDS_BITS
from solver.search.kernel_choice import Kernel

FIRST_DEAL_SEED = 1_000_000  # clear of the seeds that the benchmarks use
GAMES_A_DEAL = 4
ICONS_SHARE = 0.08  # the rest are expert deals
FOUR_PLAYERS_SHARE = 0.15
POINTS_SHARES = {"advanced-duel": 0.5, "icons-duel": 0.12, "icons-crowd": 0.05}
TRUST_IN_LATER_MOVES = 0.5  # the lambda of TD(lambda)
# What a table costs, in nodes that end at once.
TABLE_COST = 2
GUESS_COST = 0.2


@dataclass(frozen=True)
class Samples:
    rows: np.ndarray
    targets: np.ndarray  # the chance to win, the logs of the nodes to win and to lose, and their weights

    @classmethod
    def blank(cls, name: str, count: int) -> Self:
        return cls(np.zeros((count, most_rows(name)), np.int32), np.zeros((count, 5), np.float32))

    def overwrite(self, start: int, others: Self) -> None:
        self.rows[start : start + len(others.rows)] = others.rows
        self.targets[start : start + len(others.rows)] = others.targets


def most_rows(name: str) -> int:
    return MOST_ROWS if name == "icons-crowd" else MOST_DUEL_ROWS


def self_play(name: str, weights: np.ndarray, seed: str, count: int) -> Samples:
    rng = random.Random(seed)
    kernel = Kernel(0)
    kernel.adopt_guide(name, weights)
    notes = np.zeros((count + GAMES_A_DEAL * LONGEST_GUIDED_LINE, columns.GUIDED_SAMPLE_SIZE), np.intc)
    end = 0
    while end < count:
        mode = "advanced" if name == "advanced-duel" else "icons" if rng.random() < ICONS_SHARE else "expert"
        players = 3 + (rng.random() < FOUR_PLAYERS_SHARE) if name == "icons-crowd" else 2
        position = deal(FIRST_DEAL_SEED + rng.getrandbits(32), 0, players, Variant(mode), known_deck=True)
        for _ in range(GAMES_A_DEAL):
            points = rng.randint(2, MOST_AIM) if rng.random() < POINTS_SHARES[name] else 1
            end = kernel.self_play_guided(
                position, rng.randrange(players), points, rng.getrandbits(64), notes, end
            )
    return Samples(notes[:count, : most_rows(name)], targets_of(notes[:end])[:count])


def targets_of(notes: np.ndarray) -> np.ndarray:
    replies = notes[:, columns.REPLY_COUNT]
    wins = chances_of_winning(notes)
    retries = np.exp(np.minimum(0, -notes[:, columns.CHEAPEST_ODDS] / 2**ODDS_BITS))
    to_win = TABLE_COST + GUESS_COST * replies + nodes_in(notes[:, columns.CHEAPEST_NODES]) * (1 + retries)
    to_lose = TABLE_COST + nodes_in(notes[:, columns.ALL_NODES])
    is_open = replies > 0
    # Nodes matter as far as their result is likely, and a little regardless.
    logs = [np.log2(to_win) * is_open, np.log2(to_lose) * is_open]
    weights = [wins + 0.02 * is_open, 1 - wins + 0.02 * is_open]
    targets = np.column_stack([wins, *logs, *weights])
    is_allied = notes[:, columns.IS_ALLIED, None] > 0  # the network speaks for the other side
    swapped = np.column_stack([1 - wins, *logs[::-1], *weights[::-1]])
    return np.where(is_allied, swapped, targets).astype(np.float32)


def chances_of_winning(notes: np.ndarray) -> np.ndarray:
    """By the best reply's odds, blended with what came of it where it was played."""
    ahead = 1 / (1 + np.exp(-notes[:, columns.BEST_ODDS] / 2**ODDS_BITS))
    trust = TRUST_IN_LATER_MOVES * notes[:, columns.PLAYS_BEST]
    wins = ahead
    for _ in range(12):  # a move further on than this has no weight to speak of
        for_mover = np.where(notes[:, columns.IS_ALLIED], wins, 1 - wins)
        wins = (1 - trust) * ahead + trust * np.roll(for_mover, -1)
    return wins


def nodes_in(logs: np.ndarray) -> np.ndarray:
    return np.exp2(np.minimum(logs / DOUBLING, 30))
