"""`red7-solve review`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from analyses.files import check_writable, write_atomically
from analyses.rounds.reading import parse_record
from analyses.rounds.review import review_record
from analyses.solve.request import Request
from red7.commands import options
from red7.formats.text import read_text
from red7.terminal.progress import exit_if_stopped, watching
from red7.terminal.streams import json_line
from solver.errors import Red7Error
from solver.search.budget import Budget


def command(
    file: Annotated[Path, Argument(metavar="FILE", help="A record; - for stdin.", show_default=False)],
    is_open: Annotated[bool, Option("--open", help="Judge with hindsight: all known hands shown.")] = False,
    as_json: options.JsonFlag = False,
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

    A record is plain text: a position on the first line, then the moves, with optional numbering
    and # comments. Each move is judged by what its player could know.

    Examples:
      red7-solve review round.txt
      red7-solve review round.txt --open
    """
    budget = Budget.of(time, nodes, memory, samples, exact)
    request = Request(options.objective_of(objective), budget=budget, seed=seed, jobs=options.jobs_of(jobs))
    record = parse_record(read_text(file))
    if out is not None:
        if out.exists() and file.exists() and out.samefile(file):
            raise Red7Error("--out names the record itself, which would be lost: choose another file")
        check_writable(out)
    with watching() as monitor:
        review = review_record(record, request, is_open, monitor)
    if as_json:
        report = json_line(review.to_json())
    else:
        from red7.terminal.console import Look, look_of_stdout, rendered
        from red7.terminal.review import review_page

        report = rendered(*review_page(review), look=look_of_stdout() if out is None else Look())
    if out is None:
        print(report, end="")
    elif not monitor.stop.is_set():
        write_atomically(out, report)
    exit_if_stopped(monitor)
