"""Calling a user's function, and saying what went wrong in it."""

import traceback
from collections.abc import Callable
from inspect import Parameter, signature
from pathlib import Path
from typing import TypeAlias

from solver.errors import quote, quote_path
from solver.game.move import Move

BotFunction: TypeAlias = Callable[..., Move | str]

ROOT = Path(__file__).parents[2]
PACKAGES = ("red7", "analyses", "solver")
_HISTORY = ("start", "moves")


def history_wanted(function: BotFunction) -> tuple[str, ...]:
    """The fields of a view that it takes by name. Just one of them, with a default, means something else."""
    try:
        _, *parameters = signature(function).parameters.values()
    except ValueError:  # it is not written in Python, or takes nothing
        return ()
    named = [each for each in parameters if each.name in _HISTORY and each.kind != Parameter.VAR_POSITIONAL]
    return tuple(each.name for each in named if len(named) > 1 or each.default is Parameter.empty)


def answer_text(answer: object) -> str:
    if isinstance(answer, Move | str):
        return str(answer)
    raise NoMove(f'{quote(repr(answer))} is not a move: give a Move or text such as "R7:G2"')


class NoMove(Exception):
    """An answer of another type."""


def described(error: BaseException) -> str:
    """With the last line of the user's own code that ran."""
    packages = [ROOT / package for package in PACKAGES]
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not (
            frame.filename.startswith("<frozen") or any(map(Path(frame.filename).is_relative_to, packages))
        )
    ]
    place = f" at {Path(frames[-1].filename).name}, line {frames[-1].lineno}" if frames else ""
    return f"{type(error).__name__} {quote_path(str(error)[:200])}{place}"
