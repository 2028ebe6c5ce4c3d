"""A move and what it is worth, in words. `Move.in_words` says what the move does."""

from collections.abc import Callable
from fractions import Fraction

from analyses.solve.solution import Assessment, Interval, MoveValue, Solution
from red7.wording.numbers import (
    approximate,
    bounds_words,
    close_value,
    exactly,
    listed,
    percent,
    roughly,
    span,
)
from solver.game.move import PASS, Move
from solver.game.variant import Objective

_WIDEST_INTERVAL = {"win": 0.4, "points": 10, "match": 0.8}
_WIDEST_SHARE = 0.6


def with_words(move: Move) -> str:
    """Such as `R7 (play red 7)`. A pass is said once."""
    return str(move) if move == PASS else f"{move} ({move.in_words()})"


def with_notation(move: Move) -> str:
    """Such as `play red 7 (R7)`."""
    return str(move) if move == PASS else f"{move.in_words()} ({move})"


def to_do(move: Move) -> str:
    """To follow "you" or "to", such as `play red 7 and discard green 2 (R7:G2)`."""
    words = listed(move.in_words().split(", "))
    return words if words.split()[0] == str(move) else f"{words} ({move})"


def caption(move: Move) -> str:
    """The words to show beside a move's notation."""
    return "go out" if move == PASS else move.in_words()


def winner_moves(turns: int) -> int:
    """The winner takes the last of the turns, and every second one before it."""
    return (turns + 1) // 2


def _result_words(result: str, turns: int | None) -> str:
    return result if turns is None else f"{result} in {winner_moves(turns)}"


def _proved_value(assessment: Assessment, objective: Objective) -> str:
    """The value, or else its bounds, or else nothing."""
    if assessment.value is not None:
        return exactly(assessment.value, objective)
    if assessment.bounds is None:
        return ""
    value, bounds = close_value(assessment.bounds, objective), bounds_words(assessment.bounds, objective)
    return f"{value} ({bounds})" if value else bounds


def worth_words(result: str, value: Fraction | None, turns: int | None, objective: Objective) -> str:
    """What is proved: the result, with the value wherever the result does not imply it."""
    if turns:
        return _result_words(result, turns)
    if result == "unknown" or (objective == "win" and value in (0, 1)):
        return result
    return f"{result}, {'value unknown' if value is None else exactly(value, objective)}"


def assessment_words(assessment: Assessment, objective: Objective) -> str:
    """The result, then the value or what stands in for it. A ~ marks an estimate."""
    parts = [str(assessment.result)]
    is_decided = assessment.result in ("win", "loss")
    if objective == "win" and (is_decided or assessment.value == 0):
        return parts[0]
    if proved := _proved_value(assessment, objective):
        parts.append(proved)
    if assessment.method == "decks":
        parts += _figure("{}", assessment.estimate, assessment.interval, objective)
    if not is_decided:
        parts += _figure("{} winnable" + _unsettled(assessment), assessment.share, assessment.interval, "win")
    return ", ".join(parts + _figure("mean {}", assessment.mean, assessment.mean_interval, objective))


def _figure(words: str, value: float | None, interval: Interval | None, scale: Objective) -> list[str]:
    """Nothing for an estimate too loose to be shown without its interval."""
    if value is None or (interval and interval[1] - interval[0] > _WIDEST_INTERVAL[scale]):
        return []
    return [words.format((approximate if interval is None else roughly)(value, scale))]


def move_columns(solution: Solution, with_estimates: bool = True) -> dict[str, Callable[[MoveValue], str]]:
    """Each column of a table of moves: its title, and the words for a move, which may be empty."""
    objective = solution.objective
    plain_win = objective == "win" and not solution.position.has_chance

    def value(move: MoveValue) -> str:
        return "" if plain_win else _proved_value(move, objective)  # there the result says it all

    def estimate(move: MoveValue, by_decks: bool) -> str:
        if not with_estimates or move.estimate is None or (move.method == "decks") != by_decks:
            return ""
        # Playouts of a move whose value is proved only break ties, by the share of them won.
        scale = "win" if move.bounds is None else objective
        interval = move.interval if move.share is None else None
        return approximate(move.estimate, scale) + (f" ({span(interval, scale)})" if interval else "")

    def mean(move: MoveValue) -> str:
        if move.mean is None or (move.mean_interval and not with_estimates):
            return ""
        interval = f" ({span(move.mean_interval, objective)})" if move.mean_interval else ""
        return approximate(move.mean, objective) + interval

    value_title = {"win": "chance", "points": "points", "match": "match"}[objective]
    is_bounded = any(move.value is None and move.bounds for move in solution.moves)
    has_results = with_estimates or any(
        move.result != "unknown" and not move.move.passes for move in solution.moves
    )
    has_shares = any(_share(move) and (move.share or with_estimates) for move in solution.moves)
    share_title = "winnable worlds" if solution.winnable is not None else "winnable share (95%)"
    return {
        "result": lambda move: _result_words(move.result, move.turns) * has_results,
        f"proved {value_title}" if is_bounded else value_title: value,
        "estimate (95%)": lambda move: estimate(move, by_decks=True),
        share_title: lambda move: _share(move) * has_shares,
        f"mean {value_title}": mean,
        "random playouts": lambda move: estimate(move, by_decks=False),
    }


def is_telling(assessment: Assessment) -> bool:
    """Whether enough sampled worlds were settled for the winnable share to say something."""
    return assessment.interval is None or assessment.interval[1] - assessment.interval[0] <= _WIDEST_SHARE


def _share(move: MoveValue) -> str:
    if move.share is None or not is_telling(move):
        return ""
    if move.wins is not None:
        return f"{move.wins:,} ({percent(move.share)})"
    interval = f" ({span(move.interval, 'win')})" if move.interval else ""
    return percent(move.share) + interval + _unsettled(move)


def _unsettled(assessment: Assessment) -> str:
    return f", {assessment.unsettled:,} unsettled taken as lost" if assessment.unsettled else ""


def as_subject(move: Move) -> str:
    """To begin a sentence with."""
    return {"pass": "Passing", "stop": "Stopping"}.get(str(move), str(move))
