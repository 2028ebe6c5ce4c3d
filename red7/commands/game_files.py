"""Where `play` saves, so that it never writes over another game."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from analyses.files import check_writable, write_atomically
from analyses.rounds.game import Game
from red7.commands.output import set_aside
from red7.formats.endings import format_for
from red7.formats.text import read_text
from solver.errors import Red7Error


class GameFiles:
    def __init__(self, out: Path | None, first: Game) -> None:
        self._out, self._first = out, first
        self._written: dict[Path, int] = {}  # each file's round, or 0 for the whole match

    def after_move(self, game: Game) -> None:
        if self._out is not None:
            self._write(self._out, game, game.match)

    def save(self, game: Game, name: str, whole_match: bool) -> Path:
        """To the file named, or else where the same was last saved."""
        same = [path for path, held in self._written.items() if held == self._content(game, whole_match)]
        if name:
            path = Path(os.path.expanduser(name))
            check_game_file(path)
        elif self._out is not None:
            path, whole_match = self._out, game.match
        else:
            path = same[-1] if same else _unused_name("match" if whole_match else "round")
        self._write(path, game, whole_match)
        return path

    def _content(self, game: Game, whole_match: bool) -> int:
        return 0 if whole_match else game.round

    def _write(self, path: Path, game: Game, whole_match: bool) -> None:
        content, text = self._content(game, whole_match), game.match_record if whole_match else game.record
        if self._written.get(path) != content and not self._is_continued(path, game, whole_match):
            set_aside(path)
        write_atomically(path, text, keeps_draft=False)  # the game goes on, and can be saved elsewhere
        self._written[path] = content

    def _is_continued(self, path: Path, game: Game, whole_match: bool) -> bool:
        """Whether the file holds just what this game was resumed from."""
        resumed = self._first.match_record if whole_match else self._first.record
        with suppress(Red7Error):
            return (
                (whole_match or game.round == self._first.round)
                and path.is_file()
                and read_text(path) == resumed
            )
        return False


def check_game_file(path: Path) -> None:
    format_for(path, ["text"], {"json": "give the saved record to review --json"})
    check_writable(path)


def _unused_name(kind: str) -> Path:
    return next(path for number in count(1) if not (path := Path(f"red7-{kind}-{number}.txt")).exists())
