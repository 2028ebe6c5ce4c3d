"""`red7-solve arena`"""

import os
from typing import Annotated, Any

from typer import Option

from analyses.arena.duplicate import DEFAULT_DEALS
from red7.api.arena import arena
from red7.commands import options
from red7.commands.dealing import HAND, with_switch_flags
from red7.commands.flag_values import whole_option
from red7.commands.output import check_output, is_stdout, write_report
from red7.terminal.arena import arena_page
from red7.terminal.console import Look, look_of_stdout, rendered
from red7.terminal.progress import exit_if_stopped, watching
from red7.terminal.streams import json_line
from solver.errors import Red7Error
from solver.game.variant import HAND_SIZE


@with_switch_flags
def command(
    bots: Annotated[
        list[str] | None,
        Option(
            "--bot",
            metavar="BOT",
            help="Give 2 to 4: my_file.py:function, engine, instant, level1 to level4, greedy or random.",
        ),
    ] = None,
    deals: Annotated[
        int, whole_option("--deals", "How many deals; each is played from every seat.")
    ] = DEFAULT_DEALS,
    players: Annotated[
        int | None,
        whole_option("--players", "More seats than bots: the last bot takes the rest."),
    ] = None,
    mode: options.ModeFlag = "basic",
    seed: options.SeedFlag = 0,
    hand: Annotated[int, HAND] = HAND_SIZE,
    as_json: options.JsonFlag = False,
    jobs: options.JobsFlag = None,
    out: options.OutFlag = None,
    **switches: Any,
) -> None:
    """Play bots against each other, and give each one's share of the rounds with a 95% interval.

    A bot is a Python function from a red7.Position, as its seat sees it, to a move or its text.
    Each deal is played from every seat, so most of the luck cancels. Ctrl-C gives the results so far.

    Examples:
      red7-solve arena --bot instant --bot greedy --deals 50
      red7-solve arena --bot greedy --bot random --players 3 --mode advanced --deals 20
    """
    if not bots or len(bots) == 1:
        raise Red7Error("name at least two bots, as in --bot my_file.py:choose --bot engine")
    sources = [os.path.expanduser(bot.strip().rpartition(":")[0]) for bot in bots]
    as_json = check_output(out, as_json, inputs=sources) == "json"
    with watching("playing deals", deals) as monitor:
        found = arena(
            bots, deals, players=players, mode=mode, seed=seed, hand=hand, **switches,
            jobs=jobs, progress=monitor.report, cancel=monitor.stop,
        )  # fmt: skip
    look = look_of_stdout() if is_stdout(out) else Look()
    report = json_line(found.to_json()) if as_json else rendered(*arena_page(found), look=look)
    write_report(out, report, monitor.stop.is_set())
    exit_if_stopped(monitor)
