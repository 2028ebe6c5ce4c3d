"""Turns what goes wrong in a command into one message and an exit status."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from red7.commands.status import BAD_INPUT, CLOSED_PIPE
from red7.terminal.streams import complain
from solver.errors import Red7Error
from solver.search.budget import OutOfBudget


class BadFlag(Exception):
    """Not a ValueError, which typer would catch and reword."""


def guarded(action: Callable[..., None]) -> Callable[..., None]:
    @wraps(action)
    def attempt(*arguments: Any, **flags: Any) -> None:
        try:
            action(*arguments, **flags)
            sys.stdout.flush()  # or a closed pipe shows only at exit, as after a prompt of `input`
        except KeyboardInterrupt:
            _drop_output()  # what is left of a write that Ctrl-C broke would wait for its reader
            raise
        except BrokenPipeError:
            _drop_output()
            sys.exit(CLOSED_PIPE)
        except OSError as error:
            cause = error.strerror or str(error)
            complain(f"{error.filename}: {cause}" if error.filename else cause)
            _drop_output()
            sys.exit(BAD_INPUT)
        except (Red7Error, BadFlag) as error:
            complain(str(error))
            sys.exit(BAD_INPUT)
        except OutOfBudget:
            complain("the budget ran out before the answer was proved: raise --time or --nodes")
            sys.exit(BAD_INPUT)

    return attempt


def _drop_output() -> None:
    """Python flushes stdout once more at exit, which would fail again, with a traceback."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
