"""What has been proved so far of a position, or of one move, with all hands shown."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from analyses.solve.case import Case
from solver.game.move import Move
from solver.game.rules import after
from solver.search.engine import Result, has_turns
from solver.search.searcher import Searcher
from solver.search.values import MoveValueSearch, Stepwise, ValueSearch


@dataclass(slots=True)
class Errand:
    """A `Stepwise` for a function that returns whether it is done."""

    attempt: Callable[[], bool]
    is_final: bool = False

    def step(self, searcher: Searcher) -> None:
        self.is_final = self.attempt()


class Inquiry:
    def __init__(self, case: Case, move: Move | None = None) -> None:
        self.case, self.move = case, move
        position, viewer, objective = case.position, case.viewer, case.objective
        self.search = (
            ValueSearch(position, viewer, objective)
            if move is None
            else MoveValueSearch(position, move, viewer, objective)
        )
        self.result: Result = "unknown"
        self.turns: int | None = None
        self.verdict = Errand(self._find_result)
        self.tasks: list[Stepwise] = [self.verdict, self.search]
        is_pass = move is not None and move.passes
        if objective == "win" and has_turns(position) and not (case.request.quick or is_pass):
            self.tasks.append(Errand(self._find_turns))

    @property
    def is_exact(self) -> bool:
        return self.search.low == self.search.high and all(task.is_final for task in self.tasks)

    def fields(self) -> dict[str, Any]:
        """The fields of an `Assessment`."""
        low, high = self.search.low, self.search.high
        if self.case.objective == "win" and self.result in ("win", "loss"):
            low = high = type(low)(self.result == "win")
        known = {"value": low} if low == high else {"bounds": (low, high)}
        return {"result": self._result_in_bounds() or self.result, "turns": self.turns, **known}

    def _find_result(self) -> bool:
        case, position = self.case, self.case.position
        if not position.has_chance and case.objective != "match" and self.search.low < 1 <= self.search.high:
            self.search.step(case.engine)  # the value's first question, which mostly tells the result too
            return False
        if known := self._result_in_bounds():
            self.result = known
        elif self.move is None:
            self.result = case.engine.result(position, case.viewer)
        else:
            self.result = case.engine.move_result(position, self.move, case.viewer)
        return True

    def _result_in_bounds(self) -> Result | None:
        low, high, position = self.search.low, self.search.high, self.case.position
        is_duel = len(position.seats_in) == 2
        if self.case.objective == "win":
            if low > 0 and high < 1:
                return "open"
            return "win" if low == 1 else "loss" if is_duel and high == 0 else None
        if position.has_chance:
            return None
        return "win" if low > 0 else "loss" if is_duel and high < 0 else None

    def _find_turns(self) -> bool:
        engine, position = self.case.engine, self.case.position
        if self.move is None:
            self.turns = engine.turns(position)
        else:
            self.turns = 1 + (engine.turns(after(position, self.move)) or 0)
        return True
