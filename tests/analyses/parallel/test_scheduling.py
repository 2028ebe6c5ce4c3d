"""Where work runs."""

import os

import pytest

from analyses.parallel import scheduling
from analyses.parallel.pace import Pace
from analyses.parallel.scheduling import Scheduler
from tests.support.surveys import wait_until


def stamped(numbers, monitor):
    return [(number, os.getpid()) for number in numbers]


def stalls_at_three_in(parent):
    def work(numbers, monitor):
        if 3 in numbers and os.getpid() == parent:
            wait_until(monitor.stop.is_set)
        return stamped(numbers, monitor)

    return work


def run(jobs, work):
    with Scheduler(jobs, Pace(1, largest=1)) as scheduler:
        results = [pair for result in scheduler.results(work, range(6), lambda: False) for pair in result]
    assert [number for number, _ in results] == list(range(6))
    return [process == os.getpid() for _, process in results]


@pytest.mark.parametrize(("jobs", "trial"), [(1, 0), (2, 600)])
def test_one_job_or_little_work_starts_no_worker(monkeypatch, jobs, trial):
    monkeypatch.setattr(scheduling, "TRIAL_SECONDS", trial)
    assert run(jobs, stamped) == [True] * 6


def test_a_task_that_outlasts_the_trial_is_done_again_by_a_worker():
    assert run(2, stalls_at_three_in(os.getpid()))[3:] == [False] * 3


def test_a_scheduler_works_on_after_results_were_left_unread(monkeypatch):
    monkeypatch.setattr(scheduling, "TRIAL_SECONDS", 0)
    with Scheduler(2, Pace(1, largest=1)) as scheduler:
        assert next(scheduler.results(lambda task, _: task[0], range(10**6), bool)) == 0
        assert list(scheduler.results(lambda task, _: task[0], range(5), bool)) == [0, 1, 2, 3, 4]
