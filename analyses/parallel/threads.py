"""Runs many small searches on several threads, within one prover's budget."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from queue import SimpleQueue
from threading import Event
from typing import TypeVar

from solver.search.budget import Monitor
from solver.search.prover import COMPILED, Prover
from solver.search.searcher import NO_NODE_LIMIT

Task = TypeVar("Task")
Answer = TypeVar("Answer")

# With a node limit the threads' memos must not depend on how many there are, or answers could.
_MOST_THREADS_ON_NODES = 8


def run_in_order(
    prover: Prover,
    jobs: int,
    work: Callable[[Prover, Task], Answer],
    tasks: Iterable[Task],
    nodes_each: int = NO_NODE_LIMIT,
) -> Iterator[Answer]:
    """The answers to a prefix of the tasks: as many as `prover` has the budget for.

    Each task gets an empty memo and at most `nodes_each` nodes. One that ran ahead and overdrew the
    node limit is run again within it, so the answers do not depend on `jobs`. `work` must return
    what it has when its prover's budget ends.
    """
    threads = max(1, min(jobs, os.cpu_count() or 1)) if COMPILED else 1
    sharers = threads
    if prover.budget.nodes is not None:
        sharers = _MOST_THREADS_ON_NODES
        threads = min(threads, sharers)
    prover.release_memo()
    budget = replace(prover.budget, seconds=None, memory_mb=prover.budget.memory_mb / sharers)
    dismissed = Event()
    idle: SimpleQueue[Prover] = SimpleQueue()
    for _ in range(threads):
        idle.put(type(prover)(budget, Monitor(stop=dismissed)))

    def run(task: Task, nodes: int) -> tuple[Answer, int]:
        worker = idle.get()
        try:
            worker.restart(replace(budget, nodes=min(nodes, nodes_each)))
            worker.deadline = prover.deadline
            return work(worker, task), worker.nodes
        finally:
            idle.put(worker)

    def wait_for(future: Future[tuple[Answer, int]]) -> tuple[Answer, int]:
        while True:
            if prover.must_stop():
                dismissed.set()
            with suppress(TimeoutError):
                return future.result(timeout=0.05)
            prover.report()

    waiting = iter(tasks)
    running: deque[tuple[Task, Future[tuple[Answer, int]]]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        try:
            while prover.nodes_left:
                # Well ahead, so that one slow task does not leave the other threads idle.
                while len(running) < 4 * threads - 3 and not prover.is_spent:
                    if (task := next(waiting, None)) is None:
                        break
                    running.append((task, pool.submit(run, task, prover.nodes_left)))
                if not running:
                    break
                task, future = running.popleft()
                answer, nodes = wait_for(future)
                if nodes > prover.nodes_left or NO_NODE_LIMIT > nodes_each > prover.nodes_left:
                    answer, nodes = wait_for(pool.submit(run, task, prover.nodes_left))
                prover.charge(nodes)
                yield answer
        finally:
            dismissed.set()
