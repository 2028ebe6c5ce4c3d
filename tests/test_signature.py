"""Pins the node counts, so that no change to the search goes unnoticed."""

import pytest

from benchmarks.sets import SETS
from solver.engine import COMPILED

SIGNATURE = [460695, 293527, 811093, 377973, 709038]


@pytest.mark.skipif(not COMPILED, reason="the kernel is not compiled")
def test_the_search_enters_the_pinned_numbers_of_nodes():
    assert [deal_set.signature() for deal_set in SETS] == SIGNATURE, (
        "If you meant to change the search, update SIGNATURE and docs/figures.md"
    )
