"""A process that answers with a line, and that is never waited for without a limit."""

import atexit
import os
import signal
import sys
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from queue import Empty, SimpleQueue
from subprocess import PIPE, Popen, TimeoutExpired
from threading import Event, Thread
from weakref import WeakSet, finalize

_POLL_SECONDS = 0.05
_PARTING_SECONDS = 0.5  # between the end of its input and being killed
_LONGEST_LINE = 1 << 14


class NoAnswer(Exception):
    """The process has been ended. The text says why, as what it did."""


class Child:
    """It leads a process group, so Ctrl-C passes it by, and its own children end with it."""

    def __init__(self, command: str | list[str], environment: Mapping[str, str]) -> None:
        self._process = Popen(
            command, stdin=PIPE, stdout=PIPE, shell=isinstance(command, str),
            env={**os.environ, **environment}, start_new_session=True,
        )  # fmt: skip
        self._questions: SimpleQueue[bytes | None] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        pipes = self._process, self._questions, self._answers
        Thread(target=_exchange, args=pipes, daemon=True).start()
        self._end = finalize(self, _end, self._process, self._questions)  # also when it is dropped
        self._end.atexit = False
        _LIVE.add(self)

    def ask(self, question: bytes, seconds: float, stop: Event) -> bytes:
        """Only the waits count towards the limit, so a run that was suspended blames no bot."""
        self._questions.put(question)
        left = seconds
        while left > 0:
            with suppress(Empty):
                if line := self._answers.get(timeout=min(left, _POLL_SECONDS)):
                    return line
                self._end()
                status = self._process.returncode
                raise NoAnswer(f"died of signal {-status}" if status < 0 else f"exited with status {status}")
            left -= _POLL_SECONDS
            if stop.is_set():
                break
            if self._process.poll() is not None:
                _kill(self._process)  # a child of its own may hold the pipe open
        _kill(self._process)
        raise NoAnswer("was still thinking" if left > 0 else f"gave no answer within {seconds:g} s")


def end_together(children: Iterable[Child]) -> None:
    """So that they share one wait."""
    # `detach` also says whether it is still to be ended.
    children, deadline = (
        [each for each in children if each._end.detach()],
        time.monotonic() + _PARTING_SECONDS,
    )
    for child in children:
        child._questions.put(None)
    for child in children:
        _end(child._process, child._questions, deadline - time.monotonic())


_LIVE: WeakSet[Child] = WeakSet()
atexit.register(end_together, _LIVE)


def _exchange(
    process: Popen[bytes], questions: SimpleQueue[bytes | None], answers: SimpleQueue[bytes]
) -> None:
    """On a thread, since a write blocks too if the process does not read."""
    assert process.stdin and process.stdout
    with suppress(OSError), process.stdout, process.stdin:
        for question in iter(questions.get, None):
            with suppress(OSError):  # it has gone, perhaps after a last line
                process.stdin.write(question)
                process.stdin.flush()
            answers.put(process.stdout.readline(_LONGEST_LINE))


def _end(
    process: Popen[bytes], questions: SimpleQueue[bytes | None], patience: float = _PARTING_SECONDS
) -> None:
    questions.put(None)
    try:
        with suppress(TimeoutExpired):
            process.wait(patience)
    finally:
        _kill(process)
        process.wait()


def _kill(process: Popen[bytes]) -> None:
    with suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
