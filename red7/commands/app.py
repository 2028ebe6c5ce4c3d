"""Chooses the command, imports only that one, and turns its failures into messages."""

import inspect
import os
import re
import sys
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from typing import Any, NamedTuple

import typer

from red7.commands.status import BAD_INPUT, CLOSED_PIPE
from red7.terminal.streams import PROGRAM, complain, prepare_streams
from solver.budget import OutOfBudget
from solver.errors import Red7Error, quote


class Entry(NamedTuple):
    job: str
    searches: bool = True


COMMANDS = {
    "solve": Entry("The verdict, every move's value and the best line."),
    "doomed": Entry("Is this deal lost, and why."),
    "odds": Entry("The exact chance of being stuck on the first turn.", searches=False),
    "deal": Entry("Seeded random deals, one a line.", searches=False),
    "survey": Entry("Solve many deals and report the statistics."),
    "tree": Entry("Export a game tree or a proof."),
    "verify": Entry("Check a proof.", searches=False),
    "review": Entry("Annotate a played round."),
    "play": Entry("Play a round or a match against the solver."),
    "puzzle": Entry("Make puzzles, or judge one."),
    "rules": Entry("The rules and the notation on one screen.", searches=False),
}

_OVERVIEW = """An exact solver and endgame analyser for the card game Red7.

A position is hand/palette for each seat, with | between seats, all in quotes.
Without a command, it is solved. Each command has its own --help.

Examples:
  red7-solve "R7O3G2/B4 | Y6I5V1/G5"
  red7-solve doomed "V1I2/B4 | R7O6/G5"
  red7-solve rules
"""
_SLOW = (
    "searches will be hundreds of times slower, because the kernel was not compiled at install. "
    "Install a C compiler and Python's headers, then reinstall with pip's --force-reinstall --no-cache-dir"
)
_HELP_FLAGS = ["--help", "-h"]
_HELP_SETTINGS = {"help_option_names": _HELP_FLAGS, "max_content_width": 100}
_FLAGS_WITHOUT_VALUE = {"--json", "--quick", "--exact", "--all", *_HELP_FLAGS}


def run(arguments: list[str]) -> None:
    prepare_streams()
    _guarded(_dispatch)(arguments)


def _dispatch(arguments: list[str]) -> None:
    if "--version" in arguments:
        from red7.version import version

        print(PROGRAM, version())
        return
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:], "--help"]
    if all(argument in _HELP_FLAGS for argument in arguments):
        _overview()(["--help"], prog_name=PROGRAM)
    name, arguments = _split_command(_mend_positions(arguments))
    _load(name)(arguments, prog_name=f"{PROGRAM} {name}")


def _mend_positions(arguments: list[str]) -> list[str]:
    """Keep `-/B4 | ...` from being read as a flag, and take in options left outside the quotes."""
    mended: list[str] = []
    for argument in arguments:
        if mended and "|" in mended[-1] and re.match(r"[A-Za-z]+=", argument):
            mended[-1] += " " + argument
        else:
            mended.append(" " + argument if re.match(r"-(?![-A-Za-z]).*[/|]", argument, re.S) else argument)
    return mended


def _split_command(arguments: list[str]) -> tuple[str, list[str]]:
    """The command's name, which flags may precede, and its arguments."""
    at = 0
    while at < len(arguments) and arguments[at].startswith("-"):
        at += 1 if arguments[at] in _FLAGS_WITHOUT_VALUE or "=" in arguments[at] else 2
    word = arguments[at] if at < len(arguments) else ""
    if word.lower() in COMMANDS:
        return word.lower(), arguments[:at] + arguments[at + 1 :]
    if re.fullmatch(r"[A-Za-z][A-Za-z-]*", word):
        from difflib import get_close_matches

        close = get_close_matches(word.lower(), COMMANDS, 1)
        cure = f"did you mean {close[0]}?" if close else "give a position or one of " + ", ".join(COMMANDS)
        raise Red7Error(f"unknown command {quote(word)}: {cure}")
    return "solve", arguments


def _new_app() -> typer.Typer:
    # Plain help, because boxes would wrap the examples and spoil them for pasting.
    return typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings=_HELP_SETTINGS,
    )


def _overview() -> typer.Typer:
    """The list of commands, with none of them imported."""

    def flags(version: bool = typer.Option(False, "--version", help="Show the version and exit.")) -> None:
        """Only listed: `_dispatch` answers it."""

    app = _new_app()
    app.callback(help=_keep_layout(_OVERVIEW))(flags)
    for name, entry in COMMANDS.items():
        app.command(name, short_help=entry.job)(lambda: None)
    return app


def _load(name: str) -> typer.Typer:
    command = import_module(f"red7.commands.{name}").command

    @wraps(command)
    def announced(**flags: Any) -> None:
        if COMMANDS[name].searches and not import_module("solver.engine").COMPILED:
            complain(_SLOW)
        command(**flags)

    app = _new_app()
    # Guarded inside typer too, which would report a closed pipe as a failed check.
    app.command(
        help=_keep_layout(inspect.getdoc(command) or COMMANDS[name].job),
        context_settings=_HELP_SETTINGS,
    )(_guarded(announced))
    return app


def _keep_layout(text: str) -> str:
    """Mark the paragraphs that hold examples, so that typer does not rewrap them."""
    return "\n\n".join(
        "\b\n" + paragraph
        if re.search(rf"^\s*{PROGRAM} ", paragraph, re.M) and "\b" not in paragraph
        else paragraph
        for paragraph in text.split("\n\n")
    )


def _guarded(action: Callable[..., None]) -> Callable[..., None]:
    @wraps(action)
    def guarded(*arguments: Any, **flags: Any) -> None:
        try:
            try:
                action(*arguments, **flags)
            finally:
                sys.stdout.flush()
        except BrokenPipeError:
            _drop_output()
            sys.exit(CLOSED_PIPE)
        except OSError as error:
            cause = error.strerror or str(error)
            complain(f"{error.filename}: {cause}" if error.filename else cause)
            _drop_output()
            sys.exit(BAD_INPUT)
        except Red7Error as error:
            complain(str(error))
            sys.exit(BAD_INPUT)
        except OutOfBudget:
            complain("the budget ran out before the answer was proved: raise --time or --nodes")
            sys.exit(BAD_INPUT)

    return guarded


def _drop_output() -> None:
    """Python flushes stdout once more at exit, which would fail again, with a traceback."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
