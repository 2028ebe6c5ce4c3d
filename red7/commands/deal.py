"""`red7-solve deal`."""

from itertools import islice
from typing import Annotated, Any

from red7.api.deal import deal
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
from red7.commands.endings import warn_of_report_ending
from red7.commands.flag_values import whole_option, word_option
from red7.commands.options import JsonFlag, ModeFlag, OutFlag
from red7.commands.output import writer
from red7.terminal.streams import complain, json_line
from solver.game.variant import HAND_SIZE

_LINES_A_WRITE = 100


def command(
    players: PlayersFlag = 2,
    count: Annotated[int, whole_option("--count", "How many deals.")] = 1,
    seed: Annotated[int | None, whole_option("--seed", "The same seed always gives the same deals.")] = None,
    mode: ModeFlag = "basic",
    hand: HandFlag = HAND_SIZE,
    deck: DeckFlag = "unknown",
    seat: Annotated[
        str | None,
        word_option(
            "--seat", ("1", "2", "3", "4", "starter"), "Show only this seat's hand, as its player sees it."
        ),
    ] = None,
    start: StartFlag = "lowest",
    ones: OnesFlag = "any",
    sevens: SevensFlag = "any",
    losing: LosingFlag = "passes",
    passing: PassFlag = "any",
    as_json: JsonFlag = False,
    out: OutFlag = None,
) -> None:
    """Print random deals, one position a line. Without --seed, a new seed is picked and named on stderr.

    Examples:
      red7-solve deal --players 3 --count 5 --seed 7
      red7-solve deal --seed 7 --seat starter
      red7-solve deal --seed 7 --mode advanced --hand 3 --deck known
    """
    words: dict[str, Any] = {"deck": deck, "start": start, "ones": ones, "passing": passing}
    words |= {"sevens": sevens, "losing": losing}
    words["seat"] = int(seat) if seat in ("1", "2", "3", "4") else seat
    deals = deal(players, count=count, seed=seed, mode=mode, hand=hand, **words)
    warn_of_report_ending(out, as_json)
    if seed is None and not as_json:
        complain(f"dealt with --seed {deals.seed}")
    lines = map(json_line, deals.json_lines()) if as_json else (f"{position}\n" for position in deals)
    with writer(out) as write:
        while block := "".join(islice(lines, _LINES_A_WRITE)):
            write(block)
