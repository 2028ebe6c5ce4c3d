"""An earlier commit's `normal`, as a player in a process of its own."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.comparison.copies import Copy
from solver.game.move import Move
from solver.game.view import View
from solver.notation.moves import parse_move
from solver.position import Position
from solver.search.budget import Monitor


def as_typed(view: View[Position]) -> tuple[str, list[str]]:
    return str(view.start), list(map(str, view.moves))


@dataclass(frozen=True)
class EarlierAdvice:
    process: "subprocess.Popen[str]"

    def timed(self, view: View[Position]) -> tuple[Move, float]:
        assert self.process.stdin and self.process.stdout
        print(json.dumps(as_typed(view)), file=self.process.stdin, flush=True)
        move, seconds = json.loads(self.process.stdout.readline())
        return parse_move(move), seconds

    def move_probabilities(self, view: View[Position], monitor: Monitor | None = None) -> dict[Move, float]:
        return {self.timed(view)[0]: 1.0}


@contextmanager
def earlier_advice(copy: Copy) -> Iterator[EarlierAdvice]:
    command = [copy.python, "-I", Path(__file__).with_name("advice_timer.py")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        yield EarlierAdvice(process)
