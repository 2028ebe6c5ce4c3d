"""Running one installed copy of the solver, whatever other copy is on this process's path."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from benchmarks.measuring import ROOT, compile_bytecode

_SEARCH_TIMER = Path(__file__).with_name("search_timer.py")
_EVALUATION_TIMER = Path(__file__).with_name("evaluation_timer.py")

Answer: TypeAlias = dict[str, Any]  # as `solve --json` prints it


class ComparisonError(Exception):
    """Its text says why the comparison cannot be made."""


class Run(NamedTuple):
    seconds: float
    answers: list[Answer]


@dataclass(frozen=True)
class Copy:
    name: str
    python: Path
    source: Path | None = None  # put ahead of what that Python has installed

    def solve(self, *arguments: object) -> Run:
        """`solve --json`, and the seconds of its whole process."""
        began = time.perf_counter()
        printed = self._output("-m", "red7", "solve", "--json", *arguments)
        return Run(time.perf_counter() - began, list(map(json.loads, printed.splitlines())))

    def search(self, file: Path, question: str = "win") -> Run:
        """The answer to a question of `search_timer.py` for each position, and their CPU seconds."""
        return Run(*json.loads(self._output(_SEARCH_TIMER, file, question)))

    def evaluation_seconds(self) -> dict[str, float]:
        """By mode."""
        return dict(json.loads(self._output(_EVALUATION_TIMER)))

    def check_compiled(self) -> None:
        """An install succeeds without a compiler, and any ratio to it would be flattering."""
        if not self.solve("R7/B4 | Y6/G5").answers[0]["compiled"]:
            raise ComparisonError(f"the kernel of {self.name} is not compiled: install a C compiler")

    def _output(self, *arguments: object) -> str:
        path = {"PYTHONPATH": str(self.source)} if self.source else {}
        return output_of([self.python, "-P", *arguments], f"{self.name} failed", **path)


def this_tree() -> Copy:
    compile_bytecode()
    return Copy("this tree", Path(sys.executable), ROOT)


def output_of(command: Sequence[object], failure: str, **variables: str) -> str:
    """Python's own variables are left out: they would choose the copy, or slow only one."""
    inherited = {name: text for name, text in os.environ.items() if not name.startswith("PYTHON")}
    words = list(map(str, command))
    try:
        done = subprocess.run(words, capture_output=True, text=True, env=inherited | variables)
    except OSError as error:
        raise ComparisonError(f"{failure}: cannot run {words[0]} ({error.strerror})") from error
    if done.returncode:
        said = (done.stderr or done.stdout).strip()
        raise ComparisonError(f"{failure}: {words[0]} ended with status {done.returncode}\n{said}".strip())
    return done.stdout
