"""The dialogue of `play`."""

import sys
from collections.abc import Callable
from contextlib import suppress
from difflib import get_close_matches
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import Protocol

from rich.text import Text

from analyses.rounds.game import (
    Game,
    advice_in,
    awaits_engine,
    dealt_again,
    with_engine_move,
    with_own_move,
)
from red7.terminal.cards import coloured
from red7.terminal.console import show
from red7.terminal.layout import Columns
from red7.terminal.progress import exit_if_stopped, watching
from red7.terminal.table import position_table
from red7.wording import play as wording
from solver.errors import Red7Error, quote, quote_path
from solver.game.rules import FEW_MOVES, legal_moves

_HELP = Columns(
    [
        (coloured("R7  :G2  R7:G2"), "play a card, discard one, or both"),
        (coloured(":G5+  stop"), "discard and draw; end the turn after a 3 has drawn"),
        (coloured("B5.R2  Y1xV7"), "with icons: a 5 plays again; a 1 takes a card"),
        (coloured("R7cG2  R7dG2"), "with icons: a 7 moves a card to the canvas, or onto the deck"),
        ("pass", "go out of the round"),
        ("moves", "list your legal moves"),
        ("hint", "ask the engine, which looks only at what you can see"),
        ("undo", "take back your last move"),
        ("save [FILE]", "write this round to a file"),
        ("save match [FILE]", "write every round of the match to one file"),
        ("table", "show the table again"),
        ("quit", "leave"),
    ]
)


class Files(Protocol):
    def after_move(self, game: Game) -> None: ...

    def save(self, game: Game, name: str, whole_match: bool) -> Path: ...


class Sitting:
    """One person at the prompt, until they quit or the input ends."""

    def __init__(self, game: Game, files: Files) -> None:
        self._game, self._files = game, files
        self._has_left = False
        self._commands: dict[str, Callable[[], None]] = {
            "moves": lambda: show(_legal_moves(self._game)),
            "hint": self._hint,
            "undo": self._undo,
            "table": self._show_table,
            "next": self._next_round,
            "help": lambda: show(_HELP),
            "quit": self._leave,
        }

    def run(self) -> None:
        _enable_line_editing()
        show(
            Text(wording.welcome(self._game)),
            coloured("Type a move (R7, :G2, R7:G2, pass) or moves, hint, undo, save, help, quit."),
        )
        self._play_on()
        while not self._has_left:
            try:
                self._obey(input("> ").strip())
            except EOFError:
                print()
                return
            except UnicodeDecodeError:
                show(Text("That is not text in this terminal's encoding: try again."))
            except Red7Error as error:
                show(coloured(f"{error}."))

    def _obey(self, typed: str) -> None:
        first, _, rest = typed.partition(" ")
        word = {"?": "help", "exit": "quit", "q": "quit"}.get(first.lower(), first.lower())
        if word == "save":
            self._save(rest.strip())
        elif word in self._commands and not rest:
            self._commands[word]()
        elif close := get_close_matches(word, [*self._commands, "save"], 1, cutoff=0.7):
            raise Red7Error(f"{quote(typed)} is not a command: the nearest is {close[0]}")
        elif typed:
            self._become(with_own_move(self._game, typed))
            show(coloured(wording.last_move(self._game)))
            self._play_on()
        elif self._game.winner is not None:
            self._next_round() if _has_next_round(self._game) else self._leave()

    def _become(self, game: Game) -> None:
        self._game = game
        try:
            self._files.after_move(game)
        except Red7Error as error:  # the game goes on, and `save` can try another place
            show(Text(f"Not saved: {error}."))

    def _play_on(self) -> None:
        while awaits_engine(self._game):
            with watching("thinking") as monitor:
                game = with_engine_move(self._game, monitor)
            exit_if_stopped(monitor)
            self._become(game)
            show(coloured(wording.last_move(game)))
        self._show_table()

    def _show_table(self) -> None:
        show("", position_table(self._game.position), *_standing(self._game))

    def _hint(self) -> None:
        with watching("thinking") as monitor:
            advice = advice_in(self._game, monitor)
        exit_if_stopped(monitor)
        show(*map(coloured, wording.hint(advice)))

    def _undo(self) -> None:
        self._become(self._game.undo())
        show(Text("Your last move is taken back."))
        self._show_table()

    def _next_round(self) -> None:
        self._game = dealt_again(self._game)
        show("", Text(f"Round {self._game.round}", "bold"))
        self._play_on()

    def _save(self, typed: str) -> None:
        first, _, rest = typed.partition(" ")
        whole_match = self._game.match and first.lower() == "match"
        path = self._files.save(
            self._game, (rest if whole_match else typed).strip().strip("\"'"), whole_match
        )
        show(Text(f"Saved to {quote_path(path)}, for red7-solve review or play --resume."))

    def _leave(self) -> None:
        self._has_left = True


def _legal_moves(game: Game) -> Text:
    moves = list(islice(legal_moves(game.position), FEW_MOVES + 1))
    more = "  and more" * (len(moves) > FEW_MOVES)
    return coloured("  ".join(map(str, moves[:FEW_MOVES])) + more or "The round is over.")


def _has_next_round(game: Game) -> bool:
    return game.match and not game.match_winners


def _standing(game: Game) -> list[Text]:
    """What the person can do now, or how the round and the match have ended."""
    if not game.position.is_over:
        return [Text(wording.your_turn(game.position))]
    lines = [coloured(wording.round_outcome(game), "bold")]
    if game.match:
        lines.append(Text(wording.match_standing(game)))
    then = "deals the next round" if _has_next_round(game) else "leaves"
    return [*lines, Text(f"Enter {then}; you can still save or undo.")]


def _enable_line_editing() -> None:
    if sys.stdin is None:
        raise Red7Error("stdin is closed, so there are no moves to read")
    if sys.stdin.isatty():
        with suppress(ImportError):
            import_module("readline")
