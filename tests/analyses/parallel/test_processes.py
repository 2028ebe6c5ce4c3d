"""The worker processes that batches, surveys and puzzles share."""

import os
import signal
import threading
from contextlib import closing
from itertools import count, islice

import pytest

from analyses.parallel.pace import Pace
from analyses.parallel.processes import Workers


def never():
    return False


def square(number, monitor):
    return number * number


def hang_after_the_first(number, monitor):
    if number:
        threading.Event().wait()


def die(number, monitor):
    os.kill(os.getpid(), signal.SIGKILL)


@pytest.mark.filterwarnings("error")  # an exception in the pool's thread is a warning here
def test_results_come_in_order_and_giving_up_prints_nothing(capfd):
    with closing(Workers(2)) as workers:
        assert list(workers.results(square, iter(range(3)), never)) == [0, 1, 4]
        assert list(islice(workers.results(square, count(), never), 99)) == [n * n for n in range(99)]
    assert capfd.readouterr() == ("", "")


def test_a_task_that_ignores_its_monitor_cannot_hold_up_a_stop(capfd):
    results = []
    with closing(Workers(2)) as workers:
        for result in workers.results(hang_after_the_first, count(), lambda: bool(results)):
            results.append(result)
    assert results == [None]
    assert "Traceback" not in capfd.readouterr().err


def test_a_killed_worker_is_explained():
    with pytest.raises(ValueError, match="a worker was killed"), closing(Workers(2)) as workers:
        list(workers.results(die, count(), never))


def test_tasks_grow_to_the_pace_and_cover_every_item():
    pace, tasks = Pace(seconds=1, largest=20), []
    for task in pace.cut(range(50)):
        tasks.append(task)
        pace.note(len(task), seconds=0.01)
    assert tasks == [range(1), range(1, 9), range(9, 29), range(29, 49), range(49, 50)]
