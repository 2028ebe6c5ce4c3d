"""Clocks, memory gauges and the tally of targets that the benchmarks share."""

import argparse
import compileall
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from solver.game.variant import MODES
from solver.search.prover import COMPILED

ROOT = Path(__file__).parents[1]
ROUNDS = 5
_MAXRSS_PER_MB = 2**20 if sys.platform == "darwin" else 2**10


class Targets:
    """Prints each figure beside its target, and remembers the misses."""

    def __init__(self) -> None:
        self.missed: list[str] = []

    def at_most(self, name: str, figure: float, target: float, style: str = ",.2f") -> None:
        self._report(name, f"{figure:{style}}", f"at most {target:{style}}", figure <= target)

    def at_least(self, name: str, figure: float, target: float, style: str = ",.2f") -> None:
        self._report(name, f"{figure:{style}}", f"at least {target:{style}}", figure >= target)

    def finish(self) -> None:
        if self.missed:
            sys.exit("Missed: " + "; ".join(self.missed))

    def _report(self, name: str, figure: str, target: str, is_met: bool) -> None:
        print(f"  {name}: {figure} (target: {target})  {'met' if is_met else 'MISSED'}", flush=True)
        if not is_met:
            self.missed.append(name)


def parser_for(description: str | None) -> argparse.ArgumentParser:
    if not COMPILED:
        sys.exit("The kernel is not compiled. Run `pip install -e .` with a C compiler.")
    return argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)


def add_mode_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--mode", action="append", choices=MODES, help="only this mode; may be repeated")


def compile_bytecode() -> None:
    """As pip does: an editable install may have none."""
    for package in ("red7", "analyses", "solver"):
        compileall.compile_dir(ROOT / package, quiet=1)


def cpu_seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def best_cpu_seconds(*contenders: Callable[[], object]) -> list[float]:
    """Taking turns, and each one's best round, keeps a busy moment from favouring any of them."""
    rounds = [[cpu_seconds(work) for work in contenders] for _ in range(ROUNDS)]
    return list(map(min, zip(*rounds, strict=True)))


def megabytes(maxrss: int) -> float:
    return maxrss / _MAXRSS_PER_MB


def whole_command(*arguments: object) -> tuple[float, float]:
    """The seconds and the peak megabytes of a command.

    A child starts with the peak of the process that it was forked from, so call this while that is small.
    """
    began = time.perf_counter()
    command = [sys.executable, "-m", "red7", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - began, megabytes(usage.ru_maxrss)
