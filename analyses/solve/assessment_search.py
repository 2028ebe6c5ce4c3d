"""Proving the result, value and length of a position, or of one move, with all hands shown."""

from fractions import Fraction

from analyses.solve.root import Root
from analyses.solve.solution import Assessment
from analyses.solve.tolerances import are_close
from solver.game.move import Move
from solver.search.prover import Result, has_turns
from solver.search.values import MoveValueSearch, SearchTask, Stepwise, ValueSearch


class AssessmentSearch:
    """Its `tasks` are run by `narrow_together`, and may stop at any point."""

    def __init__(self, root: Root, move: Move | None = None) -> None:
        self.root, self.move = root, move
        position, viewer, objective = root.position, root.viewer, root.objective
        self.value = (
            ValueSearch(position, viewer, objective)
            if move is None
            else MoveValueSearch(position, move, viewer, objective)
        )
        is_pass = move is not None and move.passes
        self.result: Result = "loss" if is_pass and viewer == position.mover else "unknown"
        self.turns: int | None = None
        self.verdict = SearchTask(self._find_result, is_final=self.result == "loss")
        self.tasks: list[Stepwise] = [self.verdict, self.value]
        if objective == "win" and has_turns(position) and not (root.request.quick or is_pass):
            self.tasks.append(SearchTask(self._find_turns))

    @property
    def is_exact(self) -> bool:
        return self.value.low == self.value.high and all(task.is_final for task in self.tasks)

    @property
    def has_close_value(self) -> bool:
        return are_close(self.value.low, self.value.high, self.root.objective)

    @property
    def is_close(self) -> bool:
        return self.verdict.is_final and self.has_close_value

    def proved(self) -> Assessment:
        """What is known so far."""
        low, high = self.value.low, self.value.high
        if self.root.objective == "win" and self.result in ("win", "loss"):
            low = high = int(self.result == "win")
        return Assessment(
            result=self._result_in_bounds() or self.result,
            value=Fraction(low) if low == high else None,
            turns=self.turns,
            bounds=None if low == high else (Fraction(low), Fraction(high)),
        )

    def _find_result(self) -> bool:
        root, position = self.root, self.root.position
        if not position.has_chance and root.objective != "match" and self.value.low < 1 <= self.value.high:
            self.value.step(root.prover)  # the value's first question, which mostly tells the result too
            return False
        if known := self._result_in_bounds():
            self.result = known
        elif self.move is None:
            self.result = root.prover.result(position, root.viewer)
        else:
            self.result = root.prover.move_result(position, self.move, root.viewer)
        return True

    def _result_in_bounds(self) -> Result | None:
        low, high, position = self.value.low, self.value.high, self.root.position
        is_duel = len(position.seats_in) == 2
        if self.root.objective == "win":
            if low > 0 and high < 1:
                return "open"
            return "win" if low == 1 else "loss" if is_duel and high == 0 else None
        if position.has_chance:
            return None
        return "win" if low > 0 else "loss" if is_duel and high < 0 else None

    def _find_turns(self) -> bool:
        search = self.value if isinstance(self.value, ValueSearch) else self.value.parts[0]
        self.turns = (self.move is not None) + (self.root.prover.turns(search.position, search.seat) or 0)
        return True
