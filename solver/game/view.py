"""What one seat sees of a round. Seats are indices from 0."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic

from solver.game.cards import CardSet
from solver.game.move import Move, cards_spent
from solver.game.state import AnyState


@dataclass(frozen=True, slots=True)
class View(Generic[AnyState]):
    """Holds no card that its seat cannot see. Playing `moves` from `start` leads to `position`."""

    start: AnyState
    moves: tuple[Move, ...]  # the others' unknown draws are not named
    position: AnyState
    in_match: bool = False  # which the scores of a match's first round do not show

    @classmethod
    def at(cls, position: AnyState) -> "View[AnyState]":
        """Of a position whose past is not known."""
        return cls(position, (), position)


def view_of(
    seat: int, positions: Sequence[AnyState], moves: Sequence[Move], exposed: CardSet, in_match: bool = False
) -> View[AnyState]:
    """`positions` are the start and then one after each move. Everyone knew `exposed` from the start.

    A card that has lain face up stays known, even in the hand that draws it from the deck. The hand
    of a player who passes stays unseen.
    """
    secret = secret_at_start = other_hands(positions[0], seat) & ~exposed
    seen = []
    for before, move in zip(positions, moves, strict=False):
        secret &= ~cards_spent(move)
        if move.drawn is None or before.mover == seat:
            seen.append(move)
        else:
            secret |= 1 << move.drawn
            seen.append(move.naming(None))
    return View(hiding(positions[0], secret_at_start), tuple(seen), hiding(positions[-1], secret), in_match)


def other_hands(position: AnyState, seat: int) -> CardSet:
    return sum([hand for other, hand in enumerate(position.hands) if other != seat])


def hiding(position: AnyState, cards: CardSet) -> AnyState:
    """The position with a `?` for each of these cards that is in a hand or gone."""
    hands = position.hands
    return replace(
        position,
        hands=tuple([hand & ~cards for hand in hands]),
        hidden=tuple(
            [count + (hands[seat] & cards).bit_count() for seat, count in enumerate(position.hidden)]
        ),
        gone=position.gone & ~cards,
        gone_hidden=position.gone_hidden + (position.gone & cards).bit_count(),
    )
