"""What `red7-solve solve` does once its flags are read. This module loads no typer."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analyses.solve.request import Request
from red7.commands.answering import answer
from red7.commands.output import is_stdout, wants_json
from red7.commands.query import Query
from red7.commands.quick_duels import quick_duel_lines
from red7.commands.subject import Subject

if TYPE_CHECKING:
    from analyses.solve.solution import Solution

_SHEET_FIELDS = (
    "seat", "objective", "result", "value", "exact", "turns", "forced", "best", "line", "share",
    "advice.best", "advice.moves.0.chance",
)  # fmt: skip


def solve_and_print(
    subject: Subject,
    request: Request,
    as_json: bool,
    out: Path | None = None,
    all_moves: bool = False,
    resume: bool = False,
) -> None:
    page: Callable[[Solution, frozenset[str], str | None], str] | None = None
    if not as_json:
        from red7.terminal.console import Look, look_of_stdout
        from red7.terminal.solution import solution_page

        look = look_of_stdout() if is_stdout(out) else Look()
        page = partial(solution_page, look=look, quick=request.quick, all_moves=all_moves)
    query = Query(
        partial(_solve, wants_json(out, as_json)), request, page, _SHEET_FIELDS, shortcut=quick_duel_lines
    )
    answer(query, subject, out, resume, {"svg": _picture, "png": _picture, "html": _page})


def _solve(as_json: bool, *arguments: Any) -> "Solution":
    from analyses.answers.advised import solve_advised, solve_for_a_reader  # the shortcut may leave no row

    return (solve_advised if as_json else solve_for_a_reader)(*arguments)


def _picture(solution: "Solution") -> str:
    from red7.web.solution import solution_svg

    return solution_svg(solution)


def _page(solution: "Solution") -> str:
    from red7.web.reports import solution_html

    return solution_html(solution)
