"""With one job, nothing starts a thread or a process, or loads joblib. A browser has neither."""

import multiprocessing.util
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import red7
from analyses.parallel import scheduling, threads
from solver.search import searcher
from solver.search.budget import worker_count
from solver.search.prover import COMPILED
from tests.support.cli import run

OPEN = "R7O3G2Y1/B4 | Y6I5V1B2/G5"
HIDDEN = "R7O3G2/B4 | ???/G5"
RECORD = Path(__file__).parents[2] / "samples" / "record-1.txt"
ON_THREADS = {
    "open solve": lambda jobs: red7.solve("R7O3G2Y1I4/B4 | Y6I5V1B2O2/G5 | R1R2G7B6V3/V5", jobs=jobs),
    "hidden solve": lambda jobs: red7.solve(HIDDEN, nodes=100_000, jobs=jobs),
    "sampled solve": lambda jobs: red7.solve(f"{OPEN} mode=advanced", samples=20, nodes=20_000, jobs=jobs),
    "doomed": lambda jobs: red7.doomed(HIDDEN, nodes=100_000, jobs=jobs),
    "review": lambda jobs: red7.review(RECORD, nodes=20_000, jobs=jobs),
}
OTHERS = {
    "advise": lambda jobs: red7.advise("R7V2/B4 | ?????/G5", effort="deep", time=600, jobs=jobs),
    "puzzle": lambda jobs: red7.puzzle(2, 1, jobs=jobs),
    "survey": lambda jobs: red7.survey(deals=5, hand=3, jobs=jobs),
    "arena": lambda jobs: red7.arena(["engine", "greedy"], deals=2, hand=3, jobs=jobs),
    "deal": lambda jobs: red7.deal(seed=1, hand=4, fair=True, band=40, jobs=jobs),
}
WITHOUT_JOBS = {
    "play": lambda _: red7.play(OPEN, seat=1, seed=1).play("R7").hint(),
    "tree": lambda _: red7.tree(OPEN, depth=2),
}


class RefusedError(BaseException):
    pass


@pytest.fixture(autouse=True)
def browser(monkeypatch):
    """Any work is worth spreading, and every means of spreading it is refused."""

    def refuse(*_, **__):
        raise RefusedError

    class NoJoblib:
        def __getattr__(self, name):
            return None if name.startswith("__") else refuse()

    monkeypatch.setattr(scheduling, "TRIAL_SECONDS", 0)
    monkeypatch.setattr(threads, "_LOADING_SECONDS", 0)
    monkeypatch.setattr(searcher, "NODES_ALONE", 3)
    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.setattr(subprocess.Popen, "__init__", refuse)
    monkeypatch.setattr(multiprocessing.util, "spawnv_passfds", refuse)
    monkeypatch.setattr(os, "fork", refuse, raising=False)
    monkeypatch.setitem(sys.modules, "joblib", NoJoblib())
    worker_count.cache_clear()


@pytest.mark.parametrize("name", ON_THREADS | OTHERS | WITHOUT_JOBS)
def test_one_job_stays_on_the_callers_thread(name):
    assert (ON_THREADS | OTHERS | WITHOUT_JOBS)[name](1) is not None


@pytest.mark.parametrize("name", (ON_THREADS if COMPILED else {}) | OTHERS)
def test_two_jobs_would_be_noticed(name):
    with pytest.raises(RefusedError):
        (ON_THREADS | OTHERS)[name](2)


def test_a_batch_with_one_job_stays_on_the_callers_thread():
    done = run("solve", "--file", "-", "--json", "--nodes", 20_000, "--jobs", 1, stdin=f"{OPEN}\n{HIDDEN}\n")
    assert len(done.stdout.splitlines()) == 2
