"""The worker processes of a batch."""

import os
import signal
import threading
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from dataclasses import replace
from functools import cache
from typing import Any

from joblib import Parallel, delayed

from red7.commands.question import Question, Reply
from red7.cores import usable_cores
from red7.terminal.progress import interruptible
from red7.text_files import Line
from solver.budget import Budget, Monitor
from solver.engine import Engine
from solver.errors import Red7Error

_TASK_SECONDS = 0.03  # long enough to hide the cost of sending a task
_MOST_LINES_A_TASK = 128
_MONITOR = Monitor()


class Workers:
    def __init__(self, question: Question[Any], monitor: Monitor) -> None:
        request = question.request
        self._jobs = min(request.jobs, 2 * usable_cores())  # more would only cost memory
        self._question = replace(
            question, request=replace(request, jobs=1, budget=_share_of(request.budget, self._jobs))
        )
        self._monitor = monitor
        self._lines_a_task = 1
        self._started = False

    def replies(self, lines: list[Line]) -> Iterator[Reply]:
        """In order. Only one block is in hand at a time, so a slow reader cannot fill the memory."""
        results = self._submit(lines)
        try:
            while True:
                with interruptible(self._monitor):
                    result = next(results, None)
                if result is None:
                    return
                replies, seconds = result
                fitting = int(_TASK_SECONDS * len(replies) / max(seconds, 1e-6))
                self._lines_a_task = max(1, min(fitting, 2 * len(replies), _MOST_LINES_A_TASK))
                yield from replies
        except BrokenExecutor as error:
            raise Red7Error(
                "a worker process was killed: if memory ran out, lower --jobs or --memory"
            ) from error
        finally:
            with warnings.catch_warnings(action="ignore"):  # joblib warns of the tasks that this cancels
                results.close()

    def _submit(self, lines: list[Line]) -> Any:
        parallel = Parallel(self._jobs, return_as="generator", batch_size=1, max_nbytes=None)
        if self._started:
            return parallel(self._tasks(lines))
        self._started = True
        # A terminal sends Ctrl-C to the workers too. They inherit this, and are ended from here.
        previous = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            return parallel(self._tasks(lines))
        finally:
            signal.signal(signal.SIGINT, previous)

    def _tasks(self, lines: list[Line]) -> Iterator[Any]:
        at = 0
        while at < len(lines):
            task = lines[at : at + self._lines_a_task]
            at += len(task)
            yield delayed(_work)(self._question, task, os.getpid())


def _share_of(budget: Budget, jobs: int) -> Budget:
    """The workers share the memory, unless a smaller memo could change what a node limit allows."""
    return budget if budget.nodes is not None else replace(budget, memory_mb=budget.memory_mb / jobs)


def _work(question: Question[Any], lines: list[Line], parent: int) -> tuple[list[Reply], float]:
    engine = _engine(question.request.budget, parent)
    began = time.perf_counter()
    return [question.reply_to(line, _MONITOR, engine) for line in lines], time.perf_counter() - began


@cache
def _engine(budget: Budget, parent: int) -> Engine:
    """A worker's one engine."""
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    return Engine(budget, _MONITOR)


def _end_with(parent: int) -> None:
    """Keep a killed batch from leaving a search running."""
    while os.name == "nt" or os.getppid() == parent:  # on Windows the parent may be a launcher
        time.sleep(0.2)
    os._exit(1)
