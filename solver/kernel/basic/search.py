"""Whether a seat forces the win of a basic deal: the proof search, on the small words of `BasicDeal`."""

from typing import Final

import cython

from solver.kernel.basic.deal import BasicDeal, seat_beside
from solver.kernel.basic.memo import (
    ASSET_BITS,
    CARD_BITS,
    FIRST_TURN,
    HERO_WINS,
    OTHER_RULE,
    PRESENT,
    TURN_BITS,
    BasicMemo,
)
from solver.kernel.basic.moves import EARLY_FOE, HERO_IN_CROWD, IN_DUEL, LAST_FOE, MOVES_PER_DEPTH, BasicMoves
from solver.kernel.basic.stranding import stranding_move
from solver.kernel.core.bits import ALL_RULES, bit, count_cards
from solver.kernel.core.memo import Memo
from solver.kernel.core.meter import Meter
from solver.kernel.core.move_codes import DISCARD, PASSES, PLAYED, STAYS_IN, card_field
from solver.kernel.core.native import Flag, Int, Word
from solver.kernel.core.slot_moves import (
    NO_SLOT,
    discarded_slot,
    played_slot,
    rule_left_by,
    slot_bit,
    slots_spent,
)
from solver.kernel.core.table import Table

OUT_BITS: Final = 0x80808080
ANY_TURNS: Final = 0xFF


@cython.final
@cython.cclass
class BasicSearch:
    deal: BasicDeal
    moves: BasicMoves
    findings: BasicMemo
    memo: Memo
    meter: Meter
    root_move: Int  # 0 for a pass

    def __init__(self, deal: BasicDeal, memo: Memo, meter: Meter) -> None:
        self.deal = deal
        self.moves = BasicMoves(deal)
        self.findings = BasicMemo(memo)
        self.memo = memo
        self.meter = meter

    @cython.nogil
    def decide(self, table: Table, hero: Int, level: Int, wants_move: Flag) -> Flag:
        """As `ProofSearch.decide`, for a WIN question with free passing and the hero in."""
        if self.deal.load(table):
            self.memo.clear()
        self.findings.take_side(hero)
        turns: Word = ANY_TURNS if -level > count_cards(table.hands[hero]) else bit(-level) - 1
        base: Int = 0 if wants_move else MOVES_PER_DEPTH
        self.root_move = 0
        found: Word = self.search(self.deal.hands, self.deal.played, table.mover, table.rule, turns, base)
        table.needed = self.deal.to_cards(found & CARD_BITS)
        table.best_move = PASSES
        if self.root_move:
            table.best_move = STAYS_IN | self.field(table.mover, played_slot(self.root_move), PLAYED)
            table.best_move |= self.field(table.mover, discarded_slot(self.root_move), DISCARD)
        return found & HERO_WINS != 0

    @cython.nogil
    def field(self, seat: Int, index: Int, field: Int) -> Word:
        return 0 if index == NO_SLOT else card_field(self.deal.cards[8 * seat + index], field)

    @cython.nogil
    def search(self, hands: Word, played: Word, mover: Int, rule: Int, turns: Word, base: Int) -> Word:
        """A finding of `BasicMemo`. `turns` has a bit for each turn that the hero may still take.

        `base` is where this depth's moves go. At 0, the memo is not asked and `root_move` is set.
        """
        hero: Int = self.findings.hero
        wanted: Word = HERO_WINS if mover == hero else 0
        if not self.meter.enter() or (wanted and not turns):
            return TURN_BITS
        following: Int = seat_beside(played, mover, 1)
        is_duel: Flag = self.deal.players == 2 or count_cards(played & OUT_BITS) == 2
        replier: Int = following if wanted else hero
        # A stranded hero has lost, since the other foes can pass; so has a stranded last foe.
        move: Int
        if is_duel or not wanted:
            move = stranding_move(self.deal, hands, played, mover, replier, rule)
            if move >= 0:
                if not base:
                    self.root_move = move
                return (HERO_WINS | FIRST_TURN if wanted else 0) | slots_spent(move) << 8 * mover
            if wanted and turns == 1 and base:  # the hero's last turn had to strand
                return hands & self.findings.foes | TURN_BITS ^ FIRST_TURN
        known: Word = self.findings.recall(hands, played, mover, rule, turns) if base else 0
        if known & PRESENT:
            return known ^ PRESENT
        may_discard: Flag = not known & OTHER_RULE
        role: Int = IN_DUEL
        if not is_duel:
            role = HERO_IN_CROWD if wanted else LAST_FOE if following == hero else EARLY_FOE
        end: Int = self.moves.list_moves(base, hands, played, mover, replier, rule, may_discard, role)
        rules: Word = bit(rule) | ALL_RULES & ~self.moves.plain_rules
        next_turns: Word = turns >> 1 if wanted and turns != ANY_TURNS else turns
        nodes_before: Int = self.meter.nodes
        found: Word = wanted ^ HERO_WINS | known & ASSET_BITS
        while end > base and found & HERO_WINS != wanted:
            move = self.moves.take_best(base, end)
            end -= 1
            to_palette: Word = slot_bit(played_slot(move)) << 8 * mover
            spent: Word = slots_spent(move) << 8 * mover
            after: Word = self.search(
                hands ^ spent,
                played | to_palette,
                following,
                rule_left_by(move),
                next_turns,
                base + MOVES_PER_DEPTH,
            )
            if self.meter.halted:
                return 0
            if wanted:  # the turns after this one
                after = after & ~TURN_BITS | after << 1 & TURN_BITS | (FIRST_TURN if after & HERO_WINS else 0)
            if after & HERO_WINS == wanted:
                found = after | spent
                rules = bit(rule) if discarded_slot(move) == NO_SLOT else ALL_RULES
            else:
                found |= after
            if not base and (not self.root_move or found & HERO_WINS == wanted):
                self.root_move = move

        if found & HERO_WINS and not wanted and not is_duel:
            seat_bits: Word = 0xFF * bit(8 * mover)
            out: Word = played & ~seat_bits | OUT_BITS & seat_bits
            after = self.search(hands & ~seat_bits, out, following, rule, turns, base + MOVES_PER_DEPTH)
            found = found | after if after & HERO_WINS else after
            rules = bit(rule)
            if not base and not after & HERO_WINS:
                self.root_move = 0
        if self.meter.nodes > nodes_before and not self.meter.halted:
            self.findings.remember(hands, played, mover, rules, found)
        return found
