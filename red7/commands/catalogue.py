"""Every command, known without importing it."""

from importlib import import_module
from typing import NamedTuple

from red7.terminal.streams import complain

HELP_FLAGS = ["--help", "-h"]
_SLOW = (
    "searches will be hundreds of times slower, because the kernel was not compiled at install. "
    "Install a C compiler and Python's headers, then reinstall with pip's --force-reinstall --no-cache-dir"
)


class Entry(NamedTuple):
    job: str
    searches: bool = True


COMMANDS = {
    "solve": Entry("The verdict, every move's value and the best line."),
    "advise": Entry("What to play at a real table, with each move's chance."),
    "doomed": Entry("Is this deal lost, and why."),
    "odds": Entry("The exact chance of being stuck on the first turn.", searches=False),
    "deal": Entry("Seeded random deals, one a line.", searches=False),
    "survey": Entry("Solve many deals and report the statistics."),
    "tree": Entry("Export a game tree or a proof."),
    "verify": Entry("Check a proof.", searches=False),
    "review": Entry("Annotate a played round."),
    "play": Entry("Play a round or a match against the engine."),
    "arena": Entry("Play bots against each other on duplicate deals."),
    "puzzle": Entry("Make puzzles, or judge one."),
    "rules": Entry("The rules and the notation on one screen.", searches=False),
}


def warn_if_slow(name: str) -> None:
    if COMMANDS[name].searches and not import_module("solver.search.engine").COMPILED:
        complain(_SLOW)
