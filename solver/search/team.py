"""Threads that search one question. Each could answer alone, and the first to do so ends the search."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import NamedTuple

from solver.position import Position
from solver.search.kernel_choice import Kernel


class Question(NamedTuple):
    """As `Kernel.decide` takes it."""

    position: Position
    hero: int
    goal: int
    level: int
    wants_move: bool


def decide_together(
    kernels: Sequence[Kernel], question: Question, allowance: int, watcher: Callable[[], bool]
) -> tuple[bool | None, Kernel]:
    """The answer and the kernel that found it.

    The first runs on the calling thread, where Ctrl-C arrives, and it alone calls the watcher.
    """
    lead, *partners = kernels
    is_over = Event()

    def search(kernel: Kernel, must_stop: Callable[[], bool]) -> bool | None:
        try:
            return kernel.decide(*question, kernel.nodes + allowance, must_stop)
        finally:
            is_over.set()  # for a kernel that has yet to start
            for other in kernels:
                other.interrupt()

    threads = ThreadPoolExecutor(len(partners))
    try:
        lead.open_exchange(question.position, partners)
        others = [threads.submit(search, partner, is_over.is_set) for partner in partners]
        verdicts = [search(lead, lambda: is_over.is_set() or watcher())]
    finally:
        is_over.set()
        threads.shutdown()
        for kernel in kernels:
            kernel.close_exchange()
    verdicts += [other.result() for other in others]
    answers = (found for found in zip(verdicts, kernels, strict=True) if found[0] is not None)
    return next(answers, (None, lead))
