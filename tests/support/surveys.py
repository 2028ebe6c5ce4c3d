"""Surveys running in the background, for tests that interrupt them."""

import os
import signal
import subprocess
import time
from contextlib import contextmanager, suppress

from tests.support.cli import COMMAND, environment


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)


def stored_deals(path):
    return max(0, path.read_bytes().count(b"\n") - 1) if path.exists() else 0


@contextmanager
def running_survey(out, *flags):
    """The process, in a group of its own, once it has stored some deals."""
    command = [*COMMAND, "survey", "--json", "--out", str(out), *map(str, flags)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment(), start_new_session=True, **pipes) as process:
        try:
            wait_until(lambda: stored_deals(out) >= 50 or process.poll() is not None)
            assert process.poll() is None, process.stderr.read()
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
