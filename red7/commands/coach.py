"""`red7-solve coach`"""

import sys
from typing import Annotated

from analyses.advice.efforts import EFFORTS, Effort
from analyses.coach.accounts import NO_PLAYER
from analyses.coach.coach import coach
from analyses.coach.report import Fault
from red7.commands import options
from red7.commands.flag_values import whole_option, word_option
from red7.commands.output import check_output, is_stdout, write_report
from red7.commands.status import BAD_INPUT
from red7.formats.records import count_rounds, record_files, rounds_in_files
from red7.terminal.progress import exit_if_stopped, watching
from red7.terminal.streams import complain, json_line
from red7.wording.coach import NO_MOVES, fault_sentence
from solver.errors import Red7Error


def command(
    paths: options.RecordsArgument,
    seat: Annotated[
        int | None, whole_option("--seat", "The player's seat; by default the one that each record names.")
    ] = None,
    effort: Annotated[
        Effort | None,
        word_option("--effort", EFFORTS, "As in review; by default normal, but instant beyond 200 rounds."),
    ] = None,
    as_json: options.JsonFlag = False,
    seed: options.SeedFlag = 0,
    jobs: options.JobsFlag = None,
    out: options.OutFlag = None,
) -> None:
    """Find what one player's decisions cost over many rounds, apart from luck, and name the habits.

    Rounds count as played in the order given, and a folder's files by name. A bad record is reported, and
    the rest are judged. An --out that ends in .html gets a page to share.

    Examples:
      red7-solve coach games
      red7-solve coach monday.txt friday.txt --seat 2 --out coach.html
    """
    files = record_files(paths)
    kind = check_output(out, as_json, ["html"], inputs=files)
    last_told = None

    def tell(fault: Fault) -> None:
        nonlocal last_told
        if (fault.file, fault.error) != last_told:  # such as every round of a file that names no player
            complain(fault_sentence(fault) + ", as with --seat 1" * (fault.error == NO_PLAYER))
        last_told = fault.file, fault.error

    with watching("judging rounds") as monitor:
        expected = count_rounds(files) if monitor.report else None
        found = coach(rounds_in_files(files), seat, effort, seed, jobs, monitor, expected, tell)
    if not found.rounds:
        exit_if_stopped(monitor)
        if not found.skipped:
            raise Red7Error(NO_MOVES)
        sys.exit(BAD_INPUT)
    if kind == "json":
        report = json_line(found.to_json())
    elif kind == "html":
        from red7.web.reports import coach_html

        report = coach_html(found)
    else:
        from red7.terminal.coach import coach_page
        from red7.terminal.console import Look, look_of_stdout, rendered

        report = rendered(*coach_page(found), look=look_of_stdout() if is_stdout(out) else Look())
    write_report(out, report, found.interrupted)
    exit_if_stopped(monitor)
    if found.skipped:
        sys.exit(BAD_INPUT)
