"""Solving with all hands shown: prove what the budget allows, and estimate the rest."""

from dataclasses import replace
from itertools import count, islice, repeat
from typing import Any

from analyses.hidden.worlds import sample_deck
from analyses.solve.case import RESULT_RANKS, Case
from analyses.solve.estimates import Estimate, estimate_by_playouts, estimate_over, unsettled_note
from analyses.solve.inquiry import Errand, Inquiry
from analyses.solve.lines import best_line, value_keeping_move
from analyses.solve.solution import Branch, Method, MoveValue
from solver.game.move import Move
from solver.game.rules import legal_moves
from solver.search.values import Stepwise, ValueSearch, narrow_together

PLAYOUT_BATCHES = 20
HOPEFUL_DRAWS = 2  # a search that follows fewer in its first portion will not reach the end


def solve_open(case: Case) -> dict[str, Any]:
    """The fields of a `Solution` that depend on the search."""
    return _OpenHands(case).solve()


class _OpenHands:
    def __init__(self, case: Case) -> None:
        self.case, self.engine = case, case.engine
        self.whole = Inquiry(case)
        self.forced: int | None = None
        self.forcing = Errand(self._find_forced)
        self.inquiries: list[Inquiry] = []
        self.estimates: dict[Move, tuple[Method, Estimate]] = {}

    def solve(self) -> dict[str, Any]:
        case = self.case
        if not case.request.quick:
            self._take_up_moves()
        self._prove()
        fields = self._quick_fields() if not self.inquiries else self._full_fields()
        inquiries = [self.whole] if case.request.quick else [self.whole, *self.inquiries]
        exact = self.forcing.is_final and all(inquiry.is_exact for inquiry in inquiries)
        if case.request.quick:
            fields |= {"moves": (), "best": fields["best"][:1], "line": (), "branches": ()}
        forced = case.viewer if fields["result"] == "win" else self.forced
        return fields | {"exact": exact, "forced": None if forced is None else forced + 1}

    def _take_up_moves(self) -> None:
        self.inquiries = [Inquiry(self.case, move) for move in self.case.list_moves()]

    def _prove(self) -> None:
        engine, case = self.engine, self.case
        may_estimate = not case.request.budget.exact
        if case.position.has_chance and may_estimate:
            self._narrow(0.15)
            if self._is_hopeful():  # go on first, because sampling empties the memo
                self._narrow(0.93)
            if not self._is_proved():
                self._sample_decks()
            self._narrow(1.0)
            return
        with engine.portion(0.97 if case.request.quick else 0.6):
            while not self.whole.verdict.is_final:
                self.whole.verdict.step(engine)
        self._narrow(0.95 if may_estimate else 1.0)
        if may_estimate and not self._is_proved():
            if case.request.quick:
                self._take_up_moves()
            self._play_out(case, [each for each in self.inquiries if each.search.low < each.search.high])

    def _tasks(self) -> list[Stepwise]:
        inquiries = [] if self.case.request.quick else self.inquiries
        return [*self.whole.tasks, self.forcing, *(task for each in inquiries for task in each.tasks)]

    def _is_proved(self) -> bool:
        return all(task.is_final for task in self._tasks())

    def _is_hopeful(self) -> bool:
        search = self.whole.search
        assert isinstance(search, ValueSearch)
        return search.is_final or search.draws_followed >= HOPEFUL_DRAWS

    def _narrow(self, share: float) -> None:
        self.engine.announce("searching")
        with self.engine.portion(share):
            narrow_together(self._tasks(), self.engine)

    def _find_forced(self) -> bool:
        position, viewer = self.case.position, self.case.viewer
        if not self.whole.verdict.is_final:
            self.whole.verdict.step(self.engine)
            return False
        if self.whole.result == "loss":
            is_duel = len(position.seats_in) == 2
            others = (seat for seat in position.seats_in if seat != viewer)
            self.forced = next(
                (seat for seat in others if is_duel or self.engine.forces_win(position, seat)), None
            )
        return True

    def _sample_decks(self) -> None:
        case = self.case
        if case.request.quick:
            self._take_up_moves()
        moves = [each.move for each in self.inquiries if each.move and each.search.low < each.search.high]
        decks = (sample_deck(case.position, case.request.seed, index) for index in count())
        with self.engine.portion(0.9):
            found = estimate_over(case, decks, moves) if moves else []
            self.estimates = {move: ("decks", estimate) for move, estimate in zip(moves, found, strict=False)}

    def _play_out(self, case: Case, inquiries: list[Inquiry]) -> None:
        moves = [each.move for each in inquiries if each.move and each.move not in self.estimates]
        found = estimate_by_playouts(case, repeat(case.position, PLAYOUT_BATCHES), moves) if moves else []
        self.estimates |= {move: ("playouts", estimate) for move, estimate in zip(moves, found, strict=False)}

    def _quick_fields(self) -> dict[str, Any]:
        case, fields = self.case, self.whole.fields()
        best = next(legal_moves(case.position))
        if "value" in fields:
            with self.engine.portion():
                best = value_keeping_move(
                    self.engine, case.position, case.viewer, case.objective, fields["value"]
                )
                if fields["result"] == "open" and case.sign > 0:
                    best = self._move_that_stays_open(best, fields["value"])
        return fields | {"best": (best,)}

    def _move_that_stays_open(self, first: Move, value: object) -> Move:
        case, engine = self.case, self.engine
        for move in (first, *islice(legal_moves(case.position), 200)):
            is_open = RESULT_RANKS[engine.move_result(case.position, move, case.viewer)] > 0
            if is_open and (
                move is first or engine.move_value(case.position, move, case.viewer, case.objective) == value
            ):
                return move
        return first

    def _full_fields(self) -> dict[str, Any]:
        case = self.case
        if len(case.position.seats_in) > 2:
            undecided = [each for each in self.inquiries if each.result == "open" and each.is_exact]
            with self.engine.portion(0.5):
                self._play_out(replace(case, objective="win"), undecided)
        rows = self._mark_ties(case.in_order(map(self._row, self.inquiries)))
        fields = self._position_fields(rows) | {"moves": tuple(rows), "best": case.best_of(rows)}
        self._note_unsettled_samples(rows)
        if rows[0].value is not None and rows[0].value == fields.get("value"):
            fields |= self._line_fields(rows[0].move)
        return fields

    def _row(self, inquiry: Inquiry) -> MoveValue:
        assert inquiry.move is not None
        row = MoveValue(move=inquiry.move, **inquiry.fields())
        method, estimate = self.estimates.get(inquiry.move, (None, None))
        if estimate is None or (method == "decks" and row.bounds is None):
            return row
        mean, start, end = estimate.mean, *estimate.interval
        if row.bounds is not None:
            low, high = map(float, row.bounds)
            mean, start, end = (min(max(number, low), high) for number in (mean, start, end))
        return replace(row, method=method, estimate=mean, interval=(start, end), samples=estimate.samples)

    def _mark_ties(self, rows: list[MoveValue]) -> list[MoveValue]:
        top = rows[0]
        if top.method is None:
            return rows

        def is_tied(row: MoveValue) -> bool:
            if row.method != top.method or (row.value, row.result) != (top.value, top.result):
                return False
            ours, theirs = self.estimates[top.move][1], self.estimates[row.move][1]
            return not (ours.is_clearly_above(theirs) or theirs.is_clearly_above(ours))

        return [replace(row, tied=is_tied(row)) for row in rows]

    def _position_fields(self, rows: list[MoveValue]) -> dict[str, Any]:
        """The position's own findings, tightened by those of its moves."""
        fields, choose = self.whole.fields(), max if self.case.sign > 0 else min
        if "value" in fields:
            return fields
        spans = [row.bounds or (row.value or 0, row.value or 0) for row in rows]
        low, high = fields.pop("bounds")
        low, high = max(low, choose(span[0] for span in spans)), min(high, choose(span[1] for span in spans))
        if self.case.sign > 0 and any(row.result == "win" for row in rows):
            fields["result"] = "win"
        if low == high:
            return fields | {"value": low}
        top = next((row for row in rows if row.bounds is not None), rows[0])
        if top.estimate is not None and top.interval is not None:
            mean, start, end = (min(max(n, float(low)), float(high)) for n in (top.estimate, *top.interval))
            fields |= {
                "method": top.method,
                "estimate": mean,
                "interval": (start, end),
                "samples": top.samples,
            }
        return fields | {"bounds": (low, high)}

    def _note_unsettled_samples(self, rows: list[MoveValue]) -> None:
        shown = [self.estimates[row.move][1] for row in rows if row.method == "decks"]
        self.case.notes += unsettled_note(shown)

    def _line_fields(self, first: Move) -> dict[str, Any]:
        case = self.case
        line: list[Move] = []
        branches: list[Branch] = []
        with self.engine.portion():
            for move, branch in best_line(self.engine, case.position, first, case.viewer, case.objective):
                line.append(move)
                branches += [branch] if branch else []
            return {"line": tuple(line), "branches": tuple(branches)}
        case.notes.append("The budget ran out before the end of the best line.")
        return {"line": tuple(line), "branches": tuple(branches)}
