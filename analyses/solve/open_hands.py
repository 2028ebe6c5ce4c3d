"""`solve` with all hands shown: prove what the budget allows, and estimate the rest."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import count, islice, repeat

from analyses import portions
from analyses.hidden.worlds import sample_deck
from analyses.notes import Note
from analyses.solve.assessment_search import AssessmentSearch
from analyses.solve.closeness import UntilClose, settle_best
from analyses.solve.estimates import Estimate, estimate_by_playouts, estimate_over, unsettled_note
from analyses.solve.lines import best_line, close_line, value_keeping_move
from analyses.solve.root import RESULT_RANKS, Root
from analyses.solve.solution import Assessment, Branch, Method, MoveValue, Solution
from solver.game.move import Move
from solver.game.rules import legal_moves
from solver.search.budget import THE_REST, OutOfBudget, Portion
from solver.search.searcher import NO_NODE_LIMIT
from solver.search.values import MoveValueSearch, SearchTask, Stepwise, ValueSearch, narrow_together

PLAYOUT_BATCHES = 20
HOPEFUL_DRAWS = 2  # a search that follows fewer in its trial will not reach the end


def solve_open(root: Root) -> Solution:
    return _OpenHands(root).solve()


def prove_moves(root: Root) -> dict[Move, Assessment]:
    """What `solve_open` proves of each move, by the same steps. What it spends on samples goes to proofs."""
    solver = _OpenHands(root, samples=False)
    solver.take_up_moves()
    solver.prove()
    return {search.move: search.proved() for search in solver.move_searches if search.move is not None}


class _OpenHands:
    def __init__(self, root: Root, samples: bool = True) -> None:
        self.root, self.prover, self.samples = root, root.prover, samples
        self.whole = AssessmentSearch(root)
        self.forced: int | None = None
        self.forcing = SearchTask(self._find_forced)
        self.move_searches: list[AssessmentSearch] = []
        self.estimates: dict[Move, tuple[Method, Estimate]] = {}
        self.close_best: MoveValueSearch | None = None  # proved best, where the bounds are close but not met

    def solve(self) -> Solution:
        root = self.root
        if not root.request.quick:
            self.take_up_moves()
        self.prove()
        if not self.move_searches:
            found = self.whole.proved()
            best = self._one_best_move(found)
            return root.solution(found, exact=self._is_exact(), forced=self._forced(found), best=(best,))
        rows = self._ranked_rows()
        found = self._tightened_by(rows)
        self._note_unsettled_samples(rows)
        line, branches = self._line(rows[0], found)
        solution = root.solution(
            found,
            exact=self._is_exact(),
            forced=self._forced(found),
            best=root.best_of(rows),
            moves=tuple(rows),
            line=line,
            branches=branches,
        )
        if self.close_best is not None and not solution.exact:
            solution = replace(solution, close=True)
        if root.request.quick:  # the moves were taken up only to choose one
            return replace(solution, best=solution.best[:1], moves=())
        return solution

    def take_up_moves(self) -> None:
        moves = self.root.list_moves()
        try:
            self.move_searches = [AssessmentSearch(self.root, move) for move in self.prover.listing(moves)]
        except OutOfBudget:
            self.root.notes.append(Note("moves-not-searched", count=len(moves)))

    def prove(self) -> None:
        prover, root = self.prover, self.root
        may_estimate = not root.request.budget.exact
        if root.position.has_chance and may_estimate:
            self._prove_closely()
            return
        with prover.portion(portions.QUICK_RESULT if root.request.quick else portions.RESULT):
            while not self.whole.verdict.is_final:
                self.whole.verdict.step(prover)
        self._narrow(portions.MOVE_VALUES if may_estimate else THE_REST)
        if may_estimate and self.samples and not self._is_proved():
            if root.request.quick:
                self.take_up_moves()
            self._play_out(root, [each for each in self.move_searches if each.value.low < each.value.high])

    def _prove_closely(self) -> None:
        """With an unknown deck: close bounds first, and then the fractions if they come soon."""
        prover, objective = self.prover, self.root.objective
        values = [UntilClose(each.value, objective) for each in self._searches()]
        tasks: list[Stepwise] = [self.forcing, *(each.verdict for each in self._searches()), *values]
        self._narrow(portions.TRIAL_SEARCH, tasks)
        if values[0].is_final or self._is_hopeful():  # go on first, because sampling empties the memo
            self._narrow(portions.HOPEFUL_SEARCH, tasks)
        if self.samples and not self._is_close():
            self._sample_decks()
        self._narrow(THE_REST, tasks)
        if self._is_close():
            self._narrow(portions.FRACTIONS, nodes=max(0, portions.FRACTION_NODES - prover.nodes))
        if self._is_close() and not self._is_exact():
            self._settle_best()

    def _settle_best(self) -> None:
        if self.root.request.quick and not self.move_searches:
            self.take_up_moves()
        if moves := [each.value for each in self.move_searches if isinstance(each.value, MoveValueSearch)]:
            with self.prover.portion():
                self.close_best = next(iter(settle_best(moves, self.root.sign, self.prover)), None)

    def _searches(self) -> list[AssessmentSearch]:
        """Those that the answer lists."""
        return [self.whole, *([] if self.root.request.quick else self.move_searches)]

    def _tasks(self) -> list[Stepwise]:
        return [
            *self.whole.tasks,
            self.forcing,
            *(task for each in self._searches()[1:] for task in each.tasks),
        ]

    def _is_close(self) -> bool:
        return self.forcing.is_final and all(search.is_close for search in self._searches())

    def _is_proved(self) -> bool:
        return all(task.is_final for task in self._tasks())

    def _is_exact(self) -> bool:
        return self.forcing.is_final and all(search.is_exact for search in self._searches())

    def _forced(self, found: Assessment) -> int | None:
        return self.root.viewer if found.result == "win" else self.forced

    def _is_hopeful(self) -> bool:
        search = self.whole.value
        assert isinstance(search, ValueSearch)
        return search.draws_followed >= HOPEFUL_DRAWS

    def _narrow(
        self, share: Portion, tasks: list[Stepwise] | None = None, nodes: int = NO_NODE_LIMIT
    ) -> None:
        self.prover.announce("searching")
        with self.prover.portion(share, nodes):
            narrow_together(tasks or self._tasks(), self.prover)

    def _find_forced(self) -> bool:
        position, viewer = self.root.position, self.root.viewer
        if not self.whole.verdict.is_final:
            self.whole.verdict.step(self.prover)
            return False
        if self.whole.result == "loss":
            is_duel = len(position.seats_in) == 2
            others = (seat for seat in position.seats_in if seat != viewer)
            self.forced = next(
                (seat for seat in others if is_duel or self.prover.forces_win(position, seat)), None
            )
        return True

    def _sample_decks(self) -> None:
        root = self.root
        if root.request.quick:
            self.take_up_moves()
        moves = [each.move for each in self.move_searches if each.move and not each.has_close_value]
        decks = (sample_deck(root.position, root.request.seed, index) for index in count())
        with self.prover.portion(portions.DECK_SAMPLES):
            found = estimate_over(root, decks, moves) if moves else []
            self.estimates = {move: ("decks", estimate) for move, estimate in zip(moves, found, strict=False)}

    def _play_out(self, root: Root, searches: list[AssessmentSearch]) -> None:
        moves = [each.move for each in searches if each.move and each.move not in self.estimates]
        found = estimate_by_playouts(root, repeat(root.position, PLAYOUT_BATCHES), moves) if moves else []
        self.estimates |= {move: ("playouts", estimate) for move, estimate in zip(moves, found, strict=False)}

    def _one_best_move(self, found: Assessment) -> Move:
        root = self.root
        best = next(legal_moves(root.position))
        if found.value is not None:
            with self.prover.portion():
                best = value_keeping_move(
                    self.prover, root.position, root.viewer, root.objective, found.value
                )
                if found.result == "open" and root.sign > 0:
                    best = self._move_that_stays_open(best, found.value)
        return best

    def _move_that_stays_open(self, first: Move, value: Fraction) -> Move:
        root, prover = self.root, self.prover
        for move in (first, *islice(legal_moves(root.position), 200)):
            is_open = RESULT_RANKS[prover.move_result(root.position, move, root.viewer)] > 0
            if is_open and (
                move is first or prover.move_value(root.position, move, root.viewer, root.objective) == value
            ):
                return move
        return first

    def _ranked_rows(self) -> list[MoveValue]:
        root = self.root
        if len(root.position.seats_in) > 2:
            undecided = [each for each in self.move_searches if each.result == "open" and each.is_exact]
            with self.prover.portion(portions.TIE_PLAYOUTS):
                self._play_out(replace(root, objective="win"), undecided)
        return self._mark_ties(root.in_order(map(self._row, self.move_searches)))

    def _row(self, search: AssessmentSearch) -> MoveValue:
        assert search.move is not None
        found = search.proved()
        row = MoveValue(
            move=search.move, result=found.result, value=found.value, turns=found.turns, bounds=found.bounds
        )
        method, estimate = self.estimates.get(search.move, (None, None))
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

    def _tightened_by(self, rows: list[MoveValue]) -> Assessment:
        """The position's own findings, tightened by those of its moves."""
        found, choose = self.whole.proved(), max if self.root.sign > 0 else min
        if found.bounds is None:
            return found
        spans = [row.bounds or (row.value or Fraction(),) * 2 for row in rows]
        low, high = found.bounds
        low, high = max(low, choose(span[0] for span in spans)), min(high, choose(span[1] for span in spans))
        if self.root.sign > 0 and any(row.result == "win" for row in rows):
            found = replace(found, result="win")
        if low == high:
            return replace(found, value=low, bounds=None)
        top = next((row for row in rows if row.bounds is not None), rows[0])
        if top.estimate is not None and top.interval is not None:
            mean, start, end = (min(max(n, float(low)), float(high)) for n in (top.estimate, *top.interval))
            found = replace(
                found, method=top.method, estimate=mean, interval=(start, end), samples=top.samples
            )
        return replace(found, bounds=(low, high))

    def _note_unsettled_samples(self, rows: list[MoveValue]) -> None:
        shown = [self.estimates[row.move][1] for row in rows if row.method == "decks"]
        self.root.notes += unsettled_note(shown)

    def _line(self, top: MoveValue, found: Assessment) -> tuple[tuple[Move, ...], tuple[Branch, ...]]:
        root = self.root
        steps: Iterator[tuple[Move, Branch | None]]
        if root.request.quick:
            return (), ()
        if top.value is not None and top.value == found.value:
            steps = best_line(self.prover, root.position, top.move, root.viewer, root.objective)
        elif self.close_best is not None:
            steps = close_line(self.prover, self.close_best)
        else:
            return (), ()
        line: list[Move] = []
        branches: list[Branch] = []
        with self.prover.portion(nodes=portions.CLOSE_LINE_NODES if self.close_best else NO_NODE_LIMIT):
            for move, branch in steps:
                line.append(move)
                branches += [branch] if branch else []
            return tuple(line), tuple(branches)
        root.notes.append(Note("line-unfinished"))
        return tuple(line), tuple(branches)
