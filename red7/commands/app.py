"""Chooses the command, and imports only that one."""

import re
import signal
from pathlib import Path

from red7.commands.catalogue import COMMANDS, HELP_FLAGS, warn_if_slow
from red7.commands.failures import guarded
from red7.terminal.signals import handling_stops
from red7.terminal.streams import PROGRAM, prepare_streams
from solver.errors import Red7Error, quote

_FLAGS_WITHOUT_VALUE = {"--json", "--quick", "--exact", "--all", "--blind", "--open", *HELP_FLAGS}
# What `solve` reads without typer: these flags, with a value that needs no explaining.
_PLAIN_VALUES = {"--file": "-|[^-].*", "--out": "-|[^-].*", "--jobs": "[1-9][0-9]{0,2}"}


def run(arguments: list[str]) -> None:
    prepare_streams()
    with handling_stops(signal.default_int_handler):
        guarded(_dispatch)(arguments)


def _dispatch(arguments: list[str]) -> None:
    if "--version" in arguments:
        from red7.version import version

        print(PROGRAM, version())
        return
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:], "--help"]
    if all(argument in HELP_FLAGS for argument in arguments):
        from red7.commands.typer_apps import overview

        overview()(["--help"], prog_name=PROGRAM)
        return
    name, arguments = _split_command(_mend_positions(arguments))
    if not (name == "solve" and _solved_without_typer(arguments)):
        from red7.commands.typer_apps import app_for

        app_for(name)(arguments, prog_name=f"{PROGRAM} {name}")


def _solved_without_typer(arguments: list[str]) -> bool:
    """Answer the commonest calls directly: loading typer would double the time of a short run."""
    given = _plain_arguments(arguments)
    if given is None:
        return False
    from analyses.solve.request import Request
    from red7.commands.solving import solve_and_print
    from red7.commands.subject import Subject
    from solver.search.budget import Budget

    warn_if_slow("solve")
    file, out = (Path(given[flag]) if flag in given else None for flag in ("--file", "--out"))
    jobs = int(given["--jobs"]) if "--jobs" in given else None
    request = Request(budget=Budget.of(), quick="--quick" in given, jobs=jobs)
    solve_and_print(Subject(given.get("position"), file=file), request, "--json" in given, out)
    return True


def _plain_arguments(arguments: list[str]) -> dict[str, str] | None:
    """Each flag with its value, and the position. None if anything is left for typer to read or refuse."""
    given: dict[str, str] = {}
    left = iter(arguments)
    for argument in left:
        if argument in ("--json", "--quick"):
            given[argument] = ""
        elif argument in _PLAIN_VALUES and argument in given:  # typer's path warns of the repeat
            return None
        elif argument in _PLAIN_VALUES and re.fullmatch(_PLAIN_VALUES[argument], value := next(left, "")):
            given[argument] = value
        elif argument.startswith("-") or "position" in given:
            return None
        else:
            given["position"] = argument
    return given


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
