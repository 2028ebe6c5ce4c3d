"""Runs `red7-solve` as a user does: in this process, unless the process is what a test is about."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack, chdir
from tempfile import TemporaryFile
from unittest.mock import patch

from red7.commands import app

COMMAND = [sys.executable, "-m", "red7"]
_DISPLAY_SETTINGS = ("NO_COLOR", "FORCE_COLOR", "COLUMNS", "PYTHONIOENCODING", "PYTHONUNBUFFERED")


def environment(**settings):
    """This process's environment, without what would change the look of the output."""
    return {name: value for name, value in os.environ.items() if name not in _DISPLAY_SETTINGS} | settings


def run(*arguments, stdin="", env=None, cwd=None, status=0):
    """The finished command, with `stdout` and `stderr` as text. `status=None` accepts any exit status."""
    arguments, code = list(map(str, arguments)), 0
    with ExitStack() as stack:
        # Real files, since the command asks its streams for their descriptors.
        streams = {
            name: stack.enter_context(TemporaryFile("w+", encoding="utf-8"))
            for name in ("stdin", "stdout", "stderr")
        }
        streams["stdin"].write(stdin)
        streams["stdin"].seek(0)
        settings = patch.dict(os.environ, environment(**(env or {})), clear=True)
        with patch.multiple(sys, **streams), settings, chdir(cwd or "."):
            try:
                app.run(arguments)
            except SystemExit as end:
                code = end.code or 0
        printed = [_whole(streams[name]) for name in ("stdout", "stderr")]
    return _checked(subprocess.CompletedProcess(arguments, code, *printed), status)


def run_process(*arguments, stdin="", env=None, cwd=None, status=0):
    """As `run`, in a process of its own."""
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=environment(**(env or {})),
        cwd=cwd,
        timeout=300,
    )
    return _checked(done, status)


def _whole(stream):
    stream.seek(0)
    return stream.read()


def _checked(done, status):
    assert "Traceback" not in done.stderr, done.stderr
    assert status in (None, done.returncode), f"exit status {done.returncode}\n{done.stderr}"
    return done


def run_json(*arguments, **settings):
    """The objects that the command prints with `--json`."""
    return [json.loads(line) for line in run(*arguments, "--json", **settings).stdout.splitlines()]


def help_examples(*command):
    """The shell lines that a command's `--help` offers."""
    lines = (line.strip() for line in run(*command, "--help").stdout.splitlines())
    return [line for line in lines if line.startswith("red7-solve ")]
