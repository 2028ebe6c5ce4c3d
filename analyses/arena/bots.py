"""From a bot's name to a player."""

import os
import shlex
import sys
from pathlib import Path
from typing import NamedTuple

from analyses.advice.model import BULK_SHARE, AdviceRequest
from analyses.arena.calling import BotFunction, history_wanted
from analyses.arena.guests import FilePlayer, FunctionPlayer, ProgramPlayer
from analyses.players.engine import SLOPPINESS, EnginePlayer
from analyses.players.guide import GuidePlayer
from analyses.players.player import Player
from analyses.players.simple import GreedyPlayer, RandomPlayer
from solver.errors import Red7Error, quote, quote_path

MOVE_SECONDS = 30.0  # above the default budget of `solve`, which a bot may call
_PROGRAM = "run:"

BUILT_IN: dict[str, Player] = {
    "engine": EnginePlayer(AdviceRequest(search_share=BULK_SHARE)),
    "normal": EnginePlayer(AdviceRequest()),
    "instant": EnginePlayer(AdviceRequest("instant")),
    **{f"level{level}": EnginePlayer(AdviceRequest(), level) for level in SLOPPINESS},
    "guide": GuidePlayer(),
    "greedy": GreedyPlayer(),
    "random": RandomPlayer(),
}


class Bot(NamedTuple):
    name: str
    player: Player
    files: tuple[Path, ...] = ()  # that its name mentions
    code: tuple[Path, ...] = ()  # those of them that it seems to run, and not to write


def bot_from(given: BotFunction | str, seed: int = 0, seconds: float = MOVE_SECONDS) -> Bot:
    """From a function, a built-in name, `file.py:function` or `run:COMMAND`.

    The last two start a process at their first move, and end it when the player is dropped.
    """
    if callable(given):
        name = getattr(given, "__name__", type(given).__name__)
        return Bot(name, FunctionPlayer(name, given, history_wanted(given)))
    if not isinstance(given, str):
        raise Red7Error(f"a bot is a function or a name, not {type(given).__name__}")
    if (name := given.strip()).lower() in BUILT_IN:
        return Bot(name.lower(), BUILT_IN[name.lower()])
    if name.lower().startswith(_PROGRAM):
        command = name[len(_PROGRAM) :]
        words = _words_of(command)
        program = [word for word in words if not word.startswith("-")][:2]  # as in `node bot.mjs`
        return Bot(given, ProgramPlayer(given, seed, seconds, command), _files(words), _files(program))
    file, _, function = name.rpartition(":")
    if not (file and function.isidentifier()):
        raise Red7Error(
            f"unknown bot {quote(given)}: give my_file.py:function, run:COMMAND,"
            f" or one of {', '.join(BUILT_IN)}"
        )
    path = Path(os.path.expanduser(file)).absolute()
    if path.suffix != ".py" or not os.path.isfile(path):
        raise Red7Error(f"there is no Python file {quote_path(path)}")
    search_path = [os.path.abspath(folder) for folder in sys.path]
    return Bot(given, FilePlayer(given, seed, seconds, path, function, search_path), (path,), (path,))


def _words_of(command: str) -> list[str]:
    try:
        words = shlex.split(command, posix=os.name == "posix")
    except ValueError as error:
        raise Red7Error(f"cannot read the command {quote(command)}: {str(error).lower()}") from None
    if not words:
        raise Red7Error('run: needs a command, as in "run:node bot.mjs"')
    return words


def _files(words: list[str]) -> tuple[Path, ...]:
    return tuple(map(Path, filter(os.path.isfile, map(os.path.expanduser, words))))
