"""`red7-solve advise`"""

from dataclasses import replace
from functools import partial
from typing import Annotated

from typer import Option

from analyses.advice.model import Advice, AdviceRequest
from analyses.answers.advise import advise
from analyses.solve.request import Request
from red7.commands import options
from red7.commands.answering import answer
from red7.commands.flag_values import seconds_option, word_option
from red7.commands.output import is_stdout
from red7.commands.query import Query
from red7.commands.subject import Subject
from solver.game.variant import OBJECTIVES, Objective
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Monitor
from solver.search.prover import Prover

_SHEET_FIELDS = (
    "seat",
    "objective",
    "best",
    "moves.0.chance",
    "moves.0.points",
    "moves.0.match",
    "moves.0.proved",
)


def command(
    position: options.PositionArgument = None,
    moves: options.MovesArgument = None,
    record: options.RecordFlag = None,
    is_open: options.OpenFlag = False,
    file: options.FileFlag = None,
    effort: options.EffortFlag = "normal",
    objective: Annotated[
        Objective | None,
        word_option(
            "--objective",
            OBJECTIVES,
            "What to play for; by default as in solve, but match if a score= is not all 0.",
        ),
    ] = None,
    blind: Annotated[bool, Option("--blind", help="Hide the other hands, if the text shows them.")] = False,
    as_json: options.JsonFlag = False,
    all_moves: options.AllFlag = False,
    time: Annotated[
        float | None, seconds_option("The most seconds for --effort deep; 10 by default.")
    ] = None,
    seed: options.SeedFlag = 0,
    jobs: options.JobsFlag = None,
    out: options.OutFlag = None,
    resume: options.ResumeFlag = False,
) -> None:
    """Say what to play at a real table, and each move's chance of winning.

    Write ? for the cards that you cannot see. Add the moves so far, and it also reads the other hands
    from them. The figures are the engine's estimates, except where a move is marked as proved.
    An --out that ends in .html gets a page to share.

    Examples:
      red7-solve advise "G6O4B3I3V3Y2B1/O3 | ???????/Y4"
      red7-solve advise "G6O4B3I3V3Y2B1/O3 | ???????/Y4" G6 I7
      red7-solve advise "O4R3B3I3V3Y2B1/O3 | ???????/Y4 mode=advanced" --effort deep --time 2
    """
    asked = AdviceRequest.of(effort, objective, time, seed, jobs)
    page = None
    if not as_json:
        from red7.terminal.advice import advice_page
        from red7.terminal.console import Look, look_of_stdout

        page = partial(advice_page, look=look_of_stdout() if is_stdout(out) else Look(), all_moves=all_moves)
    query = Query(
        partial(_advice, asked),
        Request(jobs=jobs),
        page,
        _SHEET_FIELDS,
        blind,
        repr((effort, objective, time, seed, blind)),
    )
    blind = blind or (record is not None and not is_open)
    answer(query, Subject(position, moves, record, file, blind, is_open), out, resume, {"html": _page})


def _advice(
    asked: AdviceRequest, view: View[Position], request: Request, monitor: Monitor | None, _: Prover | None
) -> Advice:
    """`request` says how many cores a batch leaves to this position."""
    return advise(view, replace(asked, jobs=request.jobs), monitor)


def _page(advice: Advice) -> str:
    from red7.web.reports import advice_html

    return advice_html(advice)
