"""`red7-solve arena`"""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from analyses.arena.bots import BUILT_IN, MOVE_SECONDS, bot_from
from red7.api.arena import arena, check_outputs
from red7.commands import options
from red7.commands.dealing import HAND, with_switch_flags
from red7.commands.flag_values import seconds_option, whole_option, word_option
from red7.commands.output import check_output, is_stdout, write_report, writer
from red7.terminal.arena import arena_page
from red7.terminal.console import Look, look_of_stdout, rendered
from red7.terminal.progress import exit_if_stopped, watching
from red7.terminal.streams import complain, json_line
from solver.errors import BotError, Red7Error
from solver.game.variant import HAND_SIZE, MODES, Mode


@with_switch_flags
def command(
    bots: Annotated[
        list[str] | None,
        Option(
            "--bot",
            metavar="BOT",
            help=f"Give 2 to 4: my_file.py:function, run:COMMAND, {', '.join(BUILT_IN)}.",
        ),
    ] = None,
    deals: Annotated[
        int | None,
        whole_option("--deals", "How many deals: 1,000 by default, or at most 100,000 until decided."),
    ] = None,
    players: Annotated[
        int | None,
        whole_option("--players", "More seats than bots: the last bot takes the rest."),
    ] = None,
    mode: Annotated[
        Mode | None, word_option("--mode", MODES, "The rules to play by; basic, or advanced in a match.")
    ] = None,
    match: Annotated[bool, Option("--match", help="Play on from each deal to the target score.")] = False,
    until_decided: Annotated[
        bool, Option("--until-decided", help="Stop once a sequential test has ranked the bots.")
    ] = False,
    time: Annotated[
        float, seconds_option("Seconds for each move of a bot from a file or a program.")
    ] = MOVE_SECONDS,
    games: Annotated[
        Path | None, Option("--games", metavar="F", help="Save the rounds as records, for review and coach.")
    ] = None,
    log: Annotated[
        Path | None, Option("--log", metavar="F", help="Keep each deal's result, and resume from it.")
    ] = None,
    seed: options.SeedFlag = 0,
    hand: Annotated[int, HAND] = HAND_SIZE,
    as_json: options.JsonFlag = False,
    jobs: options.JobsFlag = None,
    out: options.OutFlag = None,
    **switches: Any,
) -> None:
    """Play bots against each other, and give each one's share of the rounds with a 95% interval.

    A bot is a Python function from a red7.Position, as its seat sees it, to a move or its text; or a
    program that reads a line of JSON and writes its move. It runs with your rights: this is no sandbox.
    Each deal is played in every seating, so most of the luck cancels. Ctrl-C gives the results so far,
    and with --log the same command goes on from there.

    Examples:
      red7-solve arena --bot instant --bot greedy --until-decided
      red7-solve arena --bot greedy --bot random --players 3 --mode advanced --deals 20
      red7-solve arena --bot instant --bot greedy --match --deals 5 --games games.txt --log run.jsonl
    """
    if not bots or len(bots) == 1:
        raise Red7Error("name at least two bots, as in --bot my_file.py:choose --bot engine")
    if Path("-") in (games, log):
        raise Red7Error("--games and --log need a file, not -")
    check_outputs([file for bot in bots for file in bot_from(bot).files], games, log, out)
    as_json = check_output(out, as_json) == "json"
    with watching("playing deals", deals) as monitor, writer(games) if games else nullcontext() as write:
        try:
            found = arena(
                bots, deals, players=players, mode=mode, seed=seed, hand=hand, **switches,
                match=match, until_decided=until_decided, time=time, games=write, log=log,
                jobs=jobs, progress=monitor.report, cancel=monitor.stop,
            )  # fmt: skip
        except BotError as error:
            if not (found := error.results).deals:
                raise
    look = look_of_stdout() if is_stdout(out) else Look()
    report = json_line(found.to_json()) if as_json else rendered(*arena_page(found), look=look)
    write_report(out, report, is_partial=found.interrupted or found.fault is not None)
    if found.fault and not found.interrupted:
        raise Red7Error(found.fault.message)
    if found.fault:
        complain(found.fault.message)
    exit_if_stopped(monitor)
