"""Two copies that take turns at the same work, and the report of what each achieved."""

import math
import tempfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from benchmarks.comparison.copies import Answer, Copy, Run
from benchmarks.measuring import ROUNDS
from solver.position import Position

_Result = TypeVar("_Result")
_PROVED_FIELDS = ("value", "turns", "winnable", "wins")


@dataclass
class Contest:
    """Whatever comes in twos has the earlier copy's first."""

    earlier: Copy
    later: Copy
    scale: float = 1.0
    differences: int = 0
    _turns: int = 0

    def size(self, full: int) -> int:
        return math.ceil(self.scale * full)

    def in_turn(self, work: Callable[[Copy], _Result]) -> tuple[_Result, _Result]:
        """They go first by turns, so that a machine that warms up or slows down favours neither."""
        self._turns += 1
        if self._turns % 2:
            return work(self.earlier), work(self.later)
        later = work(self.later)
        return work(self.earlier), later

    def answers(self, position: Position | str, *flags: object) -> tuple[Answer, Answer]:
        earlier, later = self.in_turn(lambda copy: copy.solve(position, *flags).answers[0])
        self._compare(position, earlier, later)
        return earlier, later

    def race(self, name: str, deals: Sequence[Position], work: Callable[[Copy, Path], Run]) -> None:
        """Report the ratio of the best rounds on a file of the deals."""
        best = [math.inf, math.inf]
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "deals.txt")
            file.write_text("".join(f"{position}\n" for position in deals))
            for _ in range(ROUNDS):
                runs = self.in_turn(lambda copy: work(copy, file))
                best = [min(seconds, run.seconds) for seconds, run in zip(best, runs, strict=True)]
        for position, earlier, later in zip(deals, runs[0].answers, runs[1].answers, strict=True):
            self._compare(position, earlier, later)
        self.show(f"{name}, ms a deal over {len(deals):,}", [1000 * s / len(deals) for s in best], ".3f")
        print(f"  {best[0] / best[1]:.2f} times as fast")

    def settle(
        self,
        name: str,
        positions: Sequence[Position | str],
        flags: Sequence[object],
        is_settled: Callable[[Answer], bool],
    ) -> None:
        """Report the share of the positions that each copy settles."""
        pairs = [self.answers(position, *flags) for position in positions]
        settled = [sum(map(is_settled, answers)) for answers in zip(*pairs, strict=True)]
        self.show(f"{name}, settled of {len(pairs)}", settled, "d")

    def show(self, name: str, figures: Iterable[float], style: str = ",.2f") -> None:
        earlier, later = (format(figure, style) for figure in figures)
        print(f"  {name}: {earlier} by {self.earlier.name}, {later} by {self.later.name}", flush=True)

    def _compare(self, position: Position | str, earlier: Answer, later: Answer) -> None:
        """Speed counts only for the same answer, wherever both have proved one."""
        moves = {row["move"]: row for row in earlier.get("moves", ())}
        pairs = [(earlier, later), *((moves.get(row["move"], {}), row) for row in later.get("moves", ()))]
        proved = [(old.get(name), new.get(name)) for old, new in pairs for name in _PROVED_FIELDS]
        if any(old != new for old, new in proved if old is not None and new is not None):
            self.differences += 1
            print(f"  the answers differ: {position}", flush=True)
