"""Pins the node counts, so that no change to the search goes unnoticed."""

import pytest

from benchmarks.sets import SEED, SETS
from solver.budget import Budget
from solver.dealing import deal
from solver.engine import COMPILED, Engine
from solver.variant import Variant

SIGNATURE = [460695, 293527, 811093, 377973, 709038]
DUEL_SIGNATURE = 1546001
ADVICE = "If you meant to change the search, update the signature and docs/figures.md"

pytestmark = pytest.mark.skipif(not COMPILED, reason="the kernel is not compiled")


def test_the_search_enters_the_pinned_numbers_of_nodes():
    assert [deal_set.signature() for deal_set in SETS] == SIGNATURE, ADVICE


def test_the_duel_search_enters_the_pinned_number_of_nodes():
    nodes = 0
    for index in range(3):
        position = deal(SEED, index, variant=Variant("expert"), known_deck=True)
        engine = Engine(Budget(seconds=None))
        engine.forces_win(position, position.mover)
        nodes += engine.nodes
    assert nodes == DUEL_SIGNATURE, ADVICE
