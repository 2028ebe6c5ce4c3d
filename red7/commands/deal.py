"""`red7-solve deal`."""

from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from analyses.deals import Deals, Deck
from analyses.fairness.band import DEFAULT_BAND
from red7.api.deal import deal
from red7.commands.dealing import DECK, HAND, PLAYERS, with_switch_flags
from red7.commands.flag_values import whole_option, word_option
from red7.commands.options import JobsFlag, JsonFlag, ModeFlag
from red7.commands.output import check_output, set_aside, write_report, writer
from red7.formats.deal_sheets import check_sheet, sheet_bytes
from red7.formats.endings import Format
from red7.terminal.progress import exit_if_stopped, watching
from red7.terminal.streams import complain, json_line
from red7.wording.deals import band_words
from red7.wording.numbers import counted
from red7.wording.slowness import INTERPRETED
from solver.errors import Red7Error
from solver.game.variant import HAND_SIZE

_LINES_A_WRITE = 100
_SHEETS: list[Format] = ["pdf", "html"]


@dataclass(frozen=True, slots=True)
class _Output:
    out: Path | None
    as_json: bool
    title: str | None
    is_sheet: bool

    def check(self, deals: Deals) -> None:
        if self.out is not None and self.is_sheet:
            check_sheet(len(deals), self.out, self.title)
            if deals.dealer.variant.uses_deck and deals.dealer.deck == "unknown":
                complain("the sheet leaves the deck to be shuffled: to stack that too, add --deck known")
        if self.title is not None and not self.is_sheet:
            complain("warning: only a sheet has a --title: give --out a name that ends in .pdf or .html")

    def write(self, deals: Deals, keeps_old: bool = False) -> None:
        if self.out is not None and self.is_sheet:
            if keeps_old:
                set_aside(self.out)
            write_report(self.out, sheet_bytes(deals, self.out, self.title))
            return
        lines = map(json_line, deals.json_lines()) if self.as_json else (f"{each}\n" for each in deals)
        with writer(self.out, lambda: keeps_old) as write:
            while block := "".join(islice(lines, _LINES_A_WRITE)):
                write(block)


@with_switch_flags
def command(
    players: Annotated[int, PLAYERS] = 2,
    count: Annotated[int, whole_option("--count", "How many deals.")] = 1,
    seed: Annotated[int | None, whole_option("--seed", "The same seed always gives the same deals.")] = None,
    mode: ModeFlag = "basic",
    hand: Annotated[int, HAND] = HAND_SIZE,
    deck: Annotated[Deck, DECK] = "unknown",
    seat: Annotated[
        str | None,
        word_option(
            "--seat", ("1", "2", "3", "4", "starter"), "Show only this seat's hand, as its player sees it."
        ),
    ] = None,
    fair: Annotated[
        bool, Option("--fair", help="Keep only deals in which the seats' estimated win rates are near even.")
    ] = False,
    band: Annotated[
        int | None,
        whole_option("--band", f"How near, in percentage points either way; {DEFAULT_BAND} by default."),
    ] = None,
    jobs: JobsFlag = None,
    as_json: JsonFlag = False,
    out: Annotated[
        Path | None,
        Option(
            "--out", metavar="F", help="Write to this file. A .pdf or .html is a sheet to stack decks from."
        ),
    ] = None,
    title: Annotated[str | None, Option("--title", metavar="TEXT", help="The title of the sheet.")] = None,
    **switches: Any,
) -> None:
    """Print random deals, one position a line. Without --seed, a new seed is picked and named on stderr.

    Examples:
      red7-solve deal --players 3 --count 5 --seed 7
      red7-solve deal --seed 7 --seat starter
      red7-solve deal --seed 7 --mode advanced --hand 3 --deck known
      red7-solve deal --fair --count 2 --seed 7 --out sheet.html
    """
    viewer: Any = int(seat) if seat in ("1", "2", "3", "4") else seat
    deals = deal(players, count=count, seed=seed, mode=mode, hand=hand, deck=deck, seat=viewer, **switches)
    if band is not None and not fair:
        raise Red7Error("--band says how even a fair deal must be: add --fair")
    ways = dict.fromkeys(_SHEETS, "leave out --seat, since a sheet shows every hand")
    kind = check_output(out, as_json, _SHEETS if seat is None else (), several=count > 1, ways=ways)
    output = _Output(out, kind == "json", title, kind in _SHEETS)
    output.check(deals)
    if seed is None and not as_json:
        complain(f"dealt with --seed {deals.seed}")
    if fair:
        _deal_fairly(deals, band, jobs, output)
    else:
        output.write(deals)


def _deal_fairly(wanted: Deals, band: int | None, jobs: int | None, output: _Output) -> None:
    # Plain deals do not wait for the engine.
    from analyses.fairness.fair_deals import fair_deals
    from solver.search.prover import COMPILED

    if not COMPILED:
        complain(INTERPRETED)
    with watching("fair deals", len(wanted)) as monitor:
        found = fair_deals(wanted, band, jobs, monitor)
    if found:
        output.write(found, keeps_old=found.shortfall is not None)
    complain(
        f"kept {len(found):,} of {counted(found.tried, 'deal')}" + f": {band_words(found.band)}" * bool(found)
    )
    exit_if_stopped(monitor)
    if found.shortfall is not None:
        raise Red7Error(found.shortfall)
