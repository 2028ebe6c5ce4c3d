"""Every command, known without importing it."""

import warnings
from importlib import import_module
from typing import NamedTuple

from red7.terminal.streams import complain
from red7.wording.slowness import INTERPRETED

HELP_FLAGS = ["--help", "-h"]


class Entry(NamedTuple):
    job: str
    searches: bool = True


COMMANDS = {
    "solve": Entry("The verdict, every move's value and the best line."),
    "advise": Entry("What to play at a real table, with each move's chance."),
    "equilibrium": Entry("The game value and the unexploitable strategy of a hidden endgame."),
    "serve": Entry("The analysis board, in the browser."),
    "doomed": Entry("Is this deal lost, and why."),
    "odds": Entry("The exact chance of being stuck on the first turn.", searches=False),
    "deal": Entry("Seeded random deals, one a line.", searches=False),
    "survey": Entry("Solve many deals and report the statistics."),
    "tree": Entry("Export a game tree or a proof."),
    "verify": Entry("Check a proof.", searches=False),
    "review": Entry("Annotate a played round."),
    "coach": Entry("One player's errors and habits over many rounds."),
    "play": Entry("Play a round or a match against the engine."),
    "arena": Entry("Play bots against each other on duplicate deals."),
    "puzzle": Entry("Make puzzles, or judge one."),
    "rules": Entry("The rules and the notation on one screen.", searches=False),
}


def warn_if_slow(name: str) -> None:
    if COMMANDS[name].searches and not import_module("solver.search.prover").COMPILED:
        complain(INTERPRETED)
        warnings.filterwarnings("ignore", "red7: " + INTERPRETED[:20])  # the API would say it again
