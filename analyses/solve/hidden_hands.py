"""`solve` with hidden cards in other hands: each move's winnable share, mean value and proved result."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import count

from analyses import portions
from analyses.hidden.proved_result import is_lost_in_every_world, is_sure_win
from analyses.hidden.worlds import count_worlds, every_world, sample_deck, sample_world
from analyses.notes import Note
from analyses.parallel.threads import run_in_order
from analyses.solve.estimates import Estimate, estimate_by_playouts, estimate_over, unsettled_note
from analyses.solve.root import Root
from analyses.solve.solution import Assessment, MoveValue, Solution
from analyses.solve.world_counts import WorldCounts, count_winnable, extend_sample
from solver.game.move import Move
from solver.position import Position
from solver.search.budget import THE_REST
from solver.search.prover import Prover, Result, has_turns
from solver.search.values import SearchTask, narrow_together

QUICK_SAMPLES = 200  # to choose the one move of a quick answer
PLAYOUT_WORLDS = 40


def solve_hidden(root: Root) -> Solution:
    return _HiddenHands(root).solve()


class _HiddenHands:
    """Column 0 of each list is the position itself, and the others are its moves."""

    def __init__(self, root: Root) -> None:
        self.root, self.prover, self.position = root, root.prover, root.position
        self.moves = root.list_moves()
        self.columns: list[Move | None] = [None, *([] if root.request.quick else self.moves)]
        self.results: list[Result] = ["unknown"] * len(self.columns)
        self.exact_means: list[float] = []
        self.estimates: list[Estimate] = []
        self.counts = WorldCounts.empty(self.columns, is_sample=True)

    def solve(self) -> Solution:
        root, prover = self.root, self.prover
        needs_means = root.objective != "win" or self.position.has_chance
        with prover.portion(portions.WORLDS_BEFORE_MEANS if needs_means else portions.WORLDS):
            self.counts = count_winnable(root, self.columns)
        with prover.portion(portions.ONE_STRATEGY_BEFORE_MEANS if needs_means else portions.ONE_STRATEGY):
            prover.announce("looking for one strategy")
            self.results = list(map(self._counted_result, range(len(self.columns))))
            unknown = [column for column, result in enumerate(self.results) if result == "unknown"]
            narrow_together([SearchTask(partial(self._find_result, column)) for column in unknown], prover)
        if needs_means:
            with prover.portion(portions.QUICK_MEANS if root.request.quick else THE_REST):
                self._find_means()
        rows = self._ranked_rows()
        return root.solution(
            self._assessment(0),
            exact=not (self.counts.is_sample or self.estimates or "unknown" in self.results),
            forced=self._forced(),
            best=self._quick_best() if root.request.quick else root.best_of(rows),
            moves=tuple(rows),
            worlds=count_worlds(self.position),
            winnable=self._winnable(0),
        )

    def _counted_result(self, column: int) -> Result:
        """What needs no more search."""
        counts, move = self.counts, self.columns[column]
        if counts.wins[column]:
            return "open" if counts.has_unwinnable(column) else "unknown"
        goes_out = move is not None and move.passes and self.root.sign > 0
        return "loss" if goes_out or (not counts.is_sample and has_turns(self.position)) else "unknown"

    def _find_result(self, column: int) -> bool:
        root, counts, move = self.root, self.counts, self.columns[column]
        question = (self.prover, self.position, move, root.viewer)
        if not counts.has_unwinnable(column) and is_sure_win(*question):
            self.results[column] = "win"
        elif not counts.wins[column] and is_lost_in_every_world(
            *question, root.request.seed, root.request.jobs
        ):
            self.results[column] = "loss"
        else:
            self.results[column] = "open"
        return True

    def _find_means(self) -> None:
        root = self.root
        if not self.counts.is_sample:
            with self.prover.portion(THE_REST if root.request.budget.exact else portions.EXACT_MEANS):
                if self._average_every_world():
                    return
        seed = root.request.seed
        worlds = (sample_world(self.position, seed, index) for index in count())
        if self.position.has_chance:
            worlds = (sample_deck(world, seed, index) for index, world in enumerate(worlds))
            root.notes.append(Note("decks-sampled"))
        self.estimates = estimate_over(root, worlds, self.columns)
        root.notes += unsettled_note(self.estimates)

    def _average_every_world(self) -> bool:
        root, worlds = self.root, count_worlds(self.position)

        def values_in(worker: Prover, world: Position) -> Sequence[Fraction]:
            with worker.portion():
                return [
                    worker.value(world, root.viewer, root.objective)
                    if move is None
                    else worker.move_value(world, move, root.viewer, root.objective)
                    for move in self.columns
                ]
            return []

        totals, done = [Fraction()] * len(self.columns), 0
        for values in run_in_order(self.prover, root.request.jobs, values_in, every_world(self.position)):
            if not values:
                break
            totals = [total + value for total, value in zip(totals, values, strict=True)]
            done += 1
            self.prover.announce("averaging worlds", done, worlds)
        if done == worlds:
            self.exact_means = [float(total / worlds) for total in totals]
        return done == worlds

    def _assessment(self, column: int) -> Assessment:
        counts, result = self.counts, self.results[column]
        found = Assessment(result=result, share=counts.share(column))
        if self.exact_means:
            found = replace(found, mean=self.exact_means[column])
        elif self.estimates:
            estimate = self.estimates[column]
            found = replace(found, mean=estimate.mean, mean_interval=estimate.interval)
        if counts.is_sample:
            found = replace(found, method="worlds", interval=counts.interval(column), samples=counts.worlds)
            if result in ("win", "loss"):  # proved for every world, whatever the sample holds
                share = float(result == "win")
                found = replace(found, share=share, interval=(share, share))
            else:
                found = replace(found, unsettled=counts.undecided[column] or None)
        return found

    def _winnable(self, column: int) -> int | None:
        return None if self.counts.is_sample else self.counts.wins[column]

    def _forced(self) -> int | None:
        viewer, result = self.root.viewer, self.results[0]
        if result == "win":
            return viewer
        others = [seat for seat in self.position.seats_in if seat != viewer]
        return others[0] if result == "loss" and len(others) == 1 else None

    def _row(self, column: int, move: Move) -> MoveValue:
        found = self._assessment(column)
        return MoveValue(
            move=move,
            wins=self._winnable(column),
            result=found.result,
            method=found.method,
            interval=found.interval,
            samples=found.samples,
            share=found.share,
            unsettled=found.unsettled,
            mean=found.mean,
            mean_interval=found.mean_interval,
        )

    def _ranked_rows(self) -> list[MoveValue]:
        rows = [self._row(column, move) for column, move in enumerate(self.columns) if move is not None]
        rows = self.root.in_order(self._with_playouts(rows))
        if not rows or not (self.counts.is_sample or self.estimates):
            return rows
        columns = {move: column for column, move in enumerate(self.columns)}
        top, first = rows[0], columns[rows[0].move]
        return [replace(row, tied=self._is_tied(top, row, first, columns[row.move])) for row in rows]

    def _with_playouts(self, rows: list[MoveValue]) -> list[MoveValue]:
        """With three or more players few worlds are winnable, so equal shares are common."""
        moves = [row.move for row in rows if row.result == "open" and row.mean is None]
        if len(self.position.seats_in) == 2 or len(moves) < 2:
            return rows
        worlds = (
            sample_world(self.position, self.root.request.seed, index) for index in range(PLAYOUT_WORLDS)
        )
        found = dict(zip(moves, estimate_by_playouts(self.root, worlds, moves), strict=False))
        return [
            replace(row, estimate=found[row.move].mean, method=row.method or "playouts")
            if row.move in found
            else row
            for row in rows
        ]

    def _is_tied(self, top: MoveValue, row: MoveValue, first: int, second: int) -> bool:
        """`first` and `second` are their columns."""
        if self.root.sign < 0:
            first, second = second, first
        if self.root.objective != "win" and row.mean is not None:  # the means alone order the moves
            if self.estimates:
                return not self.estimates[first].is_clearly_above(self.estimates[second])
            return row.mean == top.mean
        if row.result != top.result or (not self.counts.is_sample and row.wins != top.wins):
            return False
        if self.counts.is_sample and self.counts.is_clearly_above(first, second):
            return False
        return not (self.estimates and self.estimates[first].is_clearly_above(self.estimates[second]))

    def _quick_best(self) -> tuple[Move, ...]:
        root = self.root
        if not self.moves:
            return ()
        sample = WorldCounts.empty(self.moves, is_sample=True)
        with self.prover.portion():
            if self.results[0] == "win" and root.sign > 0:
                return (
                    next(m for m in self.moves if is_sure_win(self.prover, self.position, m, root.viewer)),
                )
            extend_sample(root, sample, QUICK_SAMPLES)
        return (self.moves[max(range(len(self.moves)), key=lambda column: root.sign * sample.wins[column])],)
