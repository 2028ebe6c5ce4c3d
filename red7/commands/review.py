"""`red7-solve review`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from analyses.rounds.judgements import MatchReview
from analyses.rounds.reading import parse_rounds
from analyses.rounds.review import review_rounds
from analyses.solve.request import Request
from red7.commands import options
from red7.commands.output import check_output, is_stdout, write_report
from red7.formats.text import read_text
from red7.terminal.progress import exit_if_stopped, watching
from red7.terminal.streams import json_line
from solver.search.budget import Budget


def command(
    file: Annotated[Path, Argument(metavar="FILE", help="A record; - for stdin.", show_default=False)],
    is_open: Annotated[bool, Option("--open", help="Judge with hindsight: all known hands shown.")] = False,
    as_json: options.JsonFlag = False,
    effort: options.EffortFlag = "normal",
    objective: options.ObjectiveFlag = None,
    time: options.TimeFlag = None,
    nodes: options.NodesFlag = None,
    memory: options.MemoryFlag = None,
    samples: options.SamplesFlag = None,
    exact: options.ExactFlag = False,
    seed: options.SeedFlag = 0,
    jobs: options.JobsFlag = None,
    out: options.OutFlag = None,
) -> None:
    """Annotate a played round, and show the moves that threw the win or points away.

    A record is plain text: a position, then the moves, with any titles, numbering, marks and
    comments. A file may hold a whole match. Each move is judged by what its player could know.

    Examples:
      red7-solve review round.txt
      red7-solve review round.txt --open
      red7-solve review round.txt --effort deep --time 3
    """
    budget = Budget.of(time, nodes, memory, samples, exact)
    request = Request(objective, budget=budget, seed=seed, jobs=jobs)
    rounds = parse_rounds(read_text(file))
    as_json = check_output(out, as_json, inputs=[file], several=len(rounds) > 1) == "json"
    with watching() as monitor:
        found = review_rounds(rounds, request, is_open, monitor, effort)
    if as_json:
        reviews = found.rounds if isinstance(found, MatchReview) else [found]
        report = "".join(json_line(review.to_json()) for review in reviews)
    else:
        from red7.terminal.console import Look, look_of_stdout, rendered
        from red7.terminal.review import match_page, review_page

        page = match_page(found) if isinstance(found, MatchReview) else review_page(found)
        report = rendered(*page, look=look_of_stdout() if is_stdout(out) else Look())
    if is_stdout(out) or not monitor.stop.is_set():
        write_report(out, report)
    exit_if_stopped(monitor)
