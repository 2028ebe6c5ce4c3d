"""A position as `static/shared/table.js` takes it."""

from typing import Any

from analyses.puzzles.model import DECK_SHOWN
from red7.web.cards import FILLS, seat_states
from red7.wording.entry import UNUSABLE
from solver.game.cards import (
    CARD_TEXTS,
    COLOUR_LETTERS,
    COLOUR_NAMES,
    COLOURS,
    card_text,
    card_words,
    set_text,
)
from solver.game.leading import RULE_NAMES, matching
from solver.position import Position


def vocabulary() -> dict[str, Any]:
    """The cards and the rules, from high to low, with their words."""
    return {
        "cards": [[text, card_words(card)] for card, text in CARD_TEXTS.items()],
        "rules": [
            [COLOUR_LETTERS[rule], f"{COLOUR_NAMES[rule].capitalize()}: {RULE_NAMES[rule]}", FILLS[rule]]
            for rule in COLOURS
        ],
        "unusable": UNUSABLE,
    }


def table_data(position: Position) -> dict[str, Any]:
    """A page may hold thousands of these, so cards are run together as in notation.

    A seat is its hand, its palette, the matching cards, and then what to say of it.
    """
    seats = [
        [
            set_text(position.hands[seat]) + "?" * position.hidden[seat],
            set_text(palette),
            set_text(matching(palette, position.rule)),
            *seat_states(position, seat),
        ]
        for seat, palette in enumerate(position.palettes)
    ]
    table: dict[str, Any] = {"rule": COLOUR_LETTERS[position.rule], "seats": seats}
    if position.variant.uses_deck:
        top = [*map(card_text, position.deck), *"?" * (position.deck_unknown > 0)]
        table["deck"] = [position.deck_size, "".join(top[:DECK_SHOWN])]
    if position.has_hidden:
        table["gone"] = set_text(position.gone)
    return table
