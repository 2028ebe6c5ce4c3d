"""Answering the lines of a file in order, a block at a time, here or in worker processes."""

import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from threading import Timer
from typing import Any

from analyses.parallel.pace import Pace
from red7.commands.question import Question, Reply
from red7.formats.text import Line, Source, line_blocks
from red7.terminal.progress import exit_if_stopped, interruptible
from solver.search.budget import Monitor
from solver.search.engine import Engine

_TRIAL_SECONDS = 0.3  # about what starting the workers costs
_TASK_SECONDS = 0.03
_MOST_LINES_A_TASK = 128


def replies(question: Question[Any], source: Source, monitor: Monitor) -> Generator[Reply, None, None]:
    """Raises KeyboardInterrupt on Ctrl-C, after any answer that was cut short in this process."""
    blocks = _blocks(source, monitor)
    quiet = Monitor(stop=monitor.stop)  # the bar counts positions, not each one's progress
    if question.request.jobs == 1:
        engine = Engine(question.request.budget, quiet)
        for block in blocks:
            for line in block:
                yield question.reply_to(line, quiet, engine)
                exit_if_stopped(monitor)
        return
    trial_seconds, workers, pace = _TRIAL_SECONDS, None, Pace(_TASK_SECONDS, _MOST_LINES_A_TASK)
    with ExitStack() as stack:
        for block in blocks:
            if len(block) == 1 and workers is None:  # a dialogue on stdin: this position gets every core
                yield question.reply_to(block[0], quiet, Engine(question.request.budget, quiet))
                continue
            began, done = time.monotonic(), 0
            if trial_seconds > 0:
                for reply in _for_a_while(question, block, trial_seconds):
                    done += 1
                    yield reply
                    exit_if_stopped(monitor)
                trial_seconds -= time.monotonic() - began
            if done < len(block):
                exit_if_stopped(monitor)
                from analyses.parallel.processes import Workers  # joblib is slow to load

                workers = workers or stack.enter_context(Workers(question.request.jobs))
                work = partial(_work, _for_one_of(workers.count, question))
                for answered, seconds in workers.in_order(work, pace.cut(block[done:]), monitor.stop.is_set):
                    pace.note(len(answered), seconds)
                    yield from answered
    exit_if_stopped(monitor)


def _blocks(source: Source, monitor: Monitor) -> Iterator[list[Line]]:
    blocks = line_blocks(source)
    while True:
        with interruptible(monitor):
            block = next(blocks, None)
        if block is None:
            return
        yield block


def _for_a_while(question: Question[Any], block: list[Line], seconds: float) -> Iterator[Reply]:
    """The replies that take less time than starting workers would. One that is cut short is dropped."""
    alone = replace(question, request=replace(question.request, jobs=1))
    trial = Monitor()
    engine = Engine(question.request.budget, trial)
    timer = Timer(seconds, trial.stop.set)
    timer.start()
    try:
        for line in block:
            reply = alone.reply_to(line, trial, engine)
            if trial.stop.is_set():
                return
            yield reply
    finally:
        timer.cancel()


def _for_one_of(workers: int, question: Question[Any]) -> Question[Any]:
    """The workers share the memory, unless a smaller memo could change what a node limit allows."""
    budget = question.request.budget
    if budget.nodes is None:
        budget = replace(budget, memory_mb=budget.memory_mb / workers)
    return replace(question, request=replace(question.request, jobs=1, budget=budget))


def _work(question: Question[Any], lines: Sequence[Line], monitor: Monitor) -> tuple[list[Reply], float]:
    began, engine = time.perf_counter(), Engine(question.request.budget, monitor)
    answered = [question.reply_to(line, monitor, engine) for line in lines if not monitor.stop.is_set()]
    return answered, time.perf_counter() - began
