"""A round or a match of one person against the engine, which plays every other seat."""

from dataclasses import dataclass, replace
from typing import Any

from analyses.advice.model import Advice
from analyses.answers.advise import advise
from analyses.players.engine import EnginePlayer
from analyses.players.player import pick_move
from analyses.rounds.record import Record, rounds_text
from solver.dealing import deal, shuffled
from solver.errors import IllegalMoveError, Red7Error, quote
from solver.game.cards import ALL_CARDS, cards_in
from solver.game.move import Move
from solver.game.view import View
from solver.notation.moves import parse_move
from solver.position import Position
from solver.search.budget import Monitor


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Game:
    """Immutable: `play`, `undo` and `next_round` return the game as it then stands. Seats count from 1."""

    _record: Record
    _engine: EnginePlayer
    _earlier: tuple[Record, ...] = ()  # the rounds of the match before this one
    seat: int  # the person's
    seed: int
    open: bool
    match: bool
    round: int = 1

    @property
    def position(self) -> Position:
        """What the person may see."""
        return _view(self, self.seat - 1).position

    @property
    def moves(self) -> tuple[Move, ...]:
        """This round's moves so far, without the cards that the engine drew unseen."""
        return _view(self, self.seat - 1).moves

    @property
    def record(self) -> str:
        """This round as text for `review`. It shows every hand."""
        return str(self._record)

    @property
    def match_record(self) -> str:
        """Every round so far, as one text for `review`."""
        return rounds_text(rounds_of(self))

    @property
    def level(self) -> int:
        """The engine's strength, from 1 to 5."""
        return self._engine.level

    @property
    def winner(self) -> int | None:
        """Of this round."""
        return self._record.end.winner

    @property
    def scores(self) -> tuple[int, ...]:
        """With this round's points, once it is over."""
        return self._record.scores

    @property
    def match_winners(self) -> tuple[int, ...]:
        """Empty until the match is over; equal scores share the win."""
        return self._record.match_winners if self.match else ()

    def play(self, move: Move | str) -> "Game":
        """Make the person's move, then the engine's until it is the person's turn or the round is over."""
        return with_replies(with_own_move(self, move))

    def hint(self) -> Move:
        """What the engine would play at full strength, seeing only what the person may see."""
        return advice_in(self).best

    def undo(self) -> "Game":
        """Take back the person's last move of this round, and the replies to it."""
        record = self._record
        own = [at for at in range(len(record.moves)) if record.positions[at].turn == self.seat]
        if not own:
            raise Red7Error("there is nothing to undo: you have not moved in this round")
        return replace(self, _record=record.up_to(own[-1]))

    def next_round(self) -> "Game":
        """Deal the match's next round, and play it up to the person's turn."""
        return with_replies(dealt_again(self))

    def to_json(self) -> dict[str, Any]:
        """What the person may see."""
        return {
            "position": str(self.position),
            "seat": self.seat,
            "seed": self.seed,
            "level": self.level,
            "round": self.round,
            "moves": [str(move) for move in self.moves],
            "winner": self.winner,
            "scores": list(self.scores),
            "match_winners": list(self.match_winners),
        }

    def __repr__(self) -> str:
        return f"<Game as seat {self.seat}: {self.position}>"

    def _repr_svg_(self) -> str | None:
        return self.position._repr_svg_()


# The single steps, for a front end that shows each one. Their seats are indices from 0.


def rounds_of(game: Game) -> tuple[Record, ...]:
    """With every hand. The last is the one being played."""
    return (*game._earlier, game._record)


def advice_in(game: Game, monitor: Monitor | None = None) -> Advice:
    """For the seat to move."""
    if game.winner is not None:
        raise Red7Error(f"the round is over, and seat {game.winner} has won")
    return advise(_view(game, game._record.end.mover), game._engine.request, monitor)


def last_mover(game: Game) -> int:
    return game._record.positions[-2].mover


def awaits_engine(game: Game) -> bool:
    return game.winner is None and game._record.end.turn != game.seat


def with_own_move(game: Game, move: Move | str) -> Game:
    move = parse_move(move) if isinstance(move, str) else move
    if isinstance(move, Move) and move.drawn is not None:
        raise IllegalMoveError(
            f"{quote(str(move))} names a draw, but the deck decides: play {move.naming(None)}"
        )
    # Checked on the person's view, so that a refusal cannot give away where a card lies.
    game.position.play(move)
    return _with_move(game, move)


def with_engine_move(game: Game, monitor: Monitor | None = None) -> Game:
    return _with_move(game, pick_move(game._engine, _view(game, game._record.end.mover), game.seed, monitor))


def with_replies(game: Game) -> Game:
    while awaits_engine(game):
        game = with_engine_move(game)
    return game


def dealt_again(game: Game) -> Game:
    if not game.match or game.match_winners:
        raise Red7Error(
            "there is no next round: " + ("the match is over" if game.match else "this is no match")
        )
    if game.winner is None:
        raise Red7Error("this round is not over yet: play on, or pass")
    start, scored = game._record.start, game._record.scored_cards
    position = deal(game.seed, game.round, start.players, start.variant, gone=scored, scores=game.scores)
    record = Record(position, heading=game._record.heading)
    return replace(game, _record=record, _earlier=rounds_of(game), round=game.round + 1)


def _view(game: Game, seat: int) -> View[Position]:
    """The only way that anyone, the engine included, looks at the cards."""
    return game._record.view(seat, game.open)


def _with_move(game: Game, move: Move) -> Game:
    # One order for the whole round, so that undoing a move does not change the deck.
    order = shuffled(cards_in(ALL_CARDS), f"play {game.seed} {game.round}")
    return replace(game, _record=game._record.then(move, order))
