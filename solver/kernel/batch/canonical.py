"""Reads the canonical text of a basic duel. It only ever declines: `solver.notation` explains errors.

That parser would add a fifth to the time of a batch of quick duels.
"""

from __future__ import annotations

from typing import Annotated

import cython

from solver.game.cards import COLOUR_LETTERS
from solver.game.variant import HAND_SIZE
from solver.kernel.core.bits import bit, count_cards
from solver.kernel.core.move_codes import NO_CARD
from solver.kernel.core.native import Flag, Int, Word
from solver.kernel.core.table import Table


@cython.final
@cython.cclass
class CanonicalReader:
    colours: Annotated[list[Int], 128]  # by the code of a letter, else -1
    text: str
    at: Int
    named: Word  # the cards read so far

    def __init__(self) -> None:
        self.colours = [-1] * 128
        for colour, letter in enumerate(COLOUR_LETTERS):
            self.colours[ord(letter)] = colour

    @cython.cfunc
    def read_duel(self, text: str, table: Table) -> Flag:
        """Set a table's cards, rule and mover. False unless `position_text` would write just this text."""
        self.text, self.at, self.named = text, 0, 0
        if not (self.seat(table, 0) and self.skip(" | ") and self.seat(table, 1) and self.skip(" rule=")):
            return False
        table.rule = self.colour_ahead()
        self.at += 1
        if table.rule < 0 or not self.skip(" turn="):
            return False
        table.mover = self.skip("2")
        if not (table.mover or self.skip("1")) or (self.skip(" gone=") and not self.card_set()):
            return False
        return self.at == len(text)

    @cython.cfunc
    def seat(self, table: Table, seat: Int) -> Flag:
        table.hands[seat] = self.card_set()
        if count_cards(table.hands[seat]) > HAND_SIZE or not self.skip("/"):
            return False
        table.palettes[seat] = self.card_set()
        return True

    @cython.cfunc
    def card_set(self) -> Word:
        """Stops before a card that is repeated or out of order, which nothing else then reads."""
        cards: Word = 0
        card: Int = self.card_ahead()
        while card != NO_CARD and not (self.named & bit(card) or cards & bit(card) - 1):
            cards |= bit(card)
            self.named |= bit(card)
            self.at += 2
            card = self.card_ahead()
        return cards

    @cython.cfunc
    def card_ahead(self) -> Int:
        colour: Int = self.colour_ahead()
        row: Int = self.ahead(1) - ord("1")
        return 8 * row + colour if colour >= 0 and 0 <= row < 7 else NO_CARD

    @cython.cfunc
    def colour_ahead(self) -> Int:
        """-1 if it is no colour's letter."""
        letter: Int = self.ahead(0)
        return self.colours[letter] if letter < 128 else -1

    @cython.cfunc
    def skip(self, word: str) -> Flag:
        """Whether the word comes next."""
        index: Int
        for index in range(len(word)):
            if self.ahead(index) != ord(word[index]):
                return False
        self.at += len(word)
        return True

    @cython.cfunc
    def ahead(self, distance: Int) -> Int:
        """A character's code, or 0 beyond the end."""
        index: Int = self.at + distance
        return ord(self.text[index]) if index < len(self.text) else 0
