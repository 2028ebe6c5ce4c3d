"""Solving with hidden cards in other hands: winnable shares, mean values, and true results."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import count
from typing import Any

from analyses.hidden.verdict import is_lost_in_every_world, is_sure_win
from analyses.hidden.worlds import count_worlds, every_world, sample_deck, sample_world
from analyses.parallel.threads import run_in_order
from analyses.solve.case import Case
from analyses.solve.estimates import Estimate, estimate_by_playouts, estimate_over, unsettled_note
from analyses.solve.inquiry import Errand
from analyses.solve.solution import MoveValue
from analyses.solve.tally import Tally, extend_sample, tally_worlds
from solver.game.move import Move
from solver.position import Position
from solver.search.engine import Engine, Result, has_turns
from solver.search.values import narrow_together

QUICK_SAMPLES = 200  # to choose the one move of a quick answer
PLAYOUT_WORLDS = 40


def solve_hidden(case: Case) -> dict[str, Any]:
    """The fields of a `Solution` that depend on the search."""
    return _HiddenHands(case).solve()


class _HiddenHands:
    """Column 0 of each list is the position itself, and the others are its moves."""

    def __init__(self, case: Case) -> None:
        self.case, self.engine, self.position = case, case.engine, case.position
        self.moves = case.list_moves()
        self.columns: list[Move | None] = [None, *([] if case.request.quick else self.moves)]
        self.results: list[Result] = ["unknown"] * len(self.columns)
        self.means: list[dict[str, Any]] = [{} for _ in self.columns]
        self.estimates: list[Estimate] = []
        self.tally = Tally.empty(self.columns, is_sample=True)

    def solve(self) -> dict[str, Any]:
        case, engine = self.case, self.engine
        needs_means = case.objective != "win" or self.position.has_chance
        with engine.portion(0.35 if needs_means else 0.88):
            self.tally = tally_worlds(case, self.columns)
        with engine.portion(0.2 if needs_means else 0.6):
            engine.announce("looking for one strategy")
            narrow_together(
                [Errand(partial(self._find_result, column)) for column in range(len(self.columns))], engine
            )
        if needs_means:
            with engine.portion(0.9 if case.request.quick else 1.0):
                self._find_means()
        return self._fields(exact=not self.tally.is_sample and not self.estimates)

    def _find_result(self, column: int) -> bool:
        case, tally, move = self.case, self.tally, self.columns[column]
        question = (self.engine, self.position, move, case.viewer)
        is_counted_out = not tally.is_sample and has_turns(self.position)
        if not tally.has_unwinnable(column) and is_sure_win(*question):
            self.results[column] = "win"
        elif not tally.wins[column] and (
            is_counted_out or is_lost_in_every_world(*question, case.request.seed)
        ):
            self.results[column] = "loss"
        else:
            self.results[column] = "open"
        return True

    def _find_means(self) -> None:
        case = self.case
        if not self.tally.is_sample:
            with self.engine.portion(1.0 if case.request.budget.exact else 0.6):
                if self._average_every_world():
                    return
        seed = case.request.seed
        worlds = (sample_world(self.position, seed, index) for index in count())
        if self.position.has_chance:
            worlds = (sample_deck(world, seed, index) for index, world in enumerate(worlds))
            case.notes.append(
                "Means are estimated over sampled deck orders, which lets both sides foresee the draws."
            )
        self.estimates = estimate_over(case, worlds, self.columns)
        case.notes += unsettled_note(self.estimates)
        for mean, estimate in zip(self.means, self.estimates, strict=False):
            mean |= {"mean": estimate.mean, "mean_interval": estimate.interval}

    def _average_every_world(self) -> bool:
        case, worlds = self.case, count_worlds(self.position)

        def values_in(worker: Engine, world: Position) -> Sequence[Fraction]:
            with worker.portion():
                return [
                    worker.value(world, case.viewer, case.objective)
                    if move is None
                    else worker.move_value(world, move, case.viewer, case.objective)
                    for move in self.columns
                ]
            return []

        totals, done = [Fraction()] * len(self.columns), 0
        for values in run_in_order(self.engine, case.request.jobs, values_in, every_world(self.position)):
            if not values:
                break
            totals = [total + value for total, value in zip(totals, values, strict=True)]
            done += 1
            self.engine.announce("averaging worlds", done, worlds)
        if done == worlds:
            self.means = [{"mean": float(total / worlds)} for total in totals]
        return done == worlds

    def _column_fields(self, column: int) -> dict[str, Any]:
        tally, result = self.tally, self.results[column]
        fields = {"result": result, "share": tally.share(column), **self.means[column]}
        if tally.is_sample:
            fields |= {"method": "worlds", "interval": tally.interval(column), "samples": tally.worlds}
            if result in ("win", "loss"):  # proved for every world, whatever the sample holds
                fields |= {"share": float(result == "win"), "interval": (float(result == "win"),) * 2}
        return fields

    def _fields(self, exact: bool) -> dict[str, Any]:
        case, result = self.case, self.results[0]
        rows = self._ranked_rows()
        others = [seat for seat in self.position.seats_in if seat != case.viewer]
        forced = (
            case.viewer if result == "win" else others[0] if result == "loss" and len(others) == 1 else None
        )
        return self._column_fields(0) | {
            "exact": exact,
            "forced": None if forced is None else forced + 1,
            "worlds": count_worlds(self.position),
            "winnable": None if self.tally.is_sample else self.tally.wins[0],
            "moves": tuple(rows),
            "best": self._quick_best() if case.request.quick else case.best_of(rows),
        }

    def _ranked_rows(self) -> list[MoveValue]:
        is_sample = self.tally.is_sample
        rows = [
            MoveValue(
                move=move, wins=None if is_sample else self.tally.wins[column], **self._column_fields(column)
            )
            for column, move in enumerate(self.columns)
            if move is not None
        ]
        rows = self.case.in_order(self._with_playouts(rows))
        if not rows or not (is_sample or self.estimates):
            return rows
        return [replace(row, tied=self._is_tied(rows[0], row)) for row in rows]

    def _with_playouts(self, rows: list[MoveValue]) -> list[MoveValue]:
        """With three or more players few worlds are winnable, so equal shares are common."""
        moves = [row.move for row in rows if row.result == "open" and row.mean is None]
        if len(self.position.seats_in) == 2 or len(moves) < 2:
            return rows
        worlds = (
            sample_world(self.position, self.case.request.seed, index) for index in range(PLAYOUT_WORLDS)
        )
        found = dict(zip(moves, estimate_by_playouts(self.case, worlds, moves), strict=False))
        return [
            replace(row, estimate=found[row.move].mean, method=row.method or "playouts")
            if row.move in found
            else row
            for row in rows
        ]

    def _is_tied(self, top: MoveValue, row: MoveValue) -> bool:
        if row.result != top.result or (not self.tally.is_sample and row.wins != top.wins):
            return False
        first, second = self.columns.index(top.move), self.columns.index(row.move)
        if self.case.sign < 0:
            first, second = second, first
        if self.tally.is_sample and self.tally.is_clearly_above(first, second):
            return False
        return not (self.estimates and self.estimates[first].is_clearly_above(self.estimates[second]))

    def _quick_best(self) -> tuple[Move, ...]:
        case = self.case
        if not self.moves:
            return ()
        sample = Tally.empty(self.moves, is_sample=True)
        with self.engine.portion():
            if self.results[0] == "win" and case.sign > 0:
                return (
                    next(m for m in self.moves if is_sure_win(self.engine, self.position, m, case.viewer)),
                )
            extend_sample(case, sample, QUICK_SAMPLES)
        return (self.moves[max(range(len(self.moves)), key=lambda column: case.sign * sample.wins[column])],)
