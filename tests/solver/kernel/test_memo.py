"""The memo's key spaces, and that its words are its own."""

import re

import pytest

from solver.kernel.core import memo as memo_module
from solver.kernel.core.memo import KEY_HEADER, KEY_HEADER_BITS, Memo
from solver.kernel_build import KERNEL_DIRECTORY

SPACES = [space for name, space in vars(memo_module).items() if name.endswith("_KEYS")]


def test_each_search_has_its_own_key_space_and_all_fit_above_the_header():
    assert len(set(SPACES)) == len(SPACES) >= 4
    assert max(SPACES) << KEY_HEADER_BITS < 1 << 64


@pytest.mark.parametrize("header", [0, KEY_HEADER, 1 << 63, (1 << 64) - 1])
def test_no_header_reaches_another_key_space(header):
    memo = Memo(1 << 16)
    for space in SPACES:
        memo.start_key(space, header)
        assert not memo.find(1)
        memo.write(memo.obtain(1, 1), 100 + space)
    for space in SPACES:
        memo.start_key(space, header)
        assert memo.read(memo.find(1)) == 100 + space


def test_only_the_memo_touches_its_words():
    """Compiled, the kernel is one module, in which nothing is private."""
    for path in KERNEL_DIRECTORY.rglob("*.py"):
        assert not re.search(r"memo\._", path.read_text()), path
