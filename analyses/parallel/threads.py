"""Runs many small searches on several threads, within one prover's budget."""

import sys
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain, takewhile
from threading import get_ident
from typing import TypeVar

from analyses.parallel.ordered import Pool
from solver.search.budget import Monitor, worker_count
from solver.search.prover import COMPILED, Prover
from solver.search.searcher import NO_NODE_LIMIT

Task = TypeVar("Task")
Answer = TypeVar("Answer")
_MEMOS_ON_NODES = 8  # with a node limit, a memo's size must not depend on `jobs`, or answers could
_LOADING_SECONDS = 0.2  # of joblib


def thread_count(prover: Prover, jobs: int | None) -> int:
    """How many threads would share the work now. Brief work is not worth loading joblib for."""
    pays = "joblib" in sys.modules or min(prover.elapsed, prover.seconds_left) > _LOADING_SECONDS
    return worker_count(jobs) if COMPILED and pays else 1


def run_in_order(
    prover: Prover,
    jobs: int | None,
    work: Callable[[Prover, Task], Answer],
    tasks: Iterable[Task],
    nodes_each: int = NO_NODE_LIMIT,
) -> Iterator[Answer]:
    """The answers to a prefix of the tasks: as many as `prover` has the budget for.

    Each task gets an empty memo and at most `nodes_each` nodes. One that ran ahead and overdrew the
    node limit is run again within it, so the answers do not depend on `jobs`. `work` must return
    what it has when its prover's budget ends.
    """
    prover.release_memo()
    pool, memos = Pool(1), 1 if prover.budget.nodes is None else _MEMOS_ON_NODES

    def new_worker() -> Prover:
        memory_mb = prover.budget.memory_mb / max(memos, pool.jobs)
        alone = Monitor(lambda _: prover.report(), prover.monitor.stop)
        monitor = alone if pool.jobs == 1 else Monitor(stop=pool.dismissed)
        return type(prover)(replace(prover.budget, seconds=None, memory_mb=memory_mb), monitor)

    def run(task: Task) -> tuple[Task, int, Answer, int]:
        worker, limit = workers[get_ident()], min(prover.nodes_left, nodes_each)
        worker.restart(replace(worker.budget, nodes=limit))
        worker.deadline = prover.deadline
        return task, limit, work(worker, task), worker.nodes

    def watch() -> bool:
        prover.report()
        if prover.must_stop():
            pool.dismiss()
        return not prover.nodes_left  # past the time, the tasks in hand still give what they have

    def attempts(left: Iterator[Task]) -> Generator[tuple[Task, int, Answer, int], None, None]:
        for task in left:
            if (threads := thread_count(prover, jobs)) == 1:
                yield run(task)
            else:
                workers[get_ident()].release_memo()  # kept for the tasks that are run again
                pool.jobs = threads if memos == 1 else min(threads, memos - 1)
                yield from pool.map(run, chain([task], left), watch)
                return

    workers = defaultdict[int, Prover](new_worker)
    with closing(attempts(takewhile(lambda _: not prover.is_spent, tasks))) as results:
        for task, limit, answer, nodes in results:
            left = prover.nodes_left
            if limit != min(left, nodes_each) and (nodes > left or nodes_each < NO_NODE_LIMIT):
                *_, answer, nodes = run(task)
            prover.charge(nodes)
            yield answer
