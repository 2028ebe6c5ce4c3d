"""Pins the node counts, so that no change to the search goes unnoticed."""

from dataclasses import replace

import pytest

from benchmarks.sets import DUELS, SETS
from solver.search.prover import COMPILED

SIGNATURE = [486666, 250041, 474188, 96276, 190916]
EXPERT_SIGNATURE = [916604, 32077]
ADVICE = "If you meant to change the search, update the signature and docs/figures.md"

pytestmark = pytest.mark.skipif(not COMPILED, reason="the kernel is not compiled")


def test_the_search_enters_the_pinned_numbers_of_nodes():
    assert [deal_set.signature() for deal_set in SETS] == SIGNATURE, ADVICE


def test_expert_deals_enter_the_pinned_numbers_of_nodes():
    sets = [replace(DUELS, players=players, mode="expert", signed=2) for players in (2, 3)]
    assert [deal_set.signature() for deal_set in sets] == EXPERT_SIGNATURE, ADVICE
