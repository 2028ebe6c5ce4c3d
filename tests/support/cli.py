"""Runs `red7-solve` as a user does, in a process of its own."""

import json
import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "red7"]
_DISPLAY_SETTINGS = ("NO_COLOR", "FORCE_COLOR", "COLUMNS", "PYTHONIOENCODING", "PYTHONUNBUFFERED")


def environment(**settings):
    """This process's environment, without what would change the look of the output."""
    return {name: value for name, value in os.environ.items() if name not in _DISPLAY_SETTINGS} | settings


def run(*arguments, stdin="", env=None, cwd=None, status=0):
    """The finished process, with `stdout` and `stderr` as text. `status=None` accepts any exit status."""
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=environment(**(env or {})),
        cwd=cwd,
        timeout=300,
    )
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
