"""Bots: the built-in players, and users' functions from a position to a move."""

import importlib.util
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

from analyses.advice.model import BULK_SHARE, AdviceRequest
from analyses.players.engine import SLOPPINESS, EnginePlayer
from analyses.players.player import Player
from analyses.players.simple import GreedyPlayer, RandomPlayer
from solver.errors import Red7Error, quote, quote_path
from solver.game.move import Move
from solver.game.view import View
from solver.notation.moves import parse_move
from solver.position import Position
from solver.search.budget import Monitor

BotFunction: TypeAlias = Callable[[Position], Move | str]

BUILT_IN: dict[str, Player] = {
    "engine": EnginePlayer(AdviceRequest(search_share=BULK_SHARE)),
    "normal": EnginePlayer(AdviceRequest()),
    "instant": EnginePlayer(AdviceRequest("instant")),
    **{f"level{level}": EnginePlayer(AdviceRequest(), level) for level in SLOPPINESS},
    "greedy": GreedyPlayer(),
    "random": RandomPlayer(),
}


class Bot(NamedTuple):
    name: str
    player: Player


def bot_from(given: BotFunction | str) -> Bot:
    """From a function, a built-in name, or `file.py:function`."""
    if callable(given):
        name = getattr(given, "__name__", type(given).__name__)
        return Bot(name, _FunctionPlayer(name, given))
    if not isinstance(given, str):
        raise Red7Error(f"a bot is a function or a name, not {type(given).__name__}")
    if (name := given.strip().lower()) in BUILT_IN:
        return Bot(name, BUILT_IN[name])
    file, _, function = given.strip().rpartition(":")
    if not (file and function.isidentifier()):
        raise Red7Error(
            f"unknown bot {quote(given)}: give my_file.py:function, or one of {', '.join(BUILT_IN)}"
        )
    path = Path(file).expanduser().absolute()
    _function_in(path, function)  # so that a fault shows before any deal is played
    return Bot(given, _FunctionPlayer(given, _FileFunction(path, function)))


@dataclass(frozen=True, slots=True)
class _FunctionPlayer:
    name: str
    function: BotFunction

    def move_probabilities(self, view: View[Position], monitor: Monitor | None = None) -> dict[Move, float]:
        bot, place = f"the bot {quote_path(self.name)}", f'in "{view.position}"'
        try:
            answer = self.function(view.position)
        except (Exception, SystemExit) as error:
            raise Red7Error(f"{bot} raised an error {place}: {_described(error)}") from error
        try:
            move = parse_move(answer) if isinstance(answer, str) else answer
            view.position.play(move)
        except Red7Error as error:
            raise type(error)(f"{bot} made an illegal move {place}: {error}") from error
        return {move.naming(None): 1.0}  # the deck decides what is drawn


@dataclass(frozen=True, slots=True)
class _FileFunction:
    """Each process loads the file for itself. What the bot prints goes to stderr, clear of the results."""

    path: Path
    name: str

    def __call__(self, position: Position) -> Move | str:
        with redirect_stdout(sys.stderr):
            return _function_in(self.path, self.name)(position)


def _function_in(path: Path, name: str) -> BotFunction:
    function = getattr(_module_at(path), name, None)
    if not callable(function):
        raise Red7Error(f"{quote_path(path)} has no function {quote(name)}")
    return function  # type: ignore[no-any-return]


@cache
def _module_at(path: Path) -> object:
    spec = importlib.util.spec_from_file_location(f"red7_bot_{path.stem}", path)
    if spec is None or spec.loader is None or not path.is_file():
        raise Red7Error(f"there is no Python file {quote_path(path)}")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    sys.path.append(str(path.parent))  # as for a script, so that it can import its neighbours
    try:
        with redirect_stdout(sys.stderr):
            spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise Red7Error(f"loading {quote_path(path)} raised {_described(error)}") from error
    return module


def _described(error: BaseException) -> str:
    """With the last line of the user's own code that ran."""
    ours = Path(__file__).parents[2]
    packages = [ours / package for package in ("red7", "analyses", "solver")]
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not (
            frame.filename.startswith("<frozen") or any(map(Path(frame.filename).is_relative_to, packages))
        )
    ]
    place = f" at {Path(frames[-1].filename).name}, line {frames[-1].lineno}" if frames else ""
    return f"{type(error).__name__} {quote_path(str(error)[:200])}{place}"
