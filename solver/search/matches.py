"""The chance of winning a match from the start of a round, by a table fitted to self-play.

Each seat has a strength, by its score and by how many cards have been scored. Its chance is its share
of all the seats' strengths.
"""

import math
from array import array
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from solver.game.variant import MATCH_TARGETS, Mode, most_cards_scored
from solver.kernel.constants import MOST_POINTS
from solver.kernel.core.native import exponential
from solver.weights.files import WEIGHTS_DIRECTORY, read_weights

SCORES = max(MATCH_TARGETS.values())
SCORED_COUNTS = most_cards_scored(2) + 1
WINNING_SIZES = 10  # how many cards a round's winner scores; more count as the last
MATCH_SCALE = 1 << 10
# The logs of the strengths, by players, cards scored and score. Then the share of each size, by points.
SIZE_SHARES = len(MATCH_TARGETS) * SCORED_COUNTS * SCORES
MATCH_ARCHITECTURE = (
    f"match: {SCORED_COUNTS} counts, {SCORES} scores, {WINNING_SIZES} sizes, scale {MATCH_SCALE}"
)
POINTS_A_CARD = 4.2  # on average, in self-play


def match_file(mode: Mode, directory: Path = WEIGHTS_DIRECTORY) -> Path:
    return directory / f"{mode}-match.bin"


def likely_cards_scored(scores: Sequence[int]) -> int:
    """For a position that does not tell scored cards from discards."""
    return min(round(sum(scores) / POINTS_A_CARD), most_cards_scored(len(scores)))


def match_chances(mode: Mode, scores: Sequence[int], cards_scored: int) -> list[float]:
    """Each seat's. Equal scores share a finished match."""
    players = len(scores)
    if max(scores) >= MATCH_TARGETS[players] or cards_scored > most_cards_scored(players):
        strengths = [float(score == max(scores)) for score in scores]
    else:
        table, row = _table(mode), ((players - 2) * SCORED_COUNTS + cards_scored) * SCORES
        strengths = [_strength(table[row + score]) for score in scores]
    total = math.fsum(strengths)
    return [strength / total for strength in strengths]


@cache
def _strength(logarithm: int) -> float:
    return exponential(logarithm / MATCH_SCALE)


def stake_index(seat: int, winner: int, points: int) -> int:
    return (4 * seat + winner) * (MOST_POINTS + 1) + points


@lru_cache(maxsize=256)
def stakes(mode: Mode, scores: tuple[int, ...], cards_scored: int) -> "array[float]":
    """Each seat's chance of the match after each ending of this round, at its `stake_index`."""
    found = array("d", bytes(8 * stake_index(4, 0, 0)))
    for winner, score in enumerate(scores):
        enough = MATCH_TARGETS[len(scores)] - score
        for points in range(enough, MOST_POINTS + 1):
            found[stake_index(winner, winner, points)] = 1
        for points in range(enough):
            later = (*scores[:winner], score + points, *scores[winner + 1 :])
            for size, share in _winning_sizes(mode, points):
                for seat, chance in enumerate(match_chances(mode, later, cards_scored + size)):
                    found[stake_index(seat, winner, points)] += share * chance
    return found


@cache
def _winning_sizes(mode: Mode, points: int) -> list[tuple[int, float]]:
    start = SIZE_SHARES + points * WINNING_SIZES
    shares = _table(mode)[start : start + WINNING_SIZES]
    return [(size, share / sum(shares)) for size, share in enumerate(shares) if share]


@cache
def _table(mode: Mode) -> "array[int]":
    return read_weights(match_file(mode), MATCH_ARCHITECTURE)
