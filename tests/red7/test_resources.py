"""A call takes the memory that its work needs, and gives it back when it ends."""

import gc
import subprocess
import sys

import pytest

import red7
from solver.search.searcher import Searcher
from tests.support.positions import FIRST

CALLS = {
    "solve": lambda: red7.solve(FIRST),
    "draws": lambda: red7.solve(f"{FIRST} mode=advanced", nodes=2000),
    "hidden": lambda: red7.solve("R7O3/B4 | ?/G5 mode=advanced", nodes=2000),
    "doomed": lambda: red7.doomed(FIRST),
    "advise": lambda: red7.advise(FIRST),
    "tree": lambda: red7.tree(FIRST),
    "review": lambda: red7.review(f"{FIRST}\n:G2 Y6", open=True, nodes=500),
}
LOOP = """
import gc, resource, red7
from solver.search.prover import Prover
resource.setrlimit(resource.RLIMIT_AS, (5_000_000 * 1024,) * 2)
gc.disable()
idle = [Prover() for _ in range(40)]
for deal in red7.deal(count=200, seed=1, hand=3):
    assert red7.solve(deal).exact
bytes(1 << 31)
"""


def searchers():
    return sum(isinstance(each, Searcher) for each in gc.get_objects())


@pytest.mark.parametrize("name", CALLS)
def test_no_memo_waits_for_the_cyclic_collector(name):
    CALLS[name]()  # a thread may keep a small one
    gc.disable()
    try:
        before = searchers()
        CALLS[name]()
        assert searchers() <= before
    finally:
        gc.enable()


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the address space")
def test_a_loop_of_solves_leaves_the_address_space_free():
    subprocess.run([sys.executable, "-c", LOOP], check=True, timeout=120)
