"""A round being played: where every card really is, and what each seat may see of that."""

from dataclasses import dataclass, replace

from solver.game.cards import Card, CardSet, set_of
from solver.game.move import Move
from solver.game.rules import after, possible_draws
from solver.position import Position


@dataclass(frozen=True, slots=True)
class Table:
    """Seats are indices from 0."""

    position: Position  # all hands shown; of the deck, only the cards that everyone saw go on top
    stock: tuple[Card, ...]  # the deck's unknown cards, top first
    shown: CardSet  # every card that has lain face up

    @classmethod
    def of(cls, dealt: Position) -> "Table":
        """Turn the deck of a deal face down. In a mode that draws, deal it with a known deck."""
        position = replace(dealt, deck=(), deck_unknown=dealt.deck_size)
        return cls(position, dealt.deck, sum(dealt.palettes) | dealt.gone)

    def view(self, seat: int) -> Position:
        """The position as a seat that is in knows it. A player who passes does not show their hand."""
        position = self.position
        known = self.shown | position.hands[seat]
        return replace(
            position,
            hands=tuple([hand & known for hand in position.hands]),
            hidden=tuple([(hand & ~known).bit_count() for hand in position.hands]),
            gone=position.gone & known,
            gone_hidden=position.gone_hidden + (position.gone & ~known).bit_count(),
        )

    def naming_draw(self, move: Move) -> Move:
        """A legal move, naming the unknown card that it really draws, if any."""
        return move.naming(self.stock[0]) if possible_draws(self.position, move) else move

    def play(self, move: Move) -> "Table":
        """The table after a move that is known to be legal."""
        move = self.naming_draw(move)
        face_up = move.plays if move.discard is None else (*move.plays, move.discard)
        stock = self.stock if move.drawn is None else self.stock[1:]
        return Table(after(self.position, move), stock, self.shown | set_of(face_up))
