"""Pins the node counts, so that no change to the search goes unnoticed."""

from dataclasses import replace

import pytest

from benchmarks.sets import DUELS, SETS
from solver.search.prover import COMPILED

SIGNATURE = [486666, 250041, 474188, 377973, 709038]
DUEL_SIGNATURE = 1546001
ADVICE = "If you meant to change the search, update the signature and docs/figures.md"

pytestmark = pytest.mark.skipif(not COMPILED, reason="the kernel is not compiled")


def test_the_search_enters_the_pinned_numbers_of_nodes():
    assert [deal_set.signature() for deal_set in SETS] == SIGNATURE, ADVICE


def test_the_duel_search_enters_the_pinned_number_of_nodes():
    expert_duels = replace(DUELS, mode="expert", signed=3)
    assert expert_duels.signature() == DUEL_SIGNATURE, ADVICE
