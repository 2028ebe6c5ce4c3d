"""The public position: a state that also knows its moves, its text and its picture."""

from solver.errors import IllegalMoveError, quote
from solver.game.legality import play_checked
from solver.game.move import Move
from solver.game.pictures import draw
from solver.game.rules import legal_moves
from solver.game.state import State
from solver.game.view import hiding, other_hands
from solver.notation.moves import parse_move
from solver.notation.positions import read_state
from solver.notation.writing import position_text


class Position(State):
    """Immutable and hashable; `str()` gives the canonical text. Its seats count from 1."""

    __slots__ = ()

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
