"""Cards and sets of cards.

A card is a bit index and a set of cards is one integer. Each number has a byte and each colour a
bit in it, so the highest card of a set is its highest bit:

    bit   54 53 52 51 50 49 48  ...   6  5  4  3  2  1  0
    card  R7 O7 Y7 G7 B7 I7 V7  ...  R1 O1 Y1 G1 B1 I1 V1
"""

from collections.abc import Iterable
from typing import TypeAlias

Card: TypeAlias = int
CardSet: TypeAlias = int
Colour: TypeAlias = int

VIOLET, INDIGO, BLUE, GREEN, YELLOW, ORANGE, RED = range(7)
COLOURS = (RED, ORANGE, YELLOW, GREEN, BLUE, INDIGO, VIOLET)
COLOUR_LETTERS = "VIBGYOR"
COLOUR_NAMES = ("violet", "indigo", "blue", "green", "yellow", "orange", "red")
NUMBERS = range(1, 8)
ALL_CARDS: CardSet = 0x7F7F7F7F7F7F7F


def make_card(colour: Colour, number: int) -> Card:
    return 8 * (number - 1) + colour


def colour_of(card: Card) -> Colour:
    return card & 7


def number_of(card: Card) -> int:
    return (card >> 3) + 1


def of_colour(colour: Colour) -> CardSet:
    return 0x01010101010101 << colour


def of_number(number: int) -> CardSet:
    return 0x7F << 8 * (number - 1)


def set_of(cards: Iterable[Card]) -> CardSet:
    found = 0
    for card in cards:
        found |= 1 << card
    return found


def cards_in(cards: CardSet) -> list[Card]:
    """The cards of a set, from high to low."""
    found = []
    while cards:
        card = cards.bit_length() - 1
        found.append(card)
        cards ^= 1 << card
    return found


def highest(cards: CardSet) -> CardSet:
    """The set of only the highest card; empty for an empty set."""
    return 1 << cards.bit_length() >> 1


CARD_TEXTS = {card: f"{COLOUR_LETTERS[colour_of(card)]}{number_of(card)}" for card in cards_in(ALL_CARDS)}


def card_text(card: Card) -> str:
    """As in notation: `R7`."""
    return CARD_TEXTS[card]


def card_words(card: Card) -> str:
    """As spoken: `red 7`."""
    return f"{COLOUR_NAMES[colour_of(card)]} {number_of(card)}"


def set_text(cards: CardSet) -> str:
    return "".join([CARD_TEXTS[card] for card in cards_in(cards)])
