"""The errors that callers meet."""

import os
from typing import Any

_LONGEST_QUOTE = 60


class Red7Error(ValueError):
    """Bad input. The message names the cause and how to mend it."""


class NotationError(Red7Error):
    """Text that is not a position or a move."""


class IllegalMoveError(Red7Error):
    """A well-written move that the position does not allow."""


class NotTextError(Red7Error):
    """A binary file, where text is wanted."""


class TooManyMovesError(Red7Error):
    """A composed position whose moves are too many to list."""


class TooLargeError(Red7Error):
    """A position whose tree does not fit the memory allowed."""


class WorkerKilledError(Red7Error):
    """A worker process ended abruptly. What was finished before that still holds."""


class BotError(Red7Error):
    """A bot hung, crashed or made an illegal move."""

    bot: str | None = None
    position: str | None = None  # as the bot saw it
    results: Any = None  # of an arena's deals before this one


class IllegalBotMoveError(BotError, IllegalMoveError):
    """For programs that catch either."""


class Cancelled(Exception):
    """A call was cancelled, and it has no partial answer to give."""


def quote(text: str) -> str:
    """Quote a user's text for a message: shortened, and with no control characters."""
    text = text.strip()
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "..."
    return quote_path(text)


def quote_path(path: str | os.PathLike[str]) -> str:
    """Like `quote`, but whole, since the end of a path matters most."""
    return '"' + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in os.fspath(path)) + '"'
