"""The ordered map, on threads."""

import threading
from contextlib import closing
from itertools import count, islice

import pytest

from analyses.parallel.ordered import Pool
from tests.support.surveys import wait_until

pytestmark = pytest.mark.filterwarnings("error")


def test_results_and_errors_keep_the_order_of_the_tasks():
    last_began = threading.Event()

    def work(number):
        if number == 3:
            last_began.set()
        assert number or last_began.wait(60)
        return 6 // (2 - number)

    results = Pool(2).map(work, range(4))
    assert list(islice(results, 2)) == [3, 6]
    with pytest.raises(ZeroDivisionError):
        next(results)


def test_a_slow_reader_holds_the_tasks_back():
    pool, tasks = Pool(2), count()
    room, done = pool.lead * pool.jobs, []
    with closing(pool.map(lambda number: done.append(number) or number, tasks)) as results:
        assert next(results) == 0
        wait_until(lambda: len(done) >= room)
        assert list(islice(results, 3 * room)) == list(range(1, 3 * room + 1))
    assert next(tasks) <= 4 * room + 3


def test_a_stop_dismisses_the_tasks_in_hand_and_waits_for_them():
    pool, began, ended = Pool(2), [], []

    def work(number):
        began.append(number)
        ended.append(pool.dismissed.wait(60))

    assert list(pool.map(work, count(), lambda: bool(began))) == []
    assert ended == [True] * len(began) != []
