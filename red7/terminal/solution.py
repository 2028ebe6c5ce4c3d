"""The plain output of `solve`."""

from rich.console import RenderableType
from rich.text import Text

from analyses.solve.solution import MoveValue, Solution
from red7.terminal.cards import move_label
from red7.terminal.console import Look
from red7.terminal.layout import Columns
from red7.terminal.line import best_line
from red7.terminal.page import Section, effort, full_page, one_line
from red7.wording.lines import target_without_line
from red7.wording.moves import move_columns
from red7.wording.verdict import is_proved_best, passing_sentences, value_sentences, verdict

_MOST_MOVES = 50


def solution_page(
    solution: Solution, given: frozenset[str], line: int | None, *, look: Look, quick: bool, all_moves: bool
) -> str:
    position = solution.position
    details = value_sentences(solution) + passing_sentences(solution)
    if "score" in given:
        details += target_without_line(solution)
    if quick and line is not None:
        return one_line(position, given, line, " ".join([verdict(solution), *details]))
    sections: list[Section] = [
        [Text(verdict(solution), "bold"), *map(Text, details)],
        _moves(solution, all_moves),
        best_line(solution, "score" in given),
        [*map(Text, solution.notes), Text(_footer(solution), "dim")],
    ]
    return full_page(position, given, line, sections, look)


def _moves(solution: Solution, all_moves: bool) -> list[RenderableType]:
    if not solution.moves:
        return []
    moves = solution.moves if all_moves else solution.moves[:_MOST_MOVES]
    columns = {title: [cell(move) for move in moves] for title, cell in move_columns(solution).items()}
    columns = {title: cells for title, cells in columns.items() if any(cells)}
    marks = [_mark(move, solution) for move in moves]
    rows: list[list[Text | str]] = [
        [mark, move_label(move.move), *cells, move.move.in_words()]
        for mark, move, *cells in zip(marks, moves, *columns.values(), strict=True)
    ]
    whose = f"Seat {solution.position.turn}'s moves, best first"
    if solution.seat != solution.position.turn:
        whose += f", with results for seat {solution.seat}"
    parts: list[RenderableType] = [Text(whose + ":"), Columns(rows, ["", "move", *columns, "in words"])]
    if left_out := len(solution.moves) - len(moves):
        parts.append(Text(f"  and {left_out:,} more, which --all lists"))
    return [*parts, *(Text(legend, "dim") for legend in _legends(solution, marks))]


def _mark(move: MoveValue, solution: Solution) -> str:
    if move.tied and move is not solution.moves[0]:
        return "="
    return "*" if move.move in solution.best else ""


def _legends(solution: Solution, marks: list[str]) -> list[str]:
    keys = ["* best" if is_proved_best(solution) else "* first, but not proved best"]
    if "=" in marks:
        keys.append("= tied: the samples cannot tell it from the first")
    if any(move.turns is not None for move in solution.moves):
        keys.append('"in N" counts the winner\'s moves')
    legends = ["; ".join(keys)]
    if any(move.estimate is not None and move.method != "decks" for move in solution.moves):
        legends.append(
            "Random playouts are an estimate of how a move fares if everyone then plays at random."
        )
    return legends


def _footer(solution: Solution) -> str:
    state = "Exact" if solution.exact else "Interrupted" if solution.interrupted else "Not exact"
    cure = (
        "" if solution.exact or solution.interrupted else " A larger --time, --nodes or --samples tells more."
    )
    cost = effort(solution.nodes, solution.seconds)
    return f"{state}; seat {solution.seat}'s view, objective {solution.objective}; {cost}.{cure}"
