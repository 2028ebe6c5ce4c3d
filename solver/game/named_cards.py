"""Cards and colours for programs that use the public API. Each equals the integer that `cards.py` uses."""

from enum import IntEnum

from solver.game import cards


class Colour(IntEnum):
    """A colour, and so a rule. Red is the greatest."""

    VIOLET, INDIGO, BLUE, GREEN, YELLOW, ORANGE, RED = range(7)

    def __bool__(self) -> bool:
        return True  # violet too

    def __str__(self) -> str:
        return self.name.lower()

    def __repr__(self) -> str:
        return f"Colour.{self.name}"


class Card(IntEnum):
    """Cards compare by rank. `Card["R7"]` is `Card.R7`, and `str()` gives the notation."""

    V1, I1, B1, G1, Y1, O1, R1 = range(0, 7)
    V2, I2, B2, G2, Y2, O2, R2 = range(8, 15)
    V3, I3, B3, G3, Y3, O3, R3 = range(16, 23)
    V4, I4, B4, G4, Y4, O4, R4 = range(24, 31)
    V5, I5, B5, G5, Y5, O5, R5 = range(32, 39)
    V6, I6, B6, G6, Y6, O6, R6 = range(40, 47)
    V7, I7, B7, G7, Y7, O7, R7 = range(48, 55)

    @property
    def colour(self) -> Colour:
        return Colour(cards.colour_of(self))

    @property
    def number(self) -> int:
        return cards.number_of(self)

    def __bool__(self) -> bool:
        return True  # violet 1 too

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Card.{self.name}"


def named(card_set: cards.CardSet) -> tuple[Card, ...]:
    """From high to low."""
    return tuple(map(Card, cards.cards_in(card_set)))
