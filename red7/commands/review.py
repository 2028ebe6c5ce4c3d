"""`red7-solve review`"""

import sys
from collections.abc import Sequence
from typing import Annotated

from typer import Option

from analyses.coach.coach import PlayedRound, totals
from analyses.coach.report import Coaching, Fault
from analyses.rounds.judgements import Review
from analyses.rounds.review import review_record
from analyses.solve.request import Request
from red7.commands import options
from red7.commands.output import check_output, is_stdout, write_report
from red7.commands.status import BAD_INPUT
from red7.formats.records import record_files, rounds_in_text
from red7.formats.text import read_text
from red7.terminal.progress import exit_if_stopped, watching
from red7.terminal.streams import complain, json_line
from red7.wording.coach import fault_sentence
from red7.wording.play import standing_sentence
from solver.errors import Red7Error
from solver.search.budget import Budget

_MOST_IN_FULL = 10  # rounds
_TOTALLED = ("rounds", "wins", "decisions", "loss", "interval", "lost", "luck", "costly")


def command(
    paths: options.RecordsArgument,
    is_open: Annotated[bool, Option("--open", help="Judge with hindsight: all known hands shown.")] = False,
    as_json: options.JsonFlag = False,
    all_moves: Annotated[bool, Option("--all", help="Show every move, even of over ten rounds.")] = False,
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
    Several rounds, files or folders get a total. An --out that ends in .html gets a page to share.

    Examples:
      red7-solve review round.txt
      red7-solve review round.txt --open
      red7-solve review round.txt --effort deep --time 3
      red7-solve review games --out games.html
    """
    budget = Budget.of(time, nodes, memory, samples, exact)
    request = Request(objective, budget=budget, seed=seed, jobs=jobs)
    files = record_files(paths)
    is_batch = len(paths) > 1 or paths[0].is_dir()
    sources, rounds, is_whole = _read(files, is_batch)
    is_several = is_batch or len(rounds) > 1
    kind = check_output(out, as_json, ["html"], inputs=files, several=is_several)
    with watching() as monitor:
        going_on = (each for each in rounds if each is rounds[0] or not monitor.stop.is_set())
        reviewed = [
            (each, review_record(each.record, request, is_open, monitor, effort)) for each in going_on
        ]
    total = totals(reviewed, effort) if is_several else {}
    last, standing = rounds[-1].record, ""
    if is_several and not is_batch and all(each.record.in_match for each in rounds):
        standing = standing_sentence(last.scores, last.match_winners, last.end.target)
    if kind == "json":
        report = _json_lines(reviewed, total if is_batch else None)
    elif kind == "html":
        from red7.web.reports import review_html

        report = review_html(reviewed, total, standing, sources)
    else:
        from red7.terminal.console import Look, look_of_stdout, rendered
        from red7.terminal.review import review_page, rounds_page

        is_brief = len(rounds) > _MOST_IN_FULL and not all_moves
        page = rounds_page(reviewed, total, standing, is_brief) if is_several else review_page(reviewed[0][1])
        report = rendered(*page, look=look_of_stdout() if is_stdout(out) else Look())
    write_report(out, report, monitor.stop.is_set())
    exit_if_stopped(monitor)
    if not is_whole:
        sys.exit(BAD_INPUT)


def _read(files: list[str], is_batch: bool) -> tuple[dict[str, str], list[PlayedRound], bool]:
    """Each file's text, the rounds, and whether all were sound. Among several files, a bad one is skipped."""
    sources, found = {}, list[PlayedRound | Fault]()
    for file in files:
        try:
            sources[file] = read_text(file)
            found += rounds_in_text(file, sources[file])
        except Red7Error as error:
            found.append(Fault(file, None, str(error)))
    rounds = [each for each in found if isinstance(each, PlayedRound)]
    for fault in (each for each in found if isinstance(each, Fault)):
        if not is_batch:
            raise Red7Error(f"line {fault.line}: " * bool(fault.line) + fault.error)
        complain(fault_sentence(fault))
    if not rounds:
        sys.exit(BAD_INPUT)
    return sources, rounds, len(rounds) == len(found)


def _json_lines(
    reviewed: Sequence[tuple[PlayedRound, Review]], total: dict[int | None, Coaching] | None
) -> str:
    """Without a total, a line for each round and no more."""
    if total is None:
        return "".join(json_line(review.to_json()) for _, review in reviewed)
    sums = [
        {"seat": seat} | {name: figure for name, figure in found.to_json().items() if name in _TOTALLED}
        for seat, found in total.items()
    ]
    lines = [played.place._asdict() | review.to_json() for played, review in reviewed]
    return "".join(map(json_line, [*lines, {"total": sums}]))
