"""What is true of the table after a move. Seats are indices from 0."""

from itertools import islice
from math import comb
from typing import Literal, NamedTuple

from analyses.odds.positions import count_stuck_hands
from solver.game.cards import RED, Card, CardSet, Colour, cards_in, colour_of, set_of
from solver.game.leading import rules_led_by, strength
from solver.game.move import Move, cards_spent
from solver.game.rules import FEW_MOVES, after, is_stuck, moves_staying_in
from solver.position import Position

_MOST_HIDDEN_WITH_ICONS = 2  # each set of 5s takes a pass, and a larger hand is seldom stuck


class Pressure(NamedTuple):
    """What every reply has in common."""

    need: Literal["cards", "two-cards", "discard"]
    cards: CardSet = 0


class Use(NamedTuple):
    """What a card in hand is good for, as the palettes stand."""

    name: Literal["highest", "canvas", "defence", "palette"]
    rules: list[Colour]


def rules_led(position: Position, seat: int, added: CardSet = 0) -> list[Colour]:
    palettes = [palette | added * (at == seat) for at, palette in enumerate(position.palettes)]
    return rules_led_by(palettes, seat)


def stuck_share(position: Position) -> float | None:
    """Of the hands that the mover could hold, all counted alike. None where that is slow to count."""
    if not (hidden := position.hidden[position.mover]):
        return float(is_stuck(position))
    if position.variant.icons and hidden > _MOST_HIDDEN_WITH_ICONS:
        return None
    return count_stuck_hands(position) / comb(position.unseen.bit_count(), hidden)


def lone_answers(position: Position) -> CardSet:
    """The unseen cards with which the mover would take the lead, using no other."""

    def takes_lead(move: Move) -> bool:
        return not position.variant.icons or after(position, move).leader == position.turn

    return set_of(
        card
        for card in cards_in(position.unseen)
        if any(cards_spent(move) and takes_lead(move) for move in moves_staying_in(position, 1 << card))
    )


def shown_replies(position: Position) -> list[Move] | None:
    """The moves that stay in. None if the hand is hidden or has too many."""
    if position.hidden[position.mover]:
        return None
    replies = list(islice(moves_staying_in(position), FEW_MOVES))
    return replies if len(replies) < FEW_MOVES else None


def pressure(position: Position, replies: list[Move]) -> Pressure | None:
    needed = position.hands[position.mover]
    for reply in replies:
        needed &= cards_spent(reply)
    if needed:
        return Pressure("cards", needed)
    if all(cards_spent(reply).bit_count() > 1 and not reply.draws for reply in replies):
        return Pressure("two-cards")
    return Pressure("discard") if all(reply.canvas_card is not None for reply in replies) else None


def use_of(card: Card, position: Position, seat: int) -> Use | None:
    palette, led = position.palettes[seat], rules_led(position, seat)
    others = sum(position.hands) ^ position.hands[seat] | sum(position.palettes) | set_of(position.deck)
    if position.has_hidden or position.has_chance:
        others |= position.unseen
    if 1 << card > others:
        return Use("highest", [RED])
    if colour_of(card) in led and colour_of(card) != position.rule:
        return Use("canvas", [colour_of(card)])
    if strength(palette | 1 << card, position.rule) > strength(palette, position.rule):
        return Use("defence", [position.rule])
    gained = [rule for rule in rules_led(position, seat, 1 << card) if rule not in led]
    return Use("palette", gained) if gained else None
