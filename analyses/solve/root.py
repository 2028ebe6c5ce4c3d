"""The root of a solve: the position and what is asked of it, and the order of its moves."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import takewhile

from analyses.notes import Note
from analyses.solve.request import Request
from analyses.solve.solution import Assessment, Branch, MoveValue, Solution
from solver.game.move import PASS, Move
from solver.game.rules import legal_moves
from solver.game.variant import Objective
from solver.position import Position
from solver.search.budget import OutOfBudget
from solver.search.prover import COMPILED, Prover

RESULT_RANKS = {"win": 3, "open": 2, "unknown": 1, "loss": 0}


@dataclass(slots=True)
class Root:
    position: Position
    viewer: int
    objective: Objective
    request: Request
    prover: Prover
    notes: list[Note] = field(default_factory=list)

    @property
    def sign(self) -> int:
        """1 if the mover wants the viewer's value high, -1 if low."""
        return 1 if self.position.mover == self.viewer else -1

    def list_moves(self) -> list[Move]:
        """Every legal move, or none if the mover's hand is hidden or there are too many."""
        if self.position.hidden[self.position.mover]:
            return []
        moves: list[Move] = []
        try:
            moves.extend(self.prover.listing(legal_moves(self.position)))
        except OutOfBudget:
            self.notes.append(Note("moves-not-listed", count=len(moves)))
            return []
        return moves

    def merit(self, row: MoveValue) -> tuple[float | Fraction, ...]:
        """Greater is better for the mover. Leaves out the estimates that only break ties."""
        result = self.sign * RESULT_RANKS[row.result]
        stays = (not row.move.passes) + (row.move != PASS)
        if row.share is not None:
            share, mean = self.sign * row.share, self.sign * (row.mean or 0)
            return (result, share, mean, stays) if self.objective == "win" else (mean, result, share, stays)
        mover_wins = (row.result == "win") == (self.sign > 0)
        haste = (row.turns or 0) * (-1 if mover_wins else 1)
        return self.sign * self._worth(row), result, haste, stays

    def in_order(self, rows: Iterable[MoveValue]) -> list[MoveValue]:
        return sorted(rows, key=lambda row: (self.merit(row), self.sign * (row.estimate or 0)), reverse=True)

    def best_of(self, ordered: list[MoveValue]) -> tuple[Move, ...]:
        """The moves tied at the top. A pass is among them only when it stands alone."""
        if not ordered or ordered[0].move == PASS:
            return tuple(row.move for row in ordered[:1])
        top = ordered[0]
        if top.tied:
            return tuple(row.move for row in ordered if row.tied and (row is top or not row.move.passes))
        mark = self.merit(top), top.estimate
        return tuple(
            row.move for row in takewhile(lambda row: (self.merit(row), row.estimate) == mark, ordered)
        )

    def solution(
        self,
        found: Assessment,
        *,
        exact: bool,
        forced: int | None,
        best: tuple[Move, ...],
        moves: tuple[MoveValue, ...] = (),
        line: tuple[Move, ...] = (),
        branches: tuple[Branch, ...] = (),
        worlds: int | None = None,
        winnable: int | None = None,
    ) -> Solution:
        """The answer, with the notes and the cost so far. `forced` is a seat's index, from 0."""
        return Solution(
            position=self.position,
            seat=self.viewer + 1,
            objective=self.objective,
            result=found.result,
            value=found.value,
            turns=found.turns,
            bounds=found.bounds,
            method=found.method,
            estimate=found.estimate,
            interval=found.interval,
            samples=found.samples,
            share=found.share,
            unsettled=found.unsettled,
            mean=found.mean,
            mean_interval=found.mean_interval,
            exact=exact,
            forced=None if forced is None else forced + 1,
            best=best,
            moves=moves,
            line=line,
            branches=branches,
            worlds=worlds,
            winnable=winnable,
            notes=tuple(self.notes),
            interrupted=self.prover.monitor.stop.is_set(),
            nodes=self.prover.nodes,
            seconds=self.prover.elapsed,
            compiled=COMPILED,
        )

    def _worth(self, row: MoveValue) -> float | Fraction:
        if row.bounds is None:
            value = row.value or 0
            return value.numerator if value.denominator == 1 else value  # whole numbers sort far faster
        if self.objective == "win" and not self.position.has_chance:
            return 0  # not a proved win: its result places it
        return sum(row.bounds) / 2 if row.estimate is None else row.estimate
