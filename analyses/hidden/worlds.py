"""Worlds: the ways to fill the hidden hands, and to order an unknown deck.

Everything here starts from a position as its viewer sees it, so nothing can lean on the true cards.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from math import comb
from typing import TypeAlias

from solver.dealing import shuffled
from solver.game.cards import CardSet, cards_in, set_of
from solver.position import Position

Hands: TypeAlias = tuple[CardSet, ...]


def count_worlds(position: Position) -> int:
    worlds, unseen = 1, position.unseen.bit_count()
    for hidden in position.hidden:
        worlds *= comb(unseen, hidden)
        unseen -= hidden
    return worlds


def every_filling(position: Position) -> Iterator[Hands]:
    """Every seat's hand, in each world. Neighbouring worlds mostly differ in one low card."""

    def fill(seat: int, filled: Hands, unseen: CardSet) -> Iterator[Hands]:
        later = position.hands[seat + 1 :]
        is_last = not any(position.hidden[seat + 1 :])
        for cards in map(sum, combinations([1 << card for card in cards_in(unseen)], position.hidden[seat])):
            hands = (*filled, position.hands[seat] | cards)
            if is_last:
                yield hands + later
            else:
                yield from fill(seat + 1, hands, unseen ^ cards)

    return fill(0, (), position.unseen)


def sampled_fillings(position: Position, seed: int, start: int = 0) -> Iterator[Hands]:
    """Endless independent worlds, each equally likely, from sample number `start` on."""
    unseen, needed = cards_in(position.unseen), sum(position.hidden)
    while True:
        cards = iter(shuffled(unseen, f"world {seed} {start}", needed))
        yield tuple(
            [
                hand | set_of([next(cards) for _ in range(hidden)]) if hidden else hand
                for hand, hidden in zip(position.hands, position.hidden, strict=True)
            ]
        )
        start += 1


def with_hands(position: Position, hands: Hands) -> Position:
    return replace(position, hands=hands, hidden=(0,) * position.players, face_down=False)


def every_world(position: Position) -> Iterator[Position]:
    return (with_hands(position, hands) for hands in every_filling(position))


def sample_world(position: Position, seed: int, index: int) -> Position:
    return with_hands(position, next(sampled_fillings(position, seed, index)))


def sample_deck(position: Position, seed: int, index: int) -> Position:
    """The position with its unknown deck cards named at random."""
    cards = shuffled(cards_in(position.unseen), f"deck {seed} {index}", position.deck_unknown)
    return replace(position, deck=(*position.deck, *cards), deck_unknown=0)
