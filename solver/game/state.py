"""Everything about a round at one moment, as far as it is known."""

from dataclasses import dataclass, field
from typing import TypeVar

from solver.game.cards import ALL_CARDS, Card, CardSet, Colour, set_of
from solver.game.leading import leader_of, points
from solver.game.variant import MATCH_TARGETS, Variant


@dataclass(frozen=True, slots=True, repr=False)
class State:
    """The data that the rules work on. `solver.position.Position` adds its moves and its text.

    `turn`, `leader` and `winner` count seats from 1, as players do. Every other seat in `solver`
    is an index from 0.
    """

    hands: tuple[CardSet, ...]
    palettes: tuple[CardSet, ...]
    hidden: tuple[int, ...]  # how many `?` each hand holds
    seats_in: tuple[int, ...]
    rule: Colour
    mover: int
    variant: Variant
    deck: tuple[Card, ...]  # the known cards, top first
    deck_unknown: int  # how many unknown cards lie below them
    gone: CardSet
    gone_hidden: int
    scores: tuple[int, ...]
    paused: bool = False  # a 3 has just drawn an unknown card: `step=discard`
    # No hand has a `?` now, but the others' draws will be unseen. Only a record shows that, not the text.
    face_down: bool = field(default=False, compare=False)

    @property
    def turn(self) -> int:
        """The seat to move, from 1."""
        return self.mover + 1

    @property
    def leader(self) -> int | None:
        """The seat that leads now, from 1."""
        seat = leader_of(self.palettes, self.rule)
        return None if seat is None else seat + 1

    @property
    def winner(self) -> int | None:
        """The seat that has won the round, from 1."""
        return self.seats_in[0] + 1 if self.is_over else None

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def is_over(self) -> bool:
        return len(self.seats_in) == 1

    @property
    def winning_points(self) -> int:
        """What the winner of a finished round scores."""
        return points(self.palettes[self.seats_in[0]], self.rule)

    @property
    def target(self) -> int:
        """The score that ends the match."""
        return MATCH_TARGETS[self.players]

    @property
    def unseen(self) -> CardSet:
        """The cards named nowhere, from which hidden and unknown cards come."""
        return ALL_CARDS & ~(sum(self.hands) | sum(self.palettes) | self.gone | set_of(self.deck))

    @property
    def undealt(self) -> int:
        """How many unknown cards `deck=...` stands for."""
        return self.unseen.bit_count() - sum(self.hidden) - self.gone_hidden

    @property
    def deck_size(self) -> int:
        return len(self.deck) + self.deck_unknown

    @property
    def has_chance(self) -> bool:
        """Whether the deck holds unknown cards in a mode that draws."""
        return self.deck_unknown > 0 and self.variant.uses_deck

    @property
    def has_hidden(self) -> bool:
        """Whether a hand holds a card that the viewer does not see, or may come to."""
        return any(self.hidden) or (self.face_down and self.has_chance)

    def hand_size(self, seat: int) -> int:
        return self.hands[seat].bit_count() + self.hidden[seat]

    def seat_after(self, seat: int) -> int:
        """The next seat that is still in."""
        for other in self.seats_in:
            if other > seat:
                return other
        return self.seats_in[0]


AnyState = TypeVar("AnyState", bound=State)  # the rules return the class that they are given
