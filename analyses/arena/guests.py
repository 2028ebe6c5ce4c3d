"""Users' bots as players: a function in this process, a Python file and a program."""

import json
import pickle
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from threading import Event
from typing import Any

from analyses.arena.calling import ROOT, BotFunction, NoMove, answer_text, described
from analyses.arena.child import Child, NoAnswer
from solver.errors import BotError, IllegalBotMoveError, Red7Error, quote_path
from solver.game.legality import why_illegal
from solver.game.move import Move
from solver.game.view import View
from solver.notation.moves import parse_move
from solver.position import Position
from solver.search.budget import Monitor

START_SECONDS = 10.0  # more, for a process's first answer
_HOST = "import sys; sys.path.insert(0, {!r}); from analyses.arena.host import serve; serve(*{!r})"
_read_move = lru_cache(1 << 14)(parse_move)


@dataclass(frozen=True, slots=True)
class FunctionPlayer:
    name: str
    function: BotFunction
    history: tuple[str, ...]  # the fields of the view that it also takes

    def move_probabilities(self, view: View[Position], monitor: Monitor | None = None) -> dict[Move, float]:
        try:
            text = answer_text(self.function(view.position, **_fields(view, self.history)))
        except NoMove as error:
            raise _illegal(self.name, view, error) from None
        except (Exception, SystemExit) as error:
            raise _fault(self.name, view, "raised an error", f": {described(error)}") from error
        return _certain(self.name, view, text)


@dataclass
class ProcessPlayer:
    """Its process starts at its first move, and ends with it. `dataclasses.replace` gives a new instance."""

    name: str
    seed: int
    seconds: float  # for a move
    child: Child | None = field(default=None, init=False)

    def move_probabilities(self, view: View[Position], monitor: Monitor | None = None) -> dict[Move, float]:
        stop = (monitor or Monitor()).stop
        # Made of what the seat sees, so that it is the same in whichever process the deal is played.
        seed = _number_for(f"{self.seed} {view.start.hands} {view.start.palettes} {len(view.moves)}")
        try:
            return _certain(self.name, view, self._answer(view, seed, stop))
        except NoAnswer as error:
            self.child = None
            raise _fault(self.name, view, str(error)) from None

    def _answer(self, view: View[Position], seed: int, stop: Event) -> str:
        raise NotImplementedError

    def _started(self, command: str | list[str]) -> Child:
        # The order of a set of strings follows the hash seed.
        self.child = Child(command, {"PYTHONHASHSEED": "0", "PYTHONUNBUFFERED": "1"})
        return self.child


@dataclass
class ProgramPlayer(ProcessPlayer):
    command: str

    def _answer(self, view: View[Position], seed: int, stop: Event) -> str:
        question = {
            "position": str(view.position),
            "legal": list(map(str, view.position.moves())),
            "start": str(view.start),
            "moves": list(map(str, view.moves)),
            "seed": seed,
        }
        seconds = self.seconds + START_SECONDS * (self.child is None)
        child = self.child or self._started(self.command)
        return child.ask(json.dumps(question).encode() + b"\n", seconds, stop).decode(errors="replace")


@dataclass
class FilePlayer(ProcessPlayer):
    path: Path
    function: str
    search_path: list[str]  # where the caller's Python looks for modules
    _history: tuple[str, ...] = field(default=(), init=False)

    def _answer(self, view: View[Position], seed: int, stop: Event) -> str:
        child = self.child or self._loaded(stop)
        question = pickle.dumps((seed, view.position, _fields(view, self._history)))
        kind, text = json.loads(child.ask(question, self.seconds, stop))
        if kind == "raised":
            raise _fault(self.name, view, "raised an error", f": {text}")
        if kind == "illegal":
            raise _illegal(self.name, view, text)
        return str(text)

    def _loaded(self, stop: Event) -> Child:
        arguments = str(self.path), self.function, _number_for(str(self.seed)), self.search_path
        child = self._started([sys.executable, "-P", "-c", _HOST.format(str(ROOT), arguments)])
        try:
            kind, content = json.loads(child.ask(b"", self.seconds + START_SECONDS, stop))
        except NoAnswer as error:
            raise NoAnswer(f"{error} while loading,") from None
        if kind != "loaded":
            self.child = None
            raise BotError(content)
        self._history = tuple(content)
        return child


def _fields(view: View[Position], names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(view, name) for name in names}


def _number_for(key: str) -> int:
    """Below 2**31, which every language holds exactly."""
    return int.from_bytes(sha256(key.encode()).digest()[:4], "big") >> 1


def _certain(name: str, view: View[Position], text: str) -> dict[Move, float]:
    try:
        move = _read_move(text)
    except Red7Error as error:
        raise _illegal(name, view, error) from error
    if reason := why_illegal(view.position, move):
        raise _illegal(name, view, f'"{move}" is not legal: {reason}')
    return {move.naming(None): 1.0}  # the deck decides what is drawn


def _illegal(name: str, view: View[Position], cause: object) -> BotError:
    return _fault(name, view, "made an illegal move", f": {cause}", IllegalBotMoveError)


def _fault(
    name: str, view: View[Position], deed: str, detail: str = "", kind: Callable[[str], BotError] = BotError
) -> BotError:
    error = kind(f'the bot {quote_path(name)} {deed} in "{view.position}"{detail}')
    error.bot, error.position = name, str(view.position)
    return error
