"""`red7-solve odds`."""

from typing import Annotated, Any

from analyses.odds.odds import find_odds
from red7.commands.dealing import HAND, MODE, PLAYERS, with_switch_flags
from red7.commands.options import JsonFlag, OutFlag, PositionArgument
from red7.commands.output import check_output, is_stdout, write_report
from red7.terminal.console import Look, look_of_stdout, rendered
from red7.terminal.odds import odds_report
from red7.terminal.progress import watching
from red7.terminal.streams import json_line
from solver.game.switches import rules_of
from solver.position import parse_position


@with_switch_flags
def command(
    position: PositionArgument = None,
    players: Annotated[int | None, PLAYERS] = None,
    hand: Annotated[int | None, HAND] = None,
    mode: Annotated[str | None, MODE] = None,
    as_json: JsonFlag = False,
    out: OutFlag = None,
    **switches: Any,
) -> None:
    """The exact chance of having no legal move.

    Without a position it is the starter's chance over all deals: by default for 2 players and hands
    of 7. With a position it is the mover's, over every way to fill the ? in their hand.

    Examples:
      red7-solve odds --players 3
      red7-solve odds --players 4 --start left
      red7-solve odds --mode icons --hand 3
      red7-solve odds "???????/V1 | ???????/R7"
    """
    parsed = None if position is None else parse_position(position)
    as_json = check_output(out, as_json) == "json"
    with watching("counting deals") as monitor:
        odds = find_odds(parsed, players, hand, rules_of(switches, mode=mode), monitor)
    look = look_of_stdout() if is_stdout(out) else Look()
    write_report(out, json_line(odds.to_json()) if as_json else rendered(*odds_report(odds), look=look))
