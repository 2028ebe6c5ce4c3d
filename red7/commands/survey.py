"""`red7-solve survey`."""

import os
import sys
from pathlib import Path
from typing import Annotated, Any, cast

from typer import Option

from analyses.deals import Dealer
from analyses.files import check_writable
from analyses.survey.run import DEFAULT_DEALS, run_survey
from analyses.survey.settings import DEFAULT_DEAL_NODES, DEFAULT_MOVE_NODES, Policy, Settings
from red7.commands.dealing import (
    DeckFlag,
    HandFlag,
    LosingFlag,
    OnesFlag,
    PassFlag,
    PlayersFlag,
    SevensFlag,
    StartFlag,
)
from red7.commands.flag_values import whole_option, word_option
from red7.commands.options import JobsFlag, JsonFlag, MemoryFlag, ModeFlag, SeedFlag
from red7.commands.output import writer
from red7.formats.survey_plot import check_plot, save_plot
from red7.terminal.console import show
from red7.terminal.progress import exit_if_stopped, watching
from red7.terminal.streams import print_json
from red7.terminal.survey import survey_report
from solver.errors import Red7Error
from solver.game.variant import HAND_SIZE

_STDOUT = Path("-")


def _valued(flag: str, metavar: str, explanation: str) -> Any:
    return Option(flag, metavar=metavar, help=explanation)


def command(
    players: PlayersFlag = 2,
    deals: Annotated[int, whole_option("--deals", "How many deals to solve.")] = DEFAULT_DEALS,
    seed: SeedFlag = 0,
    mode: ModeFlag = "basic",
    hand: HandFlag = HAND_SIZE,
    deck: DeckFlag = "known",
    start: StartFlag = "lowest",
    ones: OnesFlag = "any",
    sevens: SevensFlag = "any",
    losing: LosingFlag = "passes",
    passing: PassFlag = "any",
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
        Path | None, _valued("--out", "F", "Keep each deal's result here, and resume from it.")
    ] = None,
    as_json: JsonFlag = False,
    by_card: Annotated[bool, Option("--by-card", help="List every starting card, not every number.")] = False,
    csv: Annotated[Path | None, _valued("--csv", "F", "Write the statistics as CSV; - for stdout.")] = None,
    plot: Annotated[Path | None, _valued("--plot", "F", "Draw them to a .png, .svg or .pdf file.")] = None,
    jobs: JobsFlag = None,
    scheduler: Annotated[str | None, _valued("--scheduler", "ADDRESS", "Work on this Dask cluster.")] = None,
) -> None:
    """Solve many seeded deals with all hands shown, and report who is favoured and who is doomed.

    Seats are counted from the starter. The results depend on the settings alone, not on the machine
    or the number of workers. With --out, the same command resumes after any interruption.

    Examples:
      red7-solve survey --players 2 --deals 2000
      red7-solve survey --players 3 --deals 200 --policy greedy
      red7-solve survey --deals 2000 --out deals.jsonl --csv shares.csv
    """
    if time is not None:
        raise Red7Error("a survey has no time limit, since that would tie it to the machine: use --nodes")
    words: dict[str, Any] = {"deck": deck, "start": start, "ones": ones, "passing": passing}
    words |= {"sevens": sevens, "losing": losing}
    dealer = Dealer(players, seed, mode, hand, **words)
    settings = Settings.of(
        dealer, nodes, memory, exact, cast(Policy | None, policy), policy_nodes, open_hands, quick
    )
    _check_outputs(out, csv, plot, as_json)
    with watching("solving deals", deals) as monitor:
        survey = run_survey(settings, deals, out, jobs, scheduler, monitor)
    if as_json:
        print_json(survey.to_json())
    elif csv == _STDOUT:
        sys.stdout.write(survey.to_csv())
    else:
        show(*survey_report(survey, by_card))
    exit_if_stopped(monitor)  # a part must not replace the files of a whole survey
    if csv and csv != _STDOUT:
        with writer(csv) as write:
            write(survey.to_csv())
    if plot:
        save_plot(survey, plot)


def _check_outputs(out: Path | None, csv: Path | None, plot: Path | None, as_json: bool) -> None:
    if out == _STDOUT:
        raise Red7Error("--out needs a file to resume from, not -")
    if csv == _STDOUT and as_json:
        raise Red7Error("--json and --csv - both want stdout: give --csv a file name")
    files = [os.path.realpath(path) for path in (out, csv, plot) if path]
    if len(set(files)) < len(files):
        raise Red7Error("--out, --csv and --plot would overwrite one another: give each its own file")
    if csv and csv != _STDOUT:
        check_writable(csv)
    if plot:
        check_plot(plot)
