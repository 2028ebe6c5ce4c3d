"""The plain output of `solve`."""

from rich.console import RenderableType
from rich.text import Text

from analyses.advice.model import Advice
from analyses.solve.solution import MoveValue, Solution
from analyses.solve.tolerances import TOLERANCES
from red7.terminal.advice import opening
from red7.terminal.cards import coloured
from red7.terminal.console import Look
from red7.terminal.line import best_line
from red7.terminal.move_table import move_table
from red7.terminal.page import Section, effort, full_page, one_line
from red7.wording.advice import advice_columns, legend
from red7.wording.lines import target_without_line
from red7.wording.moves import move_columns
from red7.wording.verdict import (
    is_proved_best,
    outcome,
    passing_sentences,
    value_sentences,
    verdict,
    why_solved,
)


def solution_page(
    solution: Solution, given: frozenset[str], line: str | None, *, look: Look, quick: bool, all_moves: bool
) -> str:
    position = solution.position
    details = value_sentences(solution) + passing_sentences(solution)
    if "score" in given:
        details += target_without_line(solution)
    if quick and line is not None:
        return one_line(position, given, line, " ".join([verdict(solution), *details]))
    sections: list[Section] = [
        [Text(verdict(solution), "bold"), *map(Text, details), *map(coloured, why_solved(solution))],
        _moves(solution, all_moves),
        best_line(solution, "score" in given),
        [*map(Text, solution.notes), Text(_footer(solution), "dim")],
    ]
    if (advice := solution.advice) is not None and solution.seat == advice.seat:
        is_outdone = solution.result == "unknown" and any(entry.proved == "win" for entry in advice.moves)
        proved = [outcome(solution) + "."] * (not is_outdone) + value_sentences(
            solution, with_estimates=False
        )
        sections[:2] = [opening(advice), list(map(Text, proved)), _advised_moves(solution, advice, all_moves)]
        sections[-1] = [Text(_footer(solution), "dim")]
    return full_page(position, given, line, sections, look)


def _moves(solution: Solution, all_moves: bool) -> list[RenderableType]:
    if not solution.moves:
        return []
    columns = {title: list(map(cell, solution.moves)) for title, cell in move_columns(solution).items()}
    marks = [_mark(move, solution) for move in solution.moves]
    whose = f"Seat {solution.position.turn}'s moves, best first"
    if solution.seat != solution.position.turn:
        whose += f", with results for seat {solution.seat}"
    table = move_table([row.move for row in solution.moves], marks, columns, all_moves)
    return [Text(whose + ":"), *table, *(Text(words, "dim") for words in _legends(solution, marks))]


def _advised_moves(solution: Solution, advice: Advice, all_moves: bool) -> list[RenderableType]:
    """In the engine's order, with its estimates in place of the solver's."""
    columns = {
        "equilibrium" if advice.equilibrium and title == "chance" else f"engine {title}": [
            *map(cell, advice.moves)
        ]
        for title, cell in advice_columns(advice).items()
    }
    rows = {row.move: row for row in solution.moves}
    for title, cell in move_columns(solution, with_estimates=False).items():
        columns[title] = [cell(rows[entry.move]) if rows else "" for entry in advice.moves]
    columns["result"] = [  # the advice has proofs of its own
        (entry.proved or words) if words in ("", "unknown") and not entry.move.passes else words
        for entry, words in zip(advice.moves, columns["result"], strict=True)
    ]
    marks = ["*", *[""] * (len(advice.moves) - 1)]
    return [
        Text(f"Seat {advice.seat}'s moves, best first by the engine:"),
        *move_table([entry.move for entry in advice.moves], marks, columns, all_moves),
        Text(f"* the advice. {legend(advice)}".rstrip(), "dim"),
    ]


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


def _longer(solution: Solution) -> int:
    return 10 * max(1, round(solution.seconds))


def _footer(solution: Solution) -> str:
    state = "Exact" if solution.exact else "Interrupted" if solution.interrupted else "Not exact"
    cure = (
        ""
        if solution.exact or solution.interrupted
        else f" To prove more, give it longer, as with --time {_longer(solution)}."
    )
    if solution.close:
        tolerance = format(
            float(TOLERANCES[solution.objective]), ".1%" if solution.objective == "win" else "g"
        )
        state, cure = f"Proved to within {tolerance}", " For the fractions, use --exact."
    cost = effort(solution.nodes, solution.seconds)
    return f"{state}; seat {solution.seat}'s view, objective {solution.objective}; {cost}.{cure}"
