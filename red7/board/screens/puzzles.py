"""One new puzzle at a time."""

from analyses.puzzles.model import HARDEST, KINDS
from red7.api.puzzle import puzzle
from red7.board.arguments import Arguments
from red7.board.replies import Json
from red7.web.puzzles import puzzle_data
from solver.errors import Red7Error
from solver.search.budget import Monitor

_SECONDS = 30


def find(given: Arguments, monitor: Monitor) -> Json:
    pack = puzzle(
        count=1,
        seed=given.seed() or 0,
        kind=given.choice("kind", KINDS),
        theme=given.text("theme"),
        difficulty=given.whole("difficulty", 1, HARDEST),
        time=_SECONDS,
        progress=monitor.report,
        cancel=monitor.stop,
    )
    if not pack.puzzles:
        raise Red7Error(f"no such puzzle turned up in {_SECONDS} seconds: skip to try again, or ask for less")
    return puzzle_data(pack.puzzles[0])
