"""Games against the engine, kept in one file. They stay here because a seed gives every hidden card away."""

import json
import secrets
from dataclasses import asdict, dataclass
from pathlib import Path
from threading import Lock

from analyses.files import explaining_write_errors, write_atomically
from analyses.rounds.game import Game, dealt_again, with_own_move
from analyses.rounds.new_game import new_game
from red7.board.limits import MOST_GAMES_KEPT
from solver.errors import Red7Error, quote_path
from solver.game.variant import Mode
from solver.position import parse_position
from solver.search.budget import Budget

FORMAT = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class SavedGame:
    position: str | None
    players: int | None
    mode: Mode | None
    seed: int
    level: int
    open: bool
    match: bool
    rounds: list[list[str]]  # the moves of every seat, with no draw named

    def replayed(self) -> Game:
        """The engine's moves are read back too, so that a newer engine cannot change the past."""
        game = new_game(
            None if self.position is None else parse_position(self.position),
            players=self.players,
            mode=self.mode,
            seat=None,
            seed=self.seed,
            is_open=self.open,
            is_match=self.match,
            objective=None,
            budget=Budget.of(),
            level=self.level,
        )
        for index, moves in enumerate(self.rounds):
            game = dealt_again(game) if index else game
            for move in moves:
                game = with_own_move(game, move)
        return game


class SavedGames:
    """The file is read for every request, so that two servers can share it."""

    def __init__(self, folder: Path) -> None:
        self._file, self._lock = folder / "games.json", Lock()

    def get(self, name: str) -> SavedGame:
        with self._lock:
            if (game := self._read().get(name)) is None:
                raise Red7Error(f"there is no such game among the last {MOST_GAMES_KEPT}: start a new one")
        return game

    def add(self, game: SavedGame) -> str:
        """Gives the game's name."""
        name = secrets.token_hex(8)
        self.replace(name, None, game)
        return name

    def replace(self, name: str, old: SavedGame | None, new: SavedGame) -> None:
        with self._lock:
            games = self._read()
            if games.pop(name, None) != old:
                raise Red7Error("this game has moved on in another tab: reload the page")
            kept = [*games.items(), (name, new)][-MOST_GAMES_KEPT:]
            with explaining_write_errors(self._file):
                self._file.parent.mkdir(parents=True, exist_ok=True)
            content = {"format": FORMAT, "games": {each: asdict(game) for each, game in kept}}
            write_atomically(self._file, json.dumps(content))

    def _read(self) -> dict[str, SavedGame]:
        """Refuses a file that it cannot read, which a write would otherwise destroy."""
        try:
            content = json.loads(self._file.read_bytes())
            if content["format"] <= FORMAT:
                return {name: SavedGame(**fields) for name, fields in content["games"].items()}
            cause = f"it has format {content['format']}, so upgrade red7-solve"
        except FileNotFoundError:
            return {}
        except OSError as error:
            cause = f"{(error.strerror or 'unreadable').lower()}; choose another folder with --state"
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            cause = "it is damaged, so move it away, or choose another folder with --state"
        raise Red7Error(f"cannot read the saved games in {quote_path(self._file)}: {cause}")
