"""The memo's key spaces, and that its words are its own."""

import re
from unittest.mock import Mock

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


def test_growing_keeps_every_record():
    memo = Memo(1 << 24)  # a sixteenth of it is reserved at first
    for number in range(300):
        assert memo.make_room(1000)
        memo.start_key(0, number)
        memo.write(memo.obtain(1, 1), number + 1)
        memo.allocate(1000)
    for number in range(300):
        memo.start_key(0, number)
        assert memo.read(memo.find(1)) == number + 1
    assert (memo.restarts, memo.reserved) == (0, 1 << 21)
    memo.reserve()
    assert memo.reserved == 1 << 17


def test_a_divided_memo_keeps_its_records_only_if_they_fit():
    memo = Memo(1 << 24)
    memo.start_key(0, 1)
    memo.obtain(1, 1)
    memo.divide(2)
    assert memo.find(1) and memo.capacity == 1 << 20
    assert memo.make_room(1 << 19)
    memo.divide(2)
    assert not memo.find(1) and memo.reserved <= memo.capacity == 1 << 19


def test_a_list_only_shrinks_and_never_replaces_a_result():
    memo = Memo(1 << 16)
    memo.start_key(0, 1)
    place = memo.obtain_list(1, 5)
    assert place and [memo.obtain_list(1, count) for count in (6, 5, 3, 4)] == [0, place, place, 0]
    assert memo.read(place) == 3
    memo.write(memo.find(1), 1 << 62)
    assert not memo.obtain_list(1, 1) and memo.read(memo.find(1)) == 1 << 62


def test_a_memo_that_the_system_refuses_to_grow_forgets_instead(monkeypatch):
    memo = Memo(1 << 24)
    monkeypatch.setattr("mmap.mmap", Mock(side_effect=OSError))
    for _ in range(300):
        assert memo.make_room(1000)
        memo.allocate(1000)
    assert memo.restarts == 2
