"""The rich console, set up so that text is never read as markup."""

import io
import os
import sys
from typing import NamedTuple

from rich.console import Console, RenderableType

_PIPE_WIDTH = 120
_NARROWEST = 20


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # rich would exit with status 1, which means a failed check


class Look(NamedTuple):
    """How to lay text out, in a form that can be sent to another process."""

    width: int = _PIPE_WIDTH
    colours: str | None = None  # rich's name of the colour system


def make_console(stderr: bool = False) -> Console:
    """NO_COLOR turns off every style. A pipe is wide unless COLUMNS says otherwise."""
    console = _Console(
        stderr=stderr,
        markup=False,
        emoji=False,
        highlight=False,
        color_system=None if os.environ.get("NO_COLOR") else "auto",
    )
    if not (console.file.isatty() or os.environ.get("COLUMNS", "").isdigit()):
        console.width = _PIPE_WIDTH
    elif console.width < _NARROWEST:
        console.width = _NARROWEST
    return console


def look_of_stdout() -> Look:
    console = make_console()
    return Look(console.width, None if console.legacy_windows else console.color_system)


def rendered(*parts: RenderableType, look: Look) -> str:
    """The parts one below another, with no padding at the ends of lines."""
    page = io.StringIO()
    console = Console(
        file=page,
        width=look.width,
        color_system=look.colours,  # type: ignore[arg-type]
        markup=False,
        emoji=False,
        highlight=False,
        legacy_windows=False,
        force_jupyter=False,
    )
    for part in parts:
        console.print(part)
    return "".join([line.rstrip(" ") + "\n" for line in page.getvalue().splitlines()])


def show(*parts: RenderableType) -> None:
    """Print the parts to stdout, one below another."""
    sys.stdout.write(rendered(*parts, look=look_of_stdout()))
    sys.stdout.flush()
