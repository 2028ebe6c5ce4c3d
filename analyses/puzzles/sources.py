"""Taking puzzles from saved packs, and exercises from records."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from analyses.notes import Note
from analyses.puzzles.brief import Brief
from analyses.puzzles.exercises import PlayedMove, exercise_from, played_moves
from analyses.puzzles.grading import GradedChoice, easiest_first
from analyses.puzzles.judges import judge_for
from analyses.puzzles.model import Puzzle
from analyses.puzzles.orders import Order
from analyses.puzzles.packs import Pack, Repeats, is_printed_pack, read_puzzles
from analyses.puzzles.trimming import trimmed
from analyses.rounds.reading import parse_rounds
from solver.errors import Red7Error
from solver.search.budget import Monitor, OutOfBudget
from solver.search.prover import Prover

_JSON_OR_PAGE = re.compile(r'\{\s*"\w+"\s*:|\A\W*<[!a-z]', re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Source:
    """What one file holds."""

    name: str  # for messages
    items: Sequence[Puzzle | PlayedMove]
    is_record: bool = False


def read_source(text: str, name: str, title: str) -> Source:
    """A pack or a record, told apart by their content. Exercises cite a record by its `title`."""
    if "|" not in text or _JSON_OR_PAGE.search(text) or is_printed_pack(text):
        if puzzles := read_puzzles(text, name):
            return Source(name, puzzles)
        raise Red7Error(f"{name} holds no puzzles")
    try:
        return Source(name, list(played_moves(title, parse_rounds(text))), is_record=True)
    except Red7Error as error:
        raise type(error)(f"{name}, {error}") from error


def drawn_from(sources: Sequence[Source], order: Order, excluded: Sequence[Puzzle], monitor: Monitor) -> Pack:
    """The budget is for each move of a record, and for each puzzle that is trimmed."""
    brief, count, unwanted = order.brief, order.count, Repeats(excluded)
    _refuse_misfit(brief, sources)
    reader = _Reader(brief, Prover(order.budget, monitor))
    fitting = (each for each in reader.puzzles(sources) if brief.admits(each) and each not in unwanted)
    chosen = _graded(list(fitting), order) if brief.graded else tuple(islice(fitting, count))
    remarks = []
    if len(chosen) < (count or 1):
        names = sources[0].name if len(sources) == 1 else f"{len(sources)} files"
        code = "few-fit" if reader.offered else "no-thrown-win"
        remarks.append(Note(code, count=len(chosen), offered=reader.offered, source=names))
    if monitor.stop.is_set():
        remarks.append(Note("interrupted"))
    elif reader.unsettled:
        remarks.append(Note("positions-unsettled", count=reader.unsettled))
    return Pack(chosen, "; ".join(remarks) or None)


def _refuse_misfit(brief: Brief, sources: Sequence[Source]) -> None:
    items = (item for source in sources for item in source.items)
    if brief.trim and any(isinstance(item, PlayedMove) or item.lapse for item in items):
        raise Red7Error("an exercise keeps the cards of its round: leave out trim")
    if brief.kind == "points" and all(source.is_record for source in sources):
        raise Red7Error("an exercise is about a thrown win: choose the kind win or blind, or leave it out")


def _graded(puzzles: Sequence[Puzzle], order: Order) -> tuple[Puzzle, ...]:
    if order.count is None or order.count >= len(puzzles):
        return easiest_first(puzzles)
    choice = GradedChoice(order.count, sorted({puzzle.difficulty for puzzle in puzzles}))
    for puzzle in puzzles:
        choice.add(puzzle)
    return choice.puzzles()


class _Reader:
    """Makes a puzzle of each item that gives one, and keeps the tally."""

    def __init__(self, brief: Brief, prover: Prover) -> None:
        self._brief, self._prover = brief, prover
        self.offered = self.unsettled = 0

    def puzzles(self, sources: Sequence[Source]) -> Iterator[Puzzle]:
        """A later file adds only what the earlier ones lack."""
        earlier, done, total = Repeats(), 0, sum(len(source.items) for source in sources)
        for source in sources:
            found = []
            for item in source.items:
                if self._prover.monitor.stop.is_set():
                    return
                puzzle, done = self._puzzle_of(item, done, total), done + 1
                self.offered += puzzle is not None
                if puzzle is not None and puzzle not in earlier:
                    found.append(puzzle)
                    yield puzzle
            for puzzle in found:
                earlier.add(puzzle)

    def _puzzle_of(self, item: Puzzle | PlayedMove, done: int, total: int) -> Puzzle | None:
        if isinstance(item, Puzzle) and not self._brief.trim:
            return item
        prover = self._prover
        prover.restart()
        prover.announce("finding puzzles", done, total)
        try:
            if isinstance(item, Puzzle):
                return trimmed(judge_for(item.kind, prover, item.position.mover), item)
            return exercise_from(item, self._brief, prover)
        except OutOfBudget:
            self.unsettled += 1
            return None
