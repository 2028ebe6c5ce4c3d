"""The plain output of `solve`."""

from collections.abc import Callable

from rich.console import RenderableType
from rich.text import Text

from analyses.solve.solution import MoveValue, Solution
from red7.terminal.cards import move_label
from red7.terminal.console import Look
from red7.terminal.layout import Columns
from red7.terminal.line import best_line, target_sentence
from red7.terminal.page import Section, effort, full_page, one_line
from red7.wording.numbers import approximate, exactly, percent, span
from red7.wording.verdict import is_proved_best, passing_sentences, value_sentences, verdict, winner_moves

_MOST_MOVES = 50


def solution_page(
    solution: Solution, given: frozenset[str], line: int | None, *, look: Look, quick: bool, all_moves: bool
) -> str:
    position = solution.position
    details = value_sentences(solution) + passing_sentences(solution)
    if "score" in given:
        details += _target_without_line(solution)
    if quick and line is not None:
        return one_line(position, given, line, " ".join([verdict(solution), *details]))
    sections: list[Section] = [
        [Text(verdict(solution), "bold"), *map(Text, details)],
        _moves(solution, all_moves),
        best_line(solution, "score" in given),
        [*map(Text, solution.notes), Text(_footer(solution), "dim")],
    ]
    return full_page(position, given, line, sections, look)


def _target_without_line(solution: Solution) -> list[str]:
    """A line to the end of the round says this itself."""
    position, value = solution.position, solution.value
    if solution.line or solution.objective == "match" or not position.variant.scoring:
        return []
    if solution.objective == "points" and value and not position.has_chance:
        winner = solution.seat if value > 0 else solution.forced if len(position.seats_in) == 2 else None
        if winner is not None:
            return [target_sentence(position, winner - 1, int(abs(value)))]
    return [f"To weigh whether this round takes its winner to {position.target}, use --objective match."]


def _moves(solution: Solution, all_moves: bool) -> list[RenderableType]:
    if not solution.moves:
        return []
    moves = solution.moves if all_moves else solution.moves[:_MOST_MOVES]
    columns = {title: [cell(move) for move in moves] for title, cell in _columns(solution).items()}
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


def _columns(solution: Solution) -> dict[str, Callable[[MoveValue], str]]:
    """Every column that a move could fill. The empty ones are dropped."""
    objective = solution.objective
    plain_win = objective == "win" and not solution.position.has_chance

    def value(move: MoveValue) -> str:
        if plain_win:  # the result says it all
            return ""
        if move.value is not None:
            return exactly(move.value, objective)
        return "" if move.bounds is None else " to ".join(exactly(bound, objective) for bound in move.bounds)

    def estimate(move: MoveValue, by_decks: bool) -> str:
        if move.estimate is None or (move.method == "decks") != by_decks:
            return ""
        # Playouts of a move whose value is proved only break ties, by the share of them won.
        scale = "win" if move.bounds is None else objective
        interval = move.interval if move.share is None else None
        return approximate(move.estimate, scale) + (f" ({span(interval, scale)})" if interval else "")

    def mean(move: MoveValue) -> str:
        if move.mean is None:
            return ""
        interval = f" ({span(move.mean_interval, objective)})" if move.mean_interval else ""
        return approximate(move.mean, objective) + interval

    value_title = {"win": "chance", "points": "points", "match": "match"}[objective]
    is_bounded = any(move.value is None and move.bounds for move in solution.moves)
    return {
        "result": _result,
        f"proved {value_title}" if is_bounded else value_title: value,
        "estimate (95%)": lambda move: estimate(move, by_decks=True),
        "winnable worlds" if solution.winnable is not None else "winnable share (95%)": _share,
        f"mean {value_title}": mean,
        "random playouts": lambda move: estimate(move, by_decks=False),
    }


def _result(move: MoveValue) -> str:
    if move.turns is None:
        return move.result
    return f"{move.result} in {winner_moves(move.turns)}"


def _share(move: MoveValue) -> str:
    if move.share is None:
        return ""
    if move.wins is not None:
        return f"{move.wins:,} ({percent(move.share)})"
    return percent(move.share) + (f" ({span(move.interval, 'win')})" if move.interval else "")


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
