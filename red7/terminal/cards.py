"""Cards in colour. A card always shows its letter, so that colour is never the only signal."""

import re

from rich.text import Text

from red7.wording.cards import card_list
from solver.game.cards import (
    CARD_TEXTS,
    COLOUR_LETTERS,
    COLOUR_NAMES,
    Card,
    CardSet,
    Colour,
    card_text,
    colour_of,
)
from solver.game.leading import RULE_NAMES
from solver.game.move import Move

# Both ink and ground are set, so that cards read well on light and dark terminals. Violet comes first.
_STYLES = (
    "bold color(231) on color(127)",
    "bold color(231) on color(55)",
    "bold color(16) on color(39)",
    "bold color(16) on color(40)",
    "bold color(16) on color(226)",
    "bold color(16) on color(208)",
    "bold color(231) on color(160)",
)
_CARD = re.compile("|".join(CARD_TEXTS.values()))


def in_colour(text: str, colour: Colour) -> Text:
    return Text.assemble((text, _STYLES[colour]))


def card_label(card: Card) -> Text:
    return in_colour(card_text(card), colour_of(card))


def cards_label(cards: CardSet, hidden: int = 0) -> Text:
    return coloured(card_list(cards, hidden))


def coloured(text: str, style: str = "") -> Text:
    """Any text, with the cards that it names in notation coloured."""
    label = Text(text, style)
    for card in _CARD.finditer(text):
        label.stylize(_STYLES[COLOUR_LETTERS.index(card[0][0])], *card.span())
    return label


def move_label(move: Move) -> Text:
    return coloured(str(move))


def rule_label(rule: Colour) -> Text:
    """Such as `green (most even cards)`."""
    return Text.assemble(in_colour(COLOUR_NAMES[rule], rule), f" ({RULE_NAMES[rule]})")
