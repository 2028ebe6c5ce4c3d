"""The seeded positions that the comparison has to choose by solving them."""

from collections.abc import Iterator
from itertools import count, islice
from math import comb

import red7
from benchmarks.hidden import views
from benchmarks.sets import SEED
from solver.dealing import deal
from solver.game.variant import HAND_SIZE, Variant
from solver.position import Position

_RANKED_FOR_EACH_HAND = 10
_RANKING_SAMPLES = 200
_UNDEALT = 33  # in a duel


def known_deals(players: int, mode: str) -> Iterator[Position]:
    return (deal(SEED, index, players, Variant(mode), known_deck=True) for index in count())


def weak_to_strong(hidden_cards: int, size: int) -> list[Position]:
    """The middle one of each of `size` equal bands, by the sampled share of winnable worlds."""

    def share(view: Position) -> float:
        return red7.solve(view, quick=True, samples=_RANKING_SAMPLES, jobs=1).share or 0

    ranked = sorted(islice(views(hidden_cards), _RANKED_FOR_EACH_HAND * size), key=share)
    return ranked[_RANKED_FOR_EACH_HAND // 2 :: _RANKED_FOR_EACH_HAND]


def hidden_cards_within(share: float) -> int:
    """The largest hidden hand with at most this share of an opening hand's worlds, or one card."""
    most = share * comb(_UNDEALT + HAND_SIZE, HAND_SIZE)
    return max((size for size in range(1, HAND_SIZE + 1) if comb(_UNDEALT + size, size) <= most), default=1)
