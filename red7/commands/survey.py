"""`red7-solve survey`."""

import sys
from pathlib import Path
from typing import Annotated, Any, cast

from typer import Option

from analyses.survey.request import DEFAULT_DEALS, Dealing
from analyses.survey.run import run_survey
from analyses.survey.settings import DEFAULT_DEAL_NODES, DEFAULT_MOVE_NODES, Policy, Settings
from analyses.survey.summary import Survey
from red7.commands.dealing import DECK, HAND, MODE, PLAYERS, with_switch_flags
from red7.commands.flag_values import whole_option, word_option
from red7.commands.options import JobsFlag, JsonFlag, MemoryFlag, SeedFlag
from red7.commands.output import writer
from red7.commands.status import BAD_INPUT
from red7.formats.endings import Ways
from red7.formats.own_deals import read_deals
from red7.formats.rows import Row
from red7.formats.sheets import sheet_mark
from red7.formats.survey_files import check_files, row_lines
from red7.formats.survey_plot import check_plot, save_plot
from red7.terminal.console import show
from red7.terminal.progress import exit_if_stopped, watching
from red7.terminal.streams import complain, print_json
from red7.terminal.survey import survey_report
from red7.wording.numbers import counted
from solver.errors import Red7Error
from solver.game.switches import rules_of

_STDOUT = Path("-")
_WAYS: Ways = {
    "csv": "use --rows F for each deal, or --csv F for the statistics",
    "json": "use --out F for each deal, or --json for the statistics",
    "png": "use --plot F",
    "svg": "use --plot F",
    "pdf": "use --plot F",
}


def _valued(flag: str, metavar: str, explanation: str) -> Any:
    return Option(flag, metavar=metavar, help=explanation)


@with_switch_flags
def command(
    players: Annotated[int | None, PLAYERS] = None,
    deals: Annotated[
        int | None,
        whole_option("--deals", f"How many deals to solve; {DEFAULT_DEALS:,} by default, or all of a file."),
    ] = None,
    file: Annotated[
        Path | None, _valued("--file", "F", "Your own deals: a list, a table or JSON lines; - for stdin.")
    ] = None,
    versus: Annotated[
        list[str] | None,
        _valued("--versus", "RULES", "Solve each deal under these rules too, and compare: pass=stuck."),
    ] = None,
    seed: SeedFlag = 0,
    mode: Annotated[str | None, MODE] = None,
    hand: Annotated[int | None, HAND] = None,
    deck: Annotated[str | None, DECK] = None,
    nodes: Annotated[
        int | None, whole_option("--nodes", f"Search nodes for each deal; {DEFAULT_DEAL_NODES:,} by default.")
    ] = None,
    memory: MemoryFlag = None,
    exact: Annotated[bool, Option("--exact", help="No limit on nodes: settle every deal.")] = False,
    quick: Annotated[bool, Option("--quick", help="Leave out the length of best play.")] = False,
    time: Annotated[str | None, Option("--time", hidden=True)] = None,
    policy: Annotated[
        str | None,
        word_option(
            "--policy", ("random", "greedy", "solver", "engine"), "Also play each deal out in this way."
        ),
    ] = None,
    policy_nodes: Annotated[
        int | None,
        whole_option(
            "--policy-nodes", f"The solver policy's nodes a move; {DEFAULT_MOVE_NODES:,} by default."
        ),
    ] = None,
    open_hands: Annotated[bool, Option("--open-hands", help="Show the solver policy every hand.")] = False,
    out: Annotated[
        Path | None, _valued("--out", "F", "Keep each deal's result as JSON lines, and resume from it.")
    ] = None,
    as_json: JsonFlag = False,
    by_card: Annotated[bool, Option("--by-card", help="List every starting card, not every number.")] = False,
    rows: Annotated[Path | None, _valued("--rows", "F", "Write a CSV row a deal; - for stdout.")] = None,
    csv: Annotated[Path | None, _valued("--csv", "F", "Write the statistics as CSV; - for stdout.")] = None,
    plot: Annotated[Path | None, _valued("--plot", "F", "Draw them to a .png, .svg or .pdf file.")] = None,
    jobs: JobsFlag = None,
    scheduler: Annotated[str | None, _valued("--scheduler", "ADDRESS", "Work on this Dask cluster.")] = None,
    **switches: Any,
) -> None:
    """Solve many deals with all hands shown, and report who is favoured and who is doomed.

    Seeded deals are by default for two players, with hands of 7 and a known deck. Those of a --file
    keep their own rules, except where a flag sets one. Seats are counted from the starter.

    The results depend on the settings alone, not on the machine or the number of workers. With --out,
    the same command resumes after any interruption.

    Examples:
      red7-solve survey --players 2 --deals 2000
      red7-solve survey --players 3 --deals 200 --policy greedy
      red7-solve survey --deals 2000 --out deals.jsonl --rows deals.csv
      red7-solve survey --players 3 --deals 200 --versus pass=stuck
    """
    if time is not None:
        raise Red7Error("a survey has no time limit, since that would tie it to the machine: use --nodes")
    rules = rules_of(switches, mode=mode, deck=deck)
    dealing = Dealing(players, deals, seed, hand, rules, versus or None, file is not None)
    effort = Settings.of(nodes, memory, exact, cast(Policy | None, policy), policy_nodes, open_hands, quick)
    check_files({"--file": file, "--out": out, "--rows": rows, "--csv": csv, "--plot": plot}, _WAYS)
    _check_outputs(out, rows, csv, plot, as_json)
    bad_lines = _BadLines(as_json)
    own = None if file is None else read_deals(file, players, deals, bad_lines.report)
    with watching("solving deals") as monitor:
        survey = run_survey(*dealing.settle(effort, own), out, jobs, scheduler, monitor, rows is not None)
    if as_json:
        print_json(survey.to_json())
    elif _STDOUT in (rows, csv):
        _write_tables(survey, *(path if path == _STDOUT else None for path in (rows, csv)))
    else:
        show(*survey_report(survey, by_card))
    exit_if_stopped(monitor)  # a part must not replace the files of a whole survey
    _write_tables(survey, *(None if path == _STDOUT else path for path in (rows, csv)))
    if plot:
        save_plot(survey, plot)
    if bad_lines.count:
        complain(f"the survey leaves out {counted(bad_lines.count, 'bad line')}")
        sys.exit(BAD_INPUT)


class _BadLines:
    def __init__(self, as_json: bool) -> None:
        self._as_json, self.count = as_json, 0

    def report(self, row: Row, error: str) -> None:
        self.count += 1
        if self._as_json:
            print_json({"line": row.line, "error": error} | row.columns_json())
        else:
            complain(f"line {row.label}: {error}")


def _write_tables(survey: Survey, rows: Path | None, csv: Path | None) -> None:
    if rows:
        with writer(rows) as write:
            for line in row_lines(survey, rows):
                write(line)
    if csv:
        with writer(csv) as write:
            write(sheet_mark(csv) + survey.to_csv("\t" if csv.suffix.lower() == ".tsv" else ","))


def _check_outputs(
    out: Path | None, rows: Path | None, csv: Path | None, plot: Path | None, as_json: bool
) -> None:
    if out == _STDOUT:
        raise Red7Error("--out needs a file to resume from, not -: for each deal on stdout, use --rows -")
    wishes = {"--json": as_json, "--rows -": rows == _STDOUT, "--csv -": csv == _STDOUT}
    if len(printing := [flag for flag, prints in wishes.items() if prints]) > 1:
        raise Red7Error(f"{printing[0]} and {printing[1]} both want stdout: put a file name in place of -")
    if plot:
        check_plot(plot)
