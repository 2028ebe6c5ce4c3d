"""The typer application for one command, or for the list of them."""

import inspect
import re
from collections import Counter
from functools import wraps
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperCommand, TyperOption

from red7.commands.catalogue import COMMANDS, HELP_FLAGS, warn_if_slow
from red7.commands.failures import guarded
from red7.terminal.streams import PROGRAM, complain

_OVERVIEW = """An exact solver and endgame analyser for the card game Red7.

A position is hand/palette for each seat, with | between seats, all in quotes.
Without a command, it is solved. Each command has its own --help.

Examples:
  red7-solve "R7O3G2/B4 | Y6I5V1/G5"
  red7-solve advise "G6O4B3I3V3Y2B1/O3 | ???????/Y4"
  red7-solve doomed "V1I2/B4 | R7O6/G5"
  red7-solve rules
"""
_HELP_SETTINGS = {"help_option_names": HELP_FLAGS, "max_content_width": 100}


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Warn of a repeated flag, of which typer keeps the last value without a word."""
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for flag, times in Counter(given).items():
            if times > 1 and isinstance(flag, TyperOption) and not (flag.multiple or flag.is_flag):
                complain(f"{flag.opts[0]} was given {times} times, but takes one value: only the last counts")
        return super().parse_args(ctx, args)


def overview() -> typer.Typer:
    """The list of commands, with none of them imported."""

    def flags(version: bool = typer.Option(False, "--version", help="Show the version and exit.")) -> None:
        """Only listed: `app.py` answers it."""

    app = _new_app()
    app.callback(help=_keep_layout(_OVERVIEW))(flags)
    for name, entry in COMMANDS.items():
        app.command(name, short_help=entry.job)(lambda: None)
    return app


def app_for(name: str) -> typer.Typer:
    command = import_module(f"red7.commands.{name}").command

    @wraps(command)
    def announced(**flags: Any) -> None:
        warn_if_slow(name)
        command(**flags)

    app = _new_app()
    # Guarded inside typer too, which would report a closed pipe as a failed check.
    app.command(
        cls=_Command,
        help=_keep_layout(inspect.getdoc(command) or COMMANDS[name].job),
        context_settings=_HELP_SETTINGS,
    )(guarded(announced))
    return app


def _new_app() -> typer.Typer:
    # Plain help, because boxes would wrap the examples and spoil them for pasting.
    return typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings=_HELP_SETTINGS,
    )


def _keep_layout(text: str) -> str:
    """Mark the paragraphs that hold examples, so that typer does not rewrap them."""
    return "\n\n".join(
        "\b\n" + paragraph
        if re.search(rf"^\s*{PROGRAM} ", paragraph, re.M) and "\b" not in paragraph
        else paragraph
        for paragraph in text.split("\n\n")
    )
