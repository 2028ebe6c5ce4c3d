"""Seeded random positions, small enough for the naive solver."""

import random
from dataclasses import replace

from solver.game.cards import ALL_CARDS, cards_in, set_of
from solver.game.variant import MATCH_TARGETS, Variant
from solver.position import Position

FIRST = "R7O3G2/B4 | Y6I5V1/G5"
ENDLESS = "R7O7Y6G6B6I6V6/R1 | Y7G7B7I7V7R6O6/O1 | R5O5Y5G5B5I5V5/Y1 mode=expert"


def random_position(
    seed, mode="basic", players=2, hand=3, known=3, unknown=0, pool=0, hidden=0, edition=None
):
    """Sizes are upper limits, except `pool`: the cards left unseen.

    `hidden` is the most `?` in each hand but the mover's; they add to the pool. `edition` has fields
    of the variant.
    """
    rng = random.Random(f"{seed} {mode} {players}")
    stock = cards_in(ALL_CARDS)
    rng.shuffle(stock)

    def take(count):
        return [stock.pop() for _ in range(count)]

    out = {rng.randrange(players)} if players > 2 and rng.random() < 0.15 else set()
    seats_in = tuple(seat for seat in range(players) if seat not in out)
    mover = rng.choice(seats_in)
    size = rng.randint(1, 4)
    hands, palettes, hiddens = [0] * players, [0] * players, [0] * players
    for seat in seats_in:
        cards = max(0, hand - rng.choice((0, 0, 0, 1, 1, 2)))
        hiddens[seat] = 0 if seat == mover or not hidden else rng.randint(1, hidden)
        hands[seat] = set_of(take(max(0, cards - hiddens[seat])))
        palettes[seat] = set_of(take(size - rng.choice((0, 0, 1))))
    variant = Variant(mode, ones_limited=rng.random() < 0.25, pass_stuck=rng.random() < 0.25)
    if edition:
        variant = replace(
            variant, ones_limited=variant.ones_limited and "ones_spare" not in edition, **edition
        )
    deck = tuple(take(rng.randint(0, known))) if variant.uses_deck else ()
    take(pool + sum(hiddens))
    target = MATCH_TARGETS[players]
    return Position(
        hands=tuple(hands),
        palettes=tuple(palettes),
        hidden=tuple(hiddens),
        seats_in=seats_in,
        rule=rng.randrange(7),
        mover=mover,
        variant=variant,
        deck=deck,
        deck_unknown=rng.randint(1, min(unknown, pool)) if unknown else 0,
        gone=set_of(stock),
        gone_hidden=0,
        scores=tuple(target - rng.randint(1, 14) for _ in range(players)),
        paused=variant.icons and rng.random() < 0.08,
    )
