"""Runs many small searches on several threads, within one prover's budget."""

import math
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain, takewhile
from queue import SimpleQueue
from typing import TypeVar

from analyses.parallel.ordered import Pool
from solver.search.budget import Monitor, worker_count
from solver.search.prover import COMPILED, Prover
from solver.search.searcher import NO_NODE_LIMIT

Task = TypeVar("Task")
Answer = TypeVar("Answer")

# With a node limit the size of a memo must not depend on how many there are, or answers could.
_MEMOS_ON_NODES = 8
_TRIAL_SECONDS = 0.2  # about what loading joblib costs


def thread_count(prover: Prover, jobs: int | None) -> int:
    """How many threads would share the work now."""
    return worker_count(jobs) if COMPILED and not _seconds_alone(prover) else 1


def _seconds_alone(prover: Prover) -> float:
    if "joblib" in sys.modules:
        return 0
    is_brief = (prover.budget.seconds or math.inf) <= 2 * _TRIAL_SECONDS
    return math.inf if is_brief else max(0, _TRIAL_SECONDS - prover.elapsed)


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
    memos = 1 if prover.budget.nodes is None else _MEMOS_ON_NODES
    pool = Pool(1)
    idle: SimpleQueue[Prover] = SimpleQueue()

    def new_worker(monitor: Monitor) -> Prover:
        memory_mb = prover.budget.memory_mb / max(memos, pool.jobs)
        return type(prover)(replace(prover.budget, seconds=None, memory_mb=memory_mb), monitor)

    def run(worker: Prover, task: Task, seconds: float = math.inf) -> tuple[Answer, int]:
        worker.restart(replace(worker.budget, nodes=min(prover.nodes_left, nodes_each)))
        worker.deadline = min(prover.deadline, worker.started + seconds)
        return work(worker, task), worker.nodes

    def run_ahead(task: Task) -> tuple[Task, int | None, Answer, int]:
        worker = idle.get()
        try:
            answer, nodes = run(worker, task)
            return task, worker.budget.nodes, answer, nodes
        finally:
            idle.put(worker)

    def watch() -> bool:
        prover.report()
        if prover.must_stop():
            pool.dismiss()
        return not prover.nodes_left  # past the time, the tasks in hand still give what they have

    own = new_worker(Monitor(lambda _: prover.report(), prover.monitor.stop))
    tasks = takewhile(lambda _: not prover.is_spent, tasks)
    for task in tasks:
        seconds = _seconds_alone(prover) if COMPILED and jobs != 1 else math.inf
        if seconds == 0 and worker_count(jobs) == 1:
            seconds = math.inf
        if seconds:
            answer, nodes = run(own, task, seconds)
        if not seconds or (own.elapsed >= seconds and not prover.is_spent):
            break
        prover.charge(nodes)
        yield answer
    else:
        return
    own.release_memo()
    pool.jobs = worker_count(jobs) if memos == 1 else min(worker_count(jobs), memos - 1)
    for _ in range(pool.jobs):
        idle.put(new_worker(Monitor(stop=pool.dismissed)))
    with closing(pool.map(run_ahead, chain([task], tasks), watch)) as results:
        for task, limit, answer, nodes in results:
            left = prover.nodes_left
            if limit != min(left, nodes_each) and (nodes > left or nodes_each < NO_NODE_LIMIT):
                answer, nodes = run(own, task)
            prover.charge(nodes)
            yield answer
