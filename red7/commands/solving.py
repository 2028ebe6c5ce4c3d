"""What `red7-solve solve` does once its flags are read. This module loads no typer."""

from functools import partial
from pathlib import Path

from analyses.solve.request import Request
from analyses.solve.solve import solve
from red7.commands.answering import answer, is_stdout
from red7.commands.query import Query


def solve_and_print(
    position: str | None,
    request: Request,
    as_json: bool,
    file: Path | None = None,
    out: Path | None = None,
    all_moves: bool = False,
) -> None:
    page = None
    if not as_json:
        from red7.terminal.console import Look, look_of_stdout
        from red7.terminal.solution import solution_page

        look = look_of_stdout() if is_stdout(out) else Look()
        page = partial(solution_page, look=look, quick=request.quick, all_moves=all_moves)
    answer(Query(solve, request, page), position, file, out)
