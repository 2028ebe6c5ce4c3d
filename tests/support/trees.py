"""Positions that the tests of trees, proofs and rounds share."""

from solver.game.variant import MODES
from tests.support.positions import random_position

SMALL = "R7O3G2/B4 | Y6I5V1/G5"
# Some of seat 1's moves draw an unknown card.
DRAWING = "O7V1/B3 | G6/V6 rule=R turn=1 mode=expert deck=??"
TABLES = [(mode, players) for mode in MODES for players in (2, 3, 4)]


def small_positions(mode, players, count, **sizes):
    """Seeded positions, every second one with unknown cards in the deck."""
    hand = 3 if players == 2 and mode == "basic" else 2
    for seed in range(count):
        chance = {"unknown": 2, "pool": 3, "known": 1} if seed % 2 and mode != "basic" else {"known": 2}
        yield random_position(f"trees {seed}", mode, players, **({"hand": hand} | chance | sizes))


def moves_of(graph, name):
    return {edge["move"]: edge | {"target": target} for _, target, edge in graph.out_edges(name, data=True)}
