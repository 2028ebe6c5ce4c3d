"""Puzzles, and the verdict on a composed one."""

from collections.abc import Iterable, Iterator

from rich.console import RenderableType
from rich.text import Text

from analyses.puzzles.checking import PuzzleCheck
from analyses.puzzles.model import Puzzle, line_texts
from red7.terminal.cards import cards_label, coloured, move_label
from red7.terminal.console import Look, rendered
from red7.terminal.layout import Columns
from red7.terminal.line import line_rows
from red7.terminal.page import Section
from red7.terminal.table import position_table
from red7.wording import puzzles as wording
from red7.wording.explanations import explanation
from red7.wording.numbers import listed
from red7.wording.repairs import change_words, repairs_headline
from solver.game.cards import set_of
from solver.game.move import Move
from solver.game.variant import Objective


def puzzle_page(puzzle: Puzzle, number: int, solutions: bool, look: Look) -> str:
    """Themes count as part of the solution, since they give it away."""
    question = [
        Text.assemble((f"Puzzle {number}: {wording.task(puzzle)}", "bold"), f" ({wording.grade(puzzle)})"),
        Text(wording.instructions(puzzle)),
        position_table(puzzle.position, puzzle.position.mover),
    ]
    answer = _solution(puzzle) if solutions else ()
    # The position is never wrapped, so that it can be copied.
    return f"{rendered(*question, look=look)}{puzzle.position}\n{rendered(*answer, look=look)}"


def check_sections(check: PuzzleCheck, solutions: bool) -> list[Section]:
    """`solutions` adds the refutations."""
    if check.sound is None:
        return [
            [Text("Unknown: the search stopped before the proof was done. Raise --time or --nodes.", "bold")]
        ]
    if check.puzzle is None:
        return [
            [Text(f"Unsound: {listed(check.faults)}.", "bold")],
            [Text("Main line:"), line_rows(check.position, check.solution)] if check.solution else [],
            _second_solutions(check),
            _repairs(check),
        ]
    task = wording.task(check.puzzle).lower()
    return [
        [Text(f"Sound: {task}, with one solution; {wording.grade(check.puzzle)}.", "bold")],
        list(_solution(check.puzzle)),
        list(_refutations(check.puzzle)) if solutions else [],
        [_removable(check), *_trimmed(check)],
        _repairs(check),
    ]


def _solution(puzzle: Puzzle) -> Iterator[RenderableType]:
    last = puzzle.steps[-1]
    objective: Objective = "points" if puzzle.kind == "points" else "win"
    yield Text(f"Solution ({wording.outcome(last, last.answer)}):")
    yield line_rows(puzzle.position, puzzle.solution, objective, you=puzzle.position.mover)
    for paragraph in explanation(puzzle):
        yield from ("", coloured(paragraph))
    if puzzle.themes:
        yield from ("", Text("Themes:"), Columns(wording.themes(puzzle)))


def _refutations(puzzle: Puzzle) -> Iterator[RenderableType]:
    for number, step in enumerate(puzzle.steps, 1):
        rows: list[list[Text | str]] = [
            [move_label(attempt.move), _moves(attempt.reply)]
            + ([] if attempt.value is None else [wording.outcome(step, attempt)])
            for attempt in step.refuted
            if attempt.value is not None or not attempt.move.passes
        ]
        if rows:
            yield Text(f"Wrong tries on your move {number}, each with its refutation:")
            yield Columns(rows)


def _repairs(check: PuzzleCheck) -> Section:
    if check.repairs is None:
        return []
    rows: list[list[Text | str]] = [
        [
            coloured(change_words(repair)),
            move_label(repair.puzzle.solution[0]),
            str(repair.puzzle.win_in or "-"),
            str(repair.puzzle.difficulty),
            str(repair.puzzle.position),
        ]
        for repair in check.repairs
    ]
    heading = ("change", "key", "moves", "grade", "position")
    return [Text(repairs_headline(check), "bold"), *[Columns(rows, heading)] * bool(rows)]


def _trimmed(check: PuzzleCheck) -> Section:
    if check.trimmed is None or not check.trimmed.removed:
        return []
    without = cards_label(set_of(check.trimmed.removed))
    return [Text.assemble("Trimmed, without ", without, ":"), Text(str(check.trimmed.position))]


def _second_solutions(check: PuzzleCheck) -> Section:
    rows: list[list[Text | str]] = [
        [
            move_label(second.move),
            Text.assemble("instead of ", move_label(second.instead_of)),
            Text.assemble("after ", _moves(second.after)) if second.after else "on the first move",
        ]
        for second in check.second_solutions
    ]
    return [Text("Second solutions:"), Columns(rows)] if rows else []


def _removable(check: PuzzleCheck) -> Text:
    if check.removable is None:
        return Text("The search for removable cards did not finish. Raise --time or --nodes.")
    if not check.removable:
        return Text("No card of a hand or palette can be removed without changing the solution.")
    return Text.assemble(
        "Removable, each on its own, with the same solution: ", cards_label(set_of(check.removable))
    )


def _moves(line: Iterable[Move]) -> Text:
    return coloured(" ".join(line_texts(line)))
