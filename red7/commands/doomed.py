"""`red7-solve doomed`"""

from functools import partial

from analyses.doom.outlook import doom_with_outlook
from analyses.solve.request import Request
from red7.commands import options
from red7.commands.answering import answer
from red7.commands.output import is_stdout, wants_json
from red7.commands.query import Query
from red7.commands.subject import Subject
from solver.search.budget import Budget

_SHEET_FIELDS = (
    "seat",
    "doomed",
    "reason",
    "result",
    "forced",
    "best",
    "chance",
    "percentile",
    "win_rates.rate",
)


def command(
    position: options.PositionArgument = None,
    moves: options.MovesArgument = None,
    record: options.RecordFlag = None,
    is_open: options.OpenFlag = False,
    file: options.FileFlag = None,
    as_json: options.JsonFlag = False,
    quick: options.QuickFlag = False,
    seat: options.SeatFlag = None,
    time: options.TimeFlag = None,
    nodes: options.NodesFlag = None,
    memory: options.MemoryFlag = None,
    samples: options.SamplesFlag = None,
    exact: options.ExactFlag = False,
    seed: options.SeedFlag = 0,
    jobs: options.JobsFlag = None,
    out: options.OutFlag = None,
    resume: options.ResumeFlag = False,
) -> None:
    """Say whether a deal is lost already, and why.

    Write ? for the cards that you cannot see. Doom is always proved, never sampled. With all hands
    shown, every seat is judged, and gets an estimated win rate for play with the hands hidden.

    Examples:
      red7-solve doomed "V1I2/B4 | R7O6/G5"
      red7-solve doomed "R7O3G2Y1V5B6I2/B4 | ???????/G5" --samples 200
      red7-solve deal --seed 7 | red7-solve doomed --file -
      red7-solve deal --players 3 --count 5 | red7-solve doomed --file - --quick
    """
    budget = Budget.of(time, nodes, memory, samples, exact)
    request = Request(None, seat, budget, quick, seed, jobs)
    page = None
    if not as_json:
        from red7.terminal.console import Look, look_of_stdout
        from red7.terminal.doom import doom_page

        page = partial(doom_page, look=look_of_stdout() if is_stdout(out) else Look(), quick=quick)
    judge = partial(doom_with_outlook, is_prompt=not wants_json(out, as_json))
    query = Query(judge, request, page, _SHEET_FIELDS)
    answer(query, Subject(position, moves, record, file, is_open=is_open), out, resume)
