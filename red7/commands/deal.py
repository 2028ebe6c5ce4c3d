"""`red7-solve deal`."""

import sys
from typing import Annotated, Any

from typer import Option

from analyses.files import replacing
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
    word_option,
)
from red7.commands.options import JsonFlag, ModeChoice, ModeFlag, OutFlag, mode_of
from red7.terminal.streams import complain, json_line
from solver.game.variant import HAND_SIZE


def command(
    players: PlayersFlag = 2,
    count: Annotated[int, Option("--count", metavar="N", help="How many deals.")] = 1,
    seed: Annotated[
        int | None, Option("--seed", metavar="N", help="The same seed always gives the same deals.")
    ] = None,
    mode: ModeFlag = ModeChoice.basic,
    hand: HandFlag = HAND_SIZE,
    deck: DeckFlag = "unknown",
    seat: Annotated[
        str | None, word_option("--seat", "N|starter", "Show only this seat's hand, as its player sees it.")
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
    deals = deal(players, count=count, seed=seed, mode=mode_of(mode), hand=hand, **words)
    if seed is None and not as_json:
        complain(f"dealt with --seed {deals.seed}")
    lines = map(json_line, deals.json_lines()) if as_json else (f"{position}\n" for position in deals)
    if out is None or str(out) == "-":
        sys.stdout.writelines(lines)
    else:
        with replacing(out) as file:
            file.writelines(map(str.encode, lines))
