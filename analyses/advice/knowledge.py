"""What one seat knows of a round, in the form that the engine takes. Seats are indices from 0."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

from solver.game.cards import CardSet, set_of
from solver.game.move import Move
from solver.game.rules import after
from solver.game.view import View
from solver.notation.positions import is_fresh_deal
from solver.position import Position
from solver.search.matches import likely_cards_scored


class Knowledge:
    def __init__(self, view: View[Position], viewer: int) -> None:
        self.view, self.viewer, self.position = view, viewer, view.position

    @cached_property
    def past(self) -> Sequence[tuple[Position, Move]]:
        """Each move so far, with the position before it."""
        return list(
            zip(accumulate(self.view.moves, after, initial=self.view.start), self.view.moves, strict=False)
        )

    @cached_property
    def public(self) -> CardSet:
        """The cards that have lain face up, wherever they are now."""
        cards = 0
        for before, _ in self.past:
            cards |= sum(before.palettes) | set_of(before.deck)
        return cards

    def private_in(self, position: Position) -> CardSet:
        """The viewer's cards that the others cannot see. Where no hand is hidden, all play openly."""
        return position.hands[self.viewer] & ~self.public if self.position.has_hidden else 0

    @property
    def cards_scored(self) -> int:
        """In earlier rounds of the match. Only a fresh deal tells them from this round's discards."""
        start = self.view.start
        if not any(start.scores):
            return 0
        if (start.gone or start.gone_hidden) and is_fresh_deal(start):
            return start.gone.bit_count() + start.gone_hidden
        return likely_cards_scored(start.scores)
