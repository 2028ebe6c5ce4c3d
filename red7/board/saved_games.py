"""A stored game against the engine. The page never gets it: its seed gives every hidden card away."""

from dataclasses import dataclass, replace
from typing import Any

from analyses.rounds.game import Game, dealt_again, with_own_move
from analyses.rounds.new_game import new_game
from red7.board.store import reading_content
from solver.game.variant import Mode
from solver.position import parse_position
from solver.search.budget import Budget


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

    @classmethod
    def read(cls, content: Any) -> "SavedGame":
        with reading_content():
            return cls(**content)

    def begun(self) -> Game:
        """Refuses settings that do not fit together."""
        return new_game(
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

    def replayed(self) -> Game:
        """The engine's moves are read back too, so that a newer engine cannot change the past."""
        with reading_content():
            game = self.begun()
            for index, moves in enumerate(self.rounds):
                game = dealt_again(game) if index else game
                for move in moves:
                    game = with_own_move(game, move)
        return game

    def at(self, game: Game) -> "SavedGame":
        moves = [str(move.naming(None)) for move in game.moves]
        return replace(self, rounds=[*self.rounds[: game.round - 1], moves])
