"""The public position: a state that also knows its moves, its text and its picture."""

from typing import NamedTuple

from solver.errors import IllegalMoveError, Red7Error, quote
from solver.game.legality import play_checked
from solver.game.move import Move
from solver.game.named_cards import Card, Colour, named
from solver.game.pictures import draw
from solver.game.rules import legal_moves
from solver.game.state import State
from solver.game.view import hiding, other_hands
from solver.notation.moves import parse_move
from solver.notation.positions import read_state
from solver.notation.writing import position_text


class Seat(NamedTuple):
    """One seat's cards, each set from high to low."""

    number: int  # from 1
    is_in: bool
    hand: tuple[Card, ...]  # the cards that the position shows
    hidden: int  # how many more it holds
    palette: tuple[Card, ...]


class Position(State):
    """Immutable and hashable; `str()` gives the canonical text. Its seats count from 1."""

    __slots__ = ()

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(self.seat(number) for number in range(1, self.players + 1))

    def seat(self, number: int | None = None) -> Seat:
        """The seat with this number, from 1; by default the one to move."""
        number = self.turn if number is None else number
        if number not in range(1, self.players + 1):
            raise Red7Error(f"there is no seat {number!r}: choose one from 1 to {self.players}")
        at = number - 1
        return Seat(
            number, at in self.seats_in, named(self.hands[at]), self.hidden[at], named(self.palettes[at])
        )

    @property
    def rule_colour(self) -> Colour:
        return Colour(self.rule)

    @property
    def unseen_cards(self) -> tuple[Card, ...]:
        """The cards named nowhere, from which hidden hands and unknown draws come."""
        return named(self.unseen)

    @property
    def gone_cards(self) -> tuple[Card, ...]:
        """The cards known to be out of play."""
        return named(self.gone)

    @property
    def deck_cards(self) -> tuple[Card, ...]:
        """The known cards of the deck, from the top."""
        return tuple(map(Card, self.deck))

    def moves(self) -> list[Move]:
        """Every legal move; none once the round is over."""
        return list(legal_moves(self))

    def play(self, move: Move | str) -> "Position":
        """The position after a move, given as a `Move` or as text."""
        if isinstance(move, str):
            move = parse_move(move)
        elif not isinstance(move, Move):
            raise IllegalMoveError(f'{quote(repr(move))} is not a move: give a Move or text such as "R7:G2"')
        return play_checked(self, move)

    def seen_by(self, viewer: int) -> "Position":
        """The position with every hand hidden but the one at this index, from 0. The deck stays as it is."""
        return hiding(self, other_hands(self, viewer))

    def __str__(self) -> str:
        return position_text(self)

    def __repr__(self) -> str:
        return f"<Position {self}>"

    def _repr_svg_(self) -> str | None:
        return draw(self)


def parse_position(text: str) -> Position:
    return read_position(text)[0]


def read_position(text: str) -> tuple[Position, frozenset[str]]:
    """With the options that the text names; the others took their defaults."""
    return read_state(text, Position)
