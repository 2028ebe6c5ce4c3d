"""What the basic search remembers: as `core/proof_memo.py`, with an entry in one word.

A record holds the newest entries of the positions with the same palettes. Flipping the foes' bytes
of `hands`, and adding the hero's `turns`, gives a word of *assets*, each bit of which favours the
hero. A win's entry lists the assets that it needs, a defeat's those that it cannot allow:

    bits  48       47         46-40                       39-32  31-0
          present  hero wins  rules it does not hold for  turns  cards
"""

from typing import Final

import cython

from solver.kernel.core.bits import ALL_RULES, bit
from solver.kernel.core.memo import BASIC_KEYS, Memo
from solver.kernel.core.native import Int, Word

HERO_WINS: Final = 1 << 47
PRESENT: Final = 1 << 48
OTHER_RULE: Final = 1 << 49  # in what `recall` returns: the mover failed, but under another rule
CARD_BITS: Final = 0x7F7F7F7F
FIRST_TURN: Final = 1 << 32
TURN_BITS: Final = 0xFF << 32
ASSET_BITS: Final = TURN_BITS | CARD_BITS
ENTRIES: Final = 7


@cython.final
@cython.cclass
class BasicMemo:
    """A *finding* is the bits of the cards that the prevailing side's strategy uses, plus HERO_WINS.

    It also has the turns that the hero's strategy takes, or those that the foes' cannot allow it.
    """

    memo: Memo
    hero: Int
    foes: Word  # the foes' bits of `hands`

    def __init__(self, memo: Memo) -> None:
        self.memo = memo

    @cython.nogil
    def take_side(self, hero: Int) -> cython.void:
        self.hero = hero
        self.foes = CARD_BITS & ~(0x7F * bit(8 * hero))

    @cython.nogil
    def recall(self, hands: Word, played: Word, mover: Int, rule: Int, turns: Word) -> Word:
        """A finding with PRESENT or with OTHER_RULE, or 0."""
        self.write_key(played, mover)
        record: Int = self.memo.find(1)
        if not record:
            return 0
        assets: Word = hands ^ self.foes | turns << 32
        found: Word = 0
        index: Int
        for index in range(record, record + ENTRIES):
            entry: Word = self.memo.read(index)
            if not entry:
                break
            if entry & (~assets if entry & HERO_WINS else assets) & ASSET_BITS == 0:
                used: Word = entry & (TURN_BITS | (CARD_BITS ^ self.foes if entry & HERO_WINS else self.foes))
                if entry & bit(40 + rule) == 0:
                    return PRESENT | entry & HERO_WINS | used
                if (entry & HERO_WINS == 0) == (mover == self.hero):
                    found = OTHER_RULE | used
        return found

    @cython.nogil
    def remember(self, hands: Word, played: Word, mover: Int, rules: Word, found: Word) -> cython.void:
        found |= ~hands & (self.foes if found & HERO_WINS else CARD_BITS ^ self.foes)
        self.write_key(played, mover)
        entry: Word = found | PRESENT | (ALL_RULES ^ rules) << 40
        self.memo.push_front(self.memo.obtain(1, ENTRIES), ENTRIES, entry)

    @cython.nogil
    def write_key(self, played: Word, mover: Int) -> cython.void:
        self.memo.start_key(BASIC_KEYS, played << 4 | mover << 2 | self.hero)
