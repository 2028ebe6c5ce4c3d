"""A game against the engine. Every answer is made from the person's view, and none holds the seed."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from analyses.players.engine import STRONGEST
from analyses.rounds.game import Game, advice_in, awaits_engine, dealt_again, with_engine_move, with_own_move
from analyses.rounds.reading import parse_record
from analyses.rounds.record import Record
from red7.board.arguments import Arguments
from red7.board.replies import Json
from red7.board.saved_games import SavedGame, SavedGames
from red7.board.screens.rounds import match_data, round_data
from red7.web.taps import taps_of
from red7.wording.play import hint as hint_sentences
from solver.errors import Red7Error
from solver.game.cards import card_text
from solver.game.variant import MODES
from solver.search.budget import Monitor


class Play:
    def __init__(self, games: SavedGames) -> None:
        self._games = games

    def start(self, given: Arguments, monitor: Monitor) -> Json:
        seed = given.seed()
        saved = SavedGame(
            position=given.text("position"),
            players=given.whole("players", 2, 4),
            mode=given.choice("mode", MODES),
            seed=secrets.randbits(48) if seed is None else seed,
            level=given.whole("level", 1, STRONGEST) or STRONGEST,
            open=given.flag("open"),
            match=given.flag("match"),
            rounds=[[]],
        )
        saved.replayed()  # refuses settings that do not fit together
        return {"game": self._games.add(saved)}

    def show(self, given: Arguments, monitor: Monitor) -> Json:
        return _game_data(self._game(given))

    def move(self, given: Arguments, monitor: Monitor) -> Json:
        return self._change(given, lambda game: with_own_move(_at_own_turn(game), given.needed_text("move")))

    def reply(self, given: Arguments, monitor: Monitor) -> Json:
        """One move of the engine's, if it is to move."""

        def replied(game: Game) -> Game:
            game = with_engine_move(game, monitor) if awaits_engine(game) else game
            monitor.check_in("moving")  # a move from half a search is not kept
            return game

        return self._change(given, replied)

    def undo(self, given: Arguments, monitor: Monitor) -> Json:
        return self._change(given, Game.undo)

    def next_round(self, given: Arguments, monitor: Monitor) -> Json:
        return self._change(given, dealt_again)

    def hint(self, given: Arguments, monitor: Monitor) -> Json:
        advice = advice_in(_at_own_turn(self._game(given)), monitor)
        return {
            "move": str(advice.best),
            "cards": [card_text(tap.card) for tap in taps_of(advice.best)],
            "words": ". ".join(hint_sentences(advice)),
        }

    def record(self, given: Arguments, monitor: Monitor) -> Json:
        """With every hand once the round is over, so that a review can judge every seat."""
        game = self._game(given)
        return {"record": str(_as_seen(game)) if game.winner is None else game.record}

    def _game(self, given: Arguments) -> Game:
        return self._games.get(given.needed_text("game")).replayed()

    def _change(self, given: Arguments, change: Callable[[Game], Game]) -> Json:
        name = given.needed_text("game")
        saved = self._games.get(name)
        game = change(saved.replayed())
        rounds = [*saved.rounds[: game.round - 1], [str(move.naming(None)) for move in game.moves]]
        self._games.replace(name, saved, replace(saved, rounds=rounds))
        return _game_data(game)


def _at_own_turn(game: Game) -> Game:
    if awaits_engine(game):
        raise Red7Error(f"it is seat {game.position.turn}'s turn, and the engine plays that seat")
    return game


def _as_seen(game: Game) -> Record:
    view = parse_record(game.record).view(game.seat - 1, game.open)
    return Record(view.start, view.moves)


def _game_data(game: Game) -> Json:
    seen = _as_seen(game)
    return round_data(seen, game.seat, may_move=not awaits_engine(game)) | {
        "you": game.seat,
        "level": game.level,
        "open": game.open,
        "mode": seen.start.variant.mode,
        "round": game.round,
        "match": match_data(seen, game.seat) if game.match else None,
    }
