"""Seeded shuffles and deals.

Users keep seeds in place of deals, so what a seed gives must never change. SHA-512 is the same on
every platform and in every Python, which `random.shuffle` does not promise.
"""

from collections.abc import Sequence
from hashlib import sha512

from solver.errors import Red7Error
from solver.game.cards import ALL_CARDS, RED, Card, CardSet, cards_in, set_of
from solver.game.rules import starter
from solver.game.variant import BASIC, HAND_SIZE, MATCH_TARGETS, Variant
from solver.position import Position

_EVERY_CARD = cards_in(ALL_CARDS)


def shuffled(cards: Sequence[Card], key: str, count: int | None = None) -> list[Card]:
    """The first `count` cards, or all, of the uniformly random order that `key` stands for."""
    # 49! is below 2**209, so one digest holds every choice, with a bias below 2**-300.
    entropy = int.from_bytes(sha512(key.encode()).digest(), "big")
    left, picked = list(cards), []
    for size in range(len(left), 0 if count is None else len(left) - count, -1):
        entropy, choice = divmod(entropy, size)
        picked.append(left.pop(choice))
    return picked


def deal(
    seed: int,
    index: int = 0,
    players: int = 2,
    variant: Variant = BASIC,
    hand_size: int = HAND_SIZE,
    known_deck: bool = False,
    gone: CardSet = 0,
    scores: tuple[int, ...] | None = None,
) -> Position:
    """Deal number `index` of a seed, with all hands shown and the starter to move."""
    if players not in MATCH_TARGETS:
        raise Red7Error(f"Red7 is for 2, 3 or 4 players, not {players}")
    if not 1 <= hand_size <= HAND_SIZE:
        raise Red7Error(f"a hand is dealt 1 to {HAND_SIZE} cards, not {hand_size}")
    stock = cards_in(ALL_CARDS & ~gone) if gone else _EVERY_CARD
    dealt = players * (hand_size + 1)
    if dealt > len(stock):
        raise Red7Error(f"only {len(stock)} cards are left, and this deal needs {dealt}")
    cards = shuffled(stock, f"deal {seed} {index}", None if known_deck else dealt)
    palettes = tuple([1 << card for card in cards[:players]])
    return Position(
        hands=tuple([set_of(cards[at : at + hand_size]) for at in range(players, dealt, hand_size)]),
        palettes=palettes,
        hidden=(0,) * players,
        seats_in=tuple(range(players)),
        rule=RED,
        mover=starter(palettes, variant),
        variant=variant,
        deck=tuple(cards[dealt:]),
        deck_unknown=len(stock) - len(cards),
        gone=gone,
        gone_hidden=0,
        scores=scores or (0,) * players,
    )
