"""The public routes. Each takes a Python function's arguments, and answers as `--json` does."""

from collections.abc import Callable
from itertools import islice
from typing import Any

from analyses.advice.efforts import EFFORTS
from red7.api.advise import advise
from red7.api.doomed import doomed
from red7.api.review import review
from red7.api.rounds import as_view
from red7.api.solve import solve
from red7.board import limits
from red7.board.arguments import Arguments
from red7.board.replies import Body, Json
from solver.errors import TooManyMovesError
from solver.game.rules import MOST_MOVES, legal_moves
from solver.game.variant import OBJECTIVES
from solver.search.budget import Monitor

_ROUND = ("position", "moves", "record", "open")
_BUDGET = ("time", "nodes", "memory", "samples", "exact", "seed", "jobs")
_READERS: dict[str, Callable[[Arguments], object]] = {
    "position": lambda given: given.text("position"),
    "moves": Arguments.moves,
    "record": Arguments.record,
    "objective": lambda given: given.choice("objective", OBJECTIVES),
    "effort": lambda given: given.choice("effort", EFFORTS),
    "seat": lambda given: given.whole("seat", 1, 4),
    "quick": lambda given: given.flag("quick"),
    "blind": lambda given: given.flag("blind"),
    "open": lambda given: given.flag("open"),
    "exact": lambda given: given.flag("exact"),
    "time": lambda given: given.amount("time", limits.MOST_SECONDS),
    "nodes": lambda given: given.amount("nodes", limits.MOST_NODES),
    "memory": lambda given: given.amount("memory", limits.MOST_MEMORY_MB),
    "samples": lambda given: given.amount("samples", limits.MOST_SAMPLES),
    "jobs": lambda given: given.whole("jobs", 1, limits.MOST_JOBS),
    "seed": Arguments.seed,
}


def answer_solve(given: Arguments, monitor: Monitor) -> Json:
    keywords = _keywords(given, *_ROUND, "objective", "seat", "quick", *_BUDGET)
    return solve(**keywords, progress=monitor.report, cancel=monitor.stop).to_json()


def answer_advise(given: Arguments, monitor: Monitor) -> Json:
    keywords = _keywords(given, *_ROUND, "effort", "objective", "blind", "time", "seed", "jobs")
    return advise(**keywords, progress=monitor.report, cancel=monitor.stop).to_json()


def answer_doomed(given: Arguments, monitor: Monitor) -> Json:
    keywords = _keywords(given, *_ROUND, "seat", "quick", *_BUDGET)
    return doomed(**keywords, progress=monitor.report, cancel=monitor.stop).to_json()


def answer_review(given: Arguments, monitor: Monitor) -> Body:
    keywords = _keywords(given, "record", "open", "effort", "objective", *_BUDGET)
    keywords["record"] = given.record_to_review()
    return review(**keywords, progress=monitor.report, cancel=monitor.stop).to_json()


def answer_moves(given: Arguments) -> Json:
    given.allow_only(_ROUND)
    position = as_view(
        given.text("position"), given.moves(), given.record(), is_open=given.flag("open")
    ).position
    moves = list(islice(legal_moves(position), MOST_MOVES + 1))
    if len(moves) > MOST_MOVES:
        raise TooManyMovesError(f"seat {position.turn} has over {MOST_MOVES:,} moves, too many to list")
    return {
        "position": str(position),
        "turn": position.turn,
        "leader": position.leader,
        "winner": position.winner,
        "moves": [{"move": str(move), "words": move.in_words()} for move in moves],
    }


def _keywords(given: Arguments, *names: str) -> dict[str, Any]:
    given.allow_only(names)
    return {name: value for name in names if (value := _READERS[name](given)) is not None}
