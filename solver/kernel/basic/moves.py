"""Lists and ranks the moves of a `BasicDeal`. Each is a `slot_move`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Final

import cython

from solver.kernel.basic.deal import BasicDeal, seat_beside
from solver.kernel.basic.replies import BasicReplies
from solver.kernel.core.bits import (
    EACH_BYTE,
    bit,
    byte_at,
    bytes_reaching,
    lowest_byte,
    rule_mask,
)
from solver.kernel.core.card_parts import card_colour, card_row
from solver.kernel.core.native import Flag, Int, Lanes, Word, lanes_max, lowest_bit
from solver.kernel.core.slot_moves import NO_SLOT, slot_bit, slot_move
from solver.kernel.moves.weights import (
    BASIC_ROLES,
    FOR_CONTESTED_RULE,
    FOR_DISCARD,
    FOR_DISCARD_NUMBER,
    FOR_LASTING_CARDS,
    FOR_LEADING_CARDS,
    FOR_LED_RULE,
    FOR_LOST_COLOUR,
    FOR_PLAIN_REPLIES,
    FOR_PLAY,
    FOR_PLAYED_NUMBER,
    FOR_REPLIES,
    FOR_SAFE_CARDS,
    FOR_THIRD_PLAIN_REPLIES,
    FOR_THIRD_REPLIES,
    ORDERING_FEATURES,
    ORDERING_WEIGHTS,
    scaled_logs,
    weights_by_feature,
)

BASE_RANK: Final = 1 << 17  # more than any weights can take away
MOVES_PER_DEPTH: Final = 64
# The mover's role, as an index of BASIC_ROLES.
IN_DUEL: Final = 0
HERO_IN_CROWD: Final = 1
EARLY_FOE: Final = 2
LAST_FOE: Final = 3
ROLE_WEIGHTS: Final = 4 * ORDERING_FEATURES
# With so few cards, counting replies takes longer than the nodes that it saves.
FEW_IN_HAND: Final = 3
FEW_IN_BOTH_HANDS: Final = 5
ROUGH_PLAY_RANK: Final = 32
ROUGH_DISCARD_RANK: Final = 16


@cython.final
@cython.cclass
class BasicMoves:
    deal: BasicDeal
    replies: BasicReplies
    third_replies: BasicReplies
    stack: Annotated[list[Int], 2304]  # MOVES_PER_DEPTH for each of 28 cards, 3 passes and a few to spare
    plain_rules: Word  # a mask of the rules under which the last position listed has a play alone
    weights: Annotated[list[Int], ROLE_WEIGHTS]
    logs: Annotated[list[Int], 72]
    sizes: Annotated[list[Int], 128]  # of a byte of cards
    log_sizes: Annotated[list[Int], 128]

    def __init__(self, deal: BasicDeal) -> None:
        self.deal = deal
        self.replies, self.third_replies = BasicReplies(), BasicReplies()
        logs = scaled_logs(72)
        self.logs = logs
        self.sizes = [cards.bit_count() for cards in range(128)]
        self.log_sizes = [logs[size] for size in self.sizes]
        if not cython.compiled:
            self.stack = [0] * 2304
        self.adopt(ORDERING_WEIGHTS)

    def adopt(self, weights: Mapping[str, Mapping[int, int]]) -> None:
        self.weights = [weight for role in BASIC_ROLES for weight in weights_by_feature(weights[role])]

    @cython.nogil
    def list_moves(
        self,
        start: Int,
        hands: Word,
        played: Word,
        mover: Int,
        replier: Int,
        rule: Int,
        may_discard: Flag,
        role: Int,
    ) -> Int:
        """Push the moves from `stack[start]` on, and return their end. None is worse than a play alone."""
        hand: Int = byte_at(hands, mover)
        own: Int = 256 * mover + byte_at(played, mover)
        theirs: Int = 256 * replier + byte_at(played, replier)
        staying: Lanes = self.deal.strongest_between(played, replier, mover)
        rival: Lanes = lanes_max(self.deal.palettes[theirs], staying)
        rival = lanes_max(rival, self.deal.strongest_between(played, mover, replier))
        leads: Word = self.rules_led_by_slot(own, hand, rival)
        usable: Word = self.deal.colours[256 * mover + hand] * may_discard | bit(rule)
        plays: Word = leads & usable * (EACH_BYTE << 8 | 1)
        held: Int = self.sizes[hand]
        if (
            not plays
            or held <= FEW_IN_HAND
            or held + self.sizes[byte_at(hands, replier)] <= FEW_IN_BOTH_HANDS
        ):
            return self.list_roughly(start, plays, leads, mover, hand, rule, may_discard)

        end: Int = start
        self.replies.prepare(self.deal, hands, played, replier)
        if role:
            self.third_replies.prepare(self.deal, hands, played, self.third_seat(played, mover, role))
        full: Lanes = self.deal.palettes[theirs | byte_at(hands, replier)]
        lasting: Int = self.deal.coloured[256 * mover + self.deal.rules_led_by(own | hand, full)]
        at: Int = ORDERING_FEATURES * role
        while plays:
            play: Int = lowest_byte(plays)
            plays &= ~(0xFF * bit(8 * play))
            card: Int = slot_bit(play)
            led: Word = byte_at(leads, play)
            stops: Word = led & bit(rule) if card else 0
            kept: Int = hand ^ card
            leading: Int = self.deal.coloured[256 * mover + led] & kept
            discards: Int = leading & ~self.deal.coloured[256 * mover + stops] if may_discard else 0

            strengths: Lanes = self.deal.palettes[own | card]
            self.replies.count(lanes_max(strengths, staying))
            rank: Int = BASE_RANK + (self.weights[at + FOR_PLAY] if card else 0)
            safe: Int = 0
            if role:
                self.third_replies.count(lanes_max(strengths, rival) if role == EARLY_FOE else strengths)
                contested: Word = rule_mask(bytes_reaching(self.replies.plain, 1))
                safe = leading & ~self.deal.coloured[256 * mover + contested]
                number: Int = card_row(self.deal.cards[8 * mover + play]) if card else 0
                rank += self.weights[at + FOR_PLAYED_NUMBER] * number
                rank += self.weights[at + FOR_LED_RULE] * self.sizes[led]
                rank += self.weights[at + FOR_CONTESTED_RULE] * self.sizes[contested]
            worth: Int = self.worth(at, rule, leading, lasting & kept, safe)
            self.stack[end] = slot_move(rank + worth, rule, play, NO_SLOT)
            end += stops != 0
            while discards:
                discard: Int = lowest_bit(discards)
                discards &= discards - 1
                spent: Int = self.deal.cards[8 * mover + discard]
                left: Int = kept ^ 1 << discard
                worth = self.worth(at, card_colour(spent), leading & left, lasting & left, safe & left)
                worth += self.weights[at + FOR_DISCARD] + self.weights[at + FOR_DISCARD_NUMBER] * card_row(
                    spent
                )
                if role:
                    is_last: Flag = self.deal.colours[256 * mover + left] & bit(card_colour(spent)) == 0
                    worth += self.weights[at + FOR_LOST_COLOUR] * is_last
                self.stack[end] = slot_move(rank + worth, card_colour(spent), play, discard)
                end += 1
        return end

    @cython.nogil
    def list_roughly(
        self, end: Int, plays: Word, leads: Word, mover: Int, hand: Int, rule: Int, may_discard: Flag
    ) -> Int:
        """Plays alone, discards alone, then both; each kind by the kept cards that set a led rule."""
        while plays:
            play: Int = lowest_byte(plays)
            plays &= ~(0xFF * bit(8 * play))
            card: Int = slot_bit(play)
            stops: Word = byte_at(leads, play) & bit(rule) if card else 0
            leading: Int = self.deal.coloured[256 * mover + byte_at(leads, play)] & (hand ^ card)
            discards: Int = leading & ~self.deal.coloured[256 * mover + stops] if may_discard else 0
            rank: Int = NO_SLOT + self.sizes[leading] + ROUGH_DISCARD_RANK * (card == 0)
            self.stack[end] = slot_move(rank + ROUGH_PLAY_RANK, rule, play, NO_SLOT)
            end += stops != 0
            while discards:
                discard: Int = lowest_bit(discards)
                discards &= discards - 1
                next_rule: Int = card_colour(self.deal.cards[8 * mover + discard])
                self.stack[end] = slot_move(rank - discard, next_rule, play, discard)
                end += 1
        return end

    @cython.nogil
    def rules_led_by_slot(self, own: Int, hand: Int, rival: Lanes) -> Word:
        """A mask of rules for the play of each card, and last for no play. Sets `plain_rules`."""
        leads: Word = 0
        slot: Int
        for slot in range(NO_SLOT):
            leads |= self.deal.rules_led_by(own | hand & 1 << slot, rival) << 8 * slot
        leads &= self.deal.slots_of[hand]
        folded: Word = leads | leads >> 32
        folded |= folded >> 16
        self.plain_rules = (folded | folded >> 8) & 0x7F
        return leads | self.deal.rules_led_by(own, rival) << 8 * NO_SLOT

    @cython.nogil
    def third_seat(self, played: Word, mover: Int, role: Int) -> Int:
        """Whose replies count beside the replier's: the hero's last foe, or a foe's next ally."""
        if role == HERO_IN_CROWD:
            return seat_beside(played, mover, -1)
        following: Int = seat_beside(played, mover, 1)
        return following if role == EARLY_FOE else seat_beside(played, following, 1)

    @cython.nogil
    def worth(self, at: Int, rule: Int, leading: Int, lasting: Int, safe: Int) -> Int:
        """By the weights from `at` on, which are a duel's if it is 0. The last three are kept cards."""
        plain: Int = byte_at(self.replies.plain, rule)
        worth: Int = (
            self.weights[at + FOR_REPLIES] * self.logs[plain + self.replies.discarding]
            + self.weights[at + FOR_PLAIN_REPLIES] * self.logs[plain]
            + self.weights[at + FOR_LEADING_CARDS] * self.log_sizes[leading]
            + self.weights[at + FOR_LASTING_CARDS] * self.log_sizes[lasting]
        )
        if not at:
            return worth
        plain = byte_at(self.third_replies.plain, rule)
        return (
            worth
            + self.weights[at + FOR_SAFE_CARDS] * self.log_sizes[safe]
            + self.weights[at + FOR_THIRD_REPLIES] * self.logs[plain + self.third_replies.discarding]
            + self.weights[at + FOR_THIRD_PLAIN_REPLIES] * self.logs[plain]
        )

    @cython.nogil
    def take_best(self, start: Int, end: Int) -> Int:
        """Remove the highest-ranked move of `stack[start:end]`; the rest then end one sooner."""
        best: Int = self.stack[end - 1]
        index: Int
        for index in range(start, end - 1):
            other: Int = self.stack[index]
            self.stack[index] = min(other, best)
            best = max(other, best)
        return best
