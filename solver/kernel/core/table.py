"""A position in the kernel, and how a move changes it.

Tables form a chain, one for each depth of the search, so that searching allocates nothing.
"""

from __future__ import annotations

from typing import Annotated, Any, Final

import cython

from solver.kernel.core.bits import bit, count_cards, has_bit
from solver.kernel.core.card_parts import card_colour, card_number
from solver.kernel.core.memo import Memo
from solver.kernel.core.move_codes import (
    DISCARD,
    DRAWS,
    PASSES,
    PLAYED,
    TARGET,
    TO_CANVAS,
    card_field,
    card_in,
    fives_in,
    plays_three,
)
from solver.kernel.core.native import Flag, Int, Wide, Word, lowest_bit
from solver.kernel.core.setting import Setting

PAGE_SIZE: Final = 256
NOBODY: Final = -1
FOUR_CARDS: Final = (1 << 24) - 1
TEN_CARDS: Final = (1 << 60) - 1


@cython.nogil
def upcoming_after(upcoming: Word, opening: Word) -> Word:
    """`Table.upcoming` after the icon of an opening has acted. Its first three cards are right."""
    if card_in(opening, TARGET) >= 0 and not opening & TO_CANVAS:
        return upcoming << 6 | card_field(card_in(opening, TARGET), 0)
    return upcoming >> 6 if plays_three(opening) else upcoming


@cython.final
@cython.cclass
class Table:
    setting: Setting
    child: Table

    hands: Annotated[list[Word], 4]
    palettes: Annotated[list[Word], 4]
    hidden: Annotated[list[Int], 4]
    seats_in: Int  # a bit a seat
    mover: Int
    rule: Int
    paused: Flag
    # The deck, top first: cards put back, then the setting's known cards, then unknown ones. Each 1
    # and 7 adds at most one card net, so the 20 places of `put_back` and `put_back_deep` suffice.
    put_back: Word
    put_back_deep: Word
    known: Int
    unknown: Int
    unseen: Word
    drawer: Int  # the seat that has drawn an unknown card and not yet been given it

    # What the searches keep for this depth.
    moves: Annotated[list[Word], PAGE_SIZE]
    move_count: Int
    next_opening: Int  # where the next page of moves begins; 0 after the last page
    plain_rules: Word  # flags of the rules that allow a move without a discard
    best_move: Word
    needed: Word  # the hand cards that the prevailing side's strategy uses
    low: Wide
    high: Wide
    draw_lows: Annotated[list[Wide], 49]
    draw_highs: Annotated[list[Wide], 49]

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.child = None  # type: ignore[assignment]  # the kernel adds it before any search
        if not cython.compiled:
            self.hands, self.palettes, self.hidden = [0] * 4, [0] * 4, [0] * 4
            self.moves, self.draw_lows, self.draw_highs = [0] * PAGE_SIZE, [0] * 49, [0] * 49

    @cython.ccall
    def load(self, position: Any) -> Int:
        """Become a position of the adopted setting. Returns how many moves a line can have from it."""
        hands, palettes, hidden = position.hands, position.palettes, position.hidden
        held: Int = 0
        seat: Int
        for seat in range(4):
            seated: Flag = seat < self.setting.players
            self.hands[seat] = hands[seat] if seated else 0
            self.palettes[seat] = palettes[seat] if seated else 0
            self.hidden[seat] = hidden[seat] if seated else 0
            held += count_cards(self.hands[seat]) + self.hidden[seat]
        self.seats_in = 0
        for seat in position.seats_in:
            self.seats_in |= 1 << seat
        self.mover = position.mover
        self.rule = position.rule
        self.paused = position.paused
        self.drawer = NOBODY
        uses_deck: Flag = self.setting.scoring or self.setting.icons
        deck = position.deck if uses_deck else ()
        self.known = self.setting.shared_depth(deck)
        self.put_back = self.put_back_deep = 0
        for card in reversed(deck[: len(deck) - self.known]):
            self.put_on_deck(card)
        self.unknown = position.deck_unknown if uses_deck else 0
        self.unseen = position.unseen if self.unknown or self.has_hidden() else 0
        # A move lowers `2 * held + deck`, unless it is a pass or the stop after a draw.
        return 2 * (held + len(deck) + self.unknown) + 4

    @cython.nogil
    def has_hidden(self) -> Flag:
        return (self.hidden[0] | self.hidden[1] | self.hidden[2] | self.hidden[3]) != 0

    @cython.nogil
    def is_in(self, seat: Int) -> Flag:
        return has_bit(self.seats_in, seat)

    @cython.nogil
    def is_over(self) -> Flag:
        return self.seats_in & self.seats_in - 1 == 0

    @cython.nogil
    def is_duel(self) -> Flag:
        """Whether two seats are in, so that a pass ends the round."""
        others: Int = self.seats_in & self.seats_in - 1
        return others & others - 1 == 0

    @cython.nogil
    def seat_after(self, seat: Int) -> Int:
        return (seat + 1 + lowest_bit(self.seats_in * 17 >> seat + 1)) & 3

    @cython.nogil
    def top_of_deck(self) -> Int:
        """The known top card, or -1."""
        if self.put_back:
            return card_in(self.put_back, 0)
        return self.setting.deck[self.known - 1] if self.known else -1

    @cython.nogil
    def upcoming(self) -> Word:
        """The deck's top four cards, if known, as fields from the lowest."""
        cards: Word = self.put_back & FOUR_CARDS
        known: Int = self.known
        place: Int
        for place in range(4):
            if known and not cards >> 6 * place:
                known -= 1
                cards |= card_field(self.setting.deck[known], 6 * place)
        return cards

    @cython.nogil
    def deck_holds(self, count: Int) -> Flag:
        """Whether at least one, or two, cards are in the deck."""
        return self.known + self.unknown + (self.put_back > 0) + (self.put_back > 63) >= count

    @cython.nogil
    def follow(self, parent: Table, move: Word) -> cython.void:
        """Become the position after a legal move. An unknown card drawn is left to `receive`."""
        self.copy(parent)
        seat: Int = self.mover
        if card_in(move, PLAYED) >= 0:
            self.play_cards(move)
        if move & PASSES:
            self.hands[seat] = self.palettes[seat] = 0
            self.hidden[seat] = 0
            self.seats_in ^= 1 << seat
        discard: Int = card_in(move, DISCARD)
        if discard >= 0:
            self.take_from_hand(bit(discard))
            self.rule = card_colour(discard)
        if move & DRAWS:
            self.draw()
        if not self.paused:
            self.mover = self.seat_after(seat)

    @cython.nogil
    def receive(self, card: Int) -> cython.void:
        """Give the drawer an unseen card; a second call takes it back."""
        self.hands[self.drawer] ^= bit(card)
        self.unseen ^= bit(card)

    @cython.nogil
    def receive_unseen(self) -> cython.void:
        self.hidden[self.drawer] += 1

    @cython.nogil
    def write_key(self, memo: Memo, space: Word, tag: Word, with_hands: Flag) -> Int:
        """Put all but the rule in the memo's key, with a tag of 12 bits. Returns the key's length."""
        header: Word = tag << 7 | self.mover << 5 | self.seats_in << 1 | self.paused
        header = (header << 6 | self.known) << 6 | self.unknown
        length: Int = 1
        seat: Int
        for seat in range(self.setting.players):
            header = header << 6 | self.hidden[seat]
            memo.set_key_word(length, self.palettes[seat])
            memo.set_key_word(length + 1, self.hands[seat])
            length += 1 + with_hands
        has_unseen: Flag = self.unknown > 0 or self.has_hidden()
        memo.set_key_word(length, self.unseen)
        length += has_unseen
        memo.set_key_word(length, self.put_back)
        length += self.put_back != 0
        memo.set_key_word(length, self.put_back_deep)
        length += self.put_back_deep != 0
        memo.start_key(space, (header << 1 | with_hands) << 4 | length)
        return length

    @cython.nogil
    def take_best_move(self) -> Word:
        """Remove the highest-ranked move from the page, which must not be empty."""
        best: Int = 0
        move: Word = self.moves[0]
        index: Int
        for index in range(1, self.move_count):
            if self.moves[index] > move:
                best = index
                move = self.moves[index]
        self.move_count -= 1
        self.moves[best] = self.moves[self.move_count]
        return move

    @cython.nogil
    def copy(self, other: Table) -> cython.void:
        seat: Int
        for seat in range(4):
            self.hands[seat] = other.hands[seat]
            self.palettes[seat] = other.palettes[seat]
            self.hidden[seat] = other.hidden[seat]
        self.seats_in = other.seats_in
        self.mover = other.mover
        self.rule = other.rule
        self.put_back = other.put_back
        self.put_back_deep = other.put_back_deep
        self.known = other.known
        self.unknown = other.unknown
        self.unseen = other.unseen
        self.paused = False
        self.drawer = NOBODY

    @cython.nogil
    def play_cards(self, move: Word) -> cython.void:
        played: Int = card_in(move, PLAYED)
        cards: Word = fives_in(move) | bit(played)
        self.take_from_hand(cards)
        self.palettes[self.mover] |= cards
        target: Int = card_in(move, TARGET)
        seat: Int
        if target >= 0:
            for seat in range(4):
                self.palettes[seat] &= ~bit(target)
            if move & TO_CANVAS:
                self.rule = card_colour(target)
            else:
                self.put_on_deck(target)
        elif self.setting.icons and card_number(played) == 3 and self.deck_holds(1):
            self.paused = self.top_of_deck() < 0
            self.draw()

    @cython.nogil
    def take_from_hand(self, cards: Word) -> cython.void:
        revealed: Word = cards & ~self.hands[self.mover]
        self.hands[self.mover] &= ~cards
        if revealed:
            self.hidden[self.mover] -= count_cards(revealed)
            self.unseen ^= revealed

    @cython.nogil
    def put_on_deck(self, card: Int) -> cython.void:
        self.put_back_deep = self.put_back_deep << 6 | self.put_back >> 54
        self.put_back = (self.put_back << 6 & TEN_CARDS) | card + 1

    @cython.nogil
    def draw(self) -> cython.void:
        card: Int = self.top_of_deck()
        if card < 0:
            self.unknown -= 1
            self.drawer = self.mover
            return
        self.hands[self.mover] |= bit(card)
        if self.put_back:
            self.put_back = self.put_back >> 6 | (self.put_back_deep & 63) << 54
            self.put_back_deep >>= 6
        else:
            self.known -= 1
