"""A game against the engine. Every answer is made from the person's view, and none holds the seed."""

import secrets
from collections.abc import Callable
from dataclasses import asdict

from analyses.players.engine import STRONGEST
from analyses.rounds.game import (
    Game,
    advice_in,
    awaits_engine,
    dealt_again,
    rounds_of,
    with_engine_move,
    with_own_move,
)
from red7.board.arguments import Arguments
from red7.board.games import PLAY, game_as_shown, game_named
from red7.board.replies import Json
from red7.board.saved_games import SavedGame
from red7.board.screens.rounds import round_data, standing_data
from red7.board.store import Document, Store
from red7.web.taps import taps_of
from red7.wording.advice import why_advised
from red7.wording.play import hint as hint_sentences
from solver.errors import Red7Error
from solver.game.cards import card_text
from solver.game.variant import MODES
from solver.search.budget import Monitor


def start(store: Store, given: Arguments) -> Json:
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
    game = saved.begun()
    return _game_data(store.add(PLAY, asdict(saved)), game)


def show(store: Store, given: Arguments) -> Json:
    document = game_named(store, PLAY, given)
    return _game_data(document, SavedGame.read(document.content).replayed())


def move(store: Store, given: Arguments) -> Json:
    return _change(store, given, lambda game: with_own_move(_at_own_turn(game), given.needed_text("move")))


def reply(store: Store, given: Arguments, monitor: Monitor) -> Json:
    """One move of the engine's."""

    def replied(game: Game) -> Game:
        if not awaits_engine(game):
            raise Red7Error("it is not the engine's turn")
        game = with_engine_move(game, monitor)
        monitor.check_in("moving")  # a move from half a search is not kept
        return game

    return _change(store, given, replied)


def undo(store: Store, given: Arguments) -> Json:
    return _change(store, given, Game.undo)


def next_round(store: Store, given: Arguments) -> Json:
    return _change(store, given, dealt_again)


def hint(store: Store, given: Arguments, monitor: Monitor) -> Json:
    game = SavedGame.read(game_as_shown(store, PLAY, given).content).replayed()
    advice = advice_in(_at_own_turn(game), monitor)
    monitor.check_in("advising")
    return {
        "move": str(advice.best),
        "cards": [card_text(tap.card) for tap in taps_of(advice.best)],
        "words": ". ".join(hint_sentences(advice)),
        "why": "".join(why_advised(advice)),
    }


def _change(store: Store, given: Arguments, change: Callable[[Game], Game]) -> Json:
    document = game_as_shown(store, PLAY, given)
    saved = SavedGame.read(document.content)
    game = change(saved.replayed())
    return _game_data(store.replace(document, asdict(saved.at(game))), game)


def _at_own_turn(game: Game) -> Game:
    if awaits_engine(game):
        raise Red7Error(f"it is seat {game.position.turn}'s turn, and the engine plays that seat")
    return game


def _game_data(document: Document, game: Game) -> Json:
    rounds = rounds_of(game)
    seen = rounds[-1].seen_by(game.seat - 1, game.open)
    return {
        "game": document.name,
        "version": document.version,
        "rounds": game.round,
        "round": round_data(seen, game.seat, may_move=not awaits_engine(game)),
        "standing": standing_data(rounds, game.seat) if game.match else None,
        "you": game.seat,
        "level": game.level,
        "mode": seen.start.variant.mode,
    }
