"""A stack of moves, each with guesses at the effort that it takes.

    bits  63-49             48-34            33        32-0
          effort to prove   effort to refute  expanded  the move's code

An *effort* is a guess at the nodes that a proof takes, divided by the square of the chance that
there is such a proof. It is kept as a logarithm, so the least word is the move to try first.
"""

from __future__ import annotations

from functools import cache
from math import exp, log2
from typing import Annotated, Final

import cython

from solver.kernel.core.bits import has_bit
from solver.kernel.core.card_parts import rule_after
from solver.kernel.core.move_codes import (
    DISCARD,
    DRAWS,
    PASSES,
    STAYS_IN,
    TARGET,
    TO_CANVAS,
    card_in,
    opening_of,
    with_discard,
)
from solver.kernel.core.native import Buffer, Flag, Int, Word, highest_bit, lowest_bit
from solver.kernel.core.storage import scratch_words
from solver.kernel.core.table import Table
from solver.kernel.guided.features import Features
from solver.kernel.guided.network import MOST_ODDS, NODE_BITS, ODDS_BITS, Network
from solver.kernel.moves.turns import (
    DISCARDS,
    DRAWING,
    HAND_AFTER,
    MAY_STOP,
    MOST_ICON_MOVES,
    MOST_MOVES_WITHOUT_ICONS,
    OPENING,
    PALETTE_AFTER,
    TURN_WORDS,
    Turns,
)

MOVE_CODE: Final = (1 << 33) - 1
EXPANDED: Final = 1 << 33  # the best-first search has listed the replies
TO_REFUTE: Final = 34
TO_PROVE: Final = 49
DOUBLING: Final = 1 << NODE_BITS
MOST_EFFORT: Final = 37 * DOUBLING  # so that the sum over any table's moves fits a word
LONGEST_GUIDED_LINE: Final = 80  # each move but a pass lowers twice the cards in hand plus the deck
DOUBT_COUNT: Final = 2 * MOST_ODDS + 1


@cython.nogil
def effort_in(move: Word, field: Int) -> Int:
    return move >> field & 0x7FFF


@cython.nogil
def least_effort(move: Word) -> Int:
    return min(effort_in(move, TO_PROVE), effort_in(move, TO_REFUTE))


@cython.nogil
def with_efforts(move: Word, to_prove: Int, to_refute: Int) -> Word:
    proving: Word = min(to_prove, MOST_EFFORT)
    refuting: Word = min(to_refute, MOST_EFFORT)
    return move & (MOVE_CODE | EXPANDED) | proving << TO_PROVE | refuting << TO_REFUTE


@cython.nogil
def for_other_side(move: Word) -> Word:
    return with_efforts(move, effort_in(move, TO_REFUTE), effort_in(move, TO_PROVE))


@cython.nogil
def from_log(effort: Int) -> Int:
    """In 256ths of a node. Between doublings it is a straight line."""
    return (DOUBLING + (effort & DOUBLING - 1)) << (effort >> NODE_BITS)


@cython.nogil
def to_log(amount: Int) -> Int:
    doublings: Int = highest_bit(amount | DOUBLING) - NODE_BITS
    return DOUBLING * doublings + (amount >> doublings & DOUBLING - 1)


@cython.nogil
def hopeful(log_of_nodes: Int) -> Int:
    """The larger a proof, the more it pays to look into other moves first. So large guesses are cut most."""
    return 3 * log_of_nodes >> 2


@cache
def doubts() -> list[int]:
    """For each log of the odds against a result, the log of one over its chance squared."""
    every_odds = range(-MOST_ODDS, MOST_ODDS + 1)
    return [round(2 * DOUBLING * log2(1 + exp(odds / 2**ODDS_BITS))) for odds in every_odds]


@cython.final
@cython.cclass
class GuidedMoves:
    turns: Turns
    features: Features
    network: Network
    doubts: Annotated[list[cython.short], DOUBT_COUNT]
    stack: Buffer[Word]
    turn: Int  # the one last studied
    opening: Word

    def __init__(self, turns: Turns, features: Features) -> None:
        self.turns = turns
        self.features = features
        self.network = Network(features)
        self.doubts = doubts()
        most: Int = MOST_ICON_MOVES if turns.question.setting.icons else MOST_MOVES_WITHOUT_ICONS
        self.stack = scratch_words(LONGEST_GUIDED_LINE * most)

    @cython.nogil
    def push_all(self, end: Int, may_discard: Flag) -> Int:
        """Push the moves of the turns just listed, with no efforts. Takes and returns the stack's end."""
        turn: Int = 0
        while turn < self.turns.end:
            opening: Word = self.turns.words[turn + OPENING]
            self.stack[end] = opening
            end += self.turns.words[turn + MAY_STOP]
            discards: Word = self.turns.words[turn + DISCARDS] | self.turns.words[turn + DRAWING]
            while discards and may_discard:
                card: Int = lowest_bit(discards)
                discards &= discards - 1
                move: Word = with_discard(opening, card)
                self.stack[end] = move | DRAWS
                end += has_bit(self.turns.words[turn + DRAWING], card)
                self.stack[end] = move
                end += has_bit(self.turns.words[turn + DISCARDS], card)
            turn += TURN_WORDS
        self.stack[end] = PASSES
        return end + self.turns.may_pass

    @cython.nogil
    def guess_efforts(self, table: Table, start: Int, end: Int, easy: Int) -> Int:
        """Stop after a move that takes less than `easy` to prove. Returns where the guessed moves end."""
        self.begin(table)
        index: Int
        for index in range(start, end):
            self.study(table, self.stack[index])
            self.stack[index] = self.with_guess(self.stack[index])
            if effort_in(self.stack[index], TO_PROVE) < easy:
                return index + 1
        return end

    @cython.nogil
    def begin(self, table: Table) -> cython.void:
        self.features.begin(table, table.mover)
        self.network.choose(table.is_duel())
        self.opening = 0
        self.turn = 0

    @cython.nogil
    def study(self, table: Table, move: Word) -> cython.void:
        """Put a move to the network. After `begin`, moves must come in the order of `push_all`."""
        if move & PASSES:
            self.study_pass(table, table.child)
            return
        if opening_of(move) != self.opening:
            self.opening = opening_of(move)
            while self.turns.words[self.turn + OPENING] != self.opening:
                self.turn += TURN_WORDS
            palette: Word = self.turns.words[self.turn + PALETTE_AFTER]
            self.features.describe_turn(
                table, self.opening, palette, self.turns.words[self.turn + HAND_AFTER]
            )
            self.network.take_turn()
        discard: Int = card_in(move, TARGET if move & TO_CANVAS else DISCARD)
        self.features.describe_ending(rule_after(discard, table.rule), discard, move & DRAWS != 0)
        self.network.take_ending()

    @cython.nogil
    def study_pass(self, table: Table, after: Table) -> cython.void:
        """As the move of the seat before, had the passer been out already."""
        after.follow(table, PASSES)
        seat: Int = after.mover
        while after.seat_after(seat) != after.mover:
            seat = after.seat_after(seat)
        self.features.begin(after, seat)
        self.network.choose(after.is_duel())
        self.features.describe_turn(after, STAYS_IN, after.palettes[seat], after.hands[seat])
        self.network.take_turn()
        self.features.describe_ending(after.rule, -1, False)
        self.network.take_ending()
        if seat == self.turns.other:
            to_win: Int = self.network.nodes_to_lose
            self.network.nodes_to_lose = self.network.nodes_to_win
            self.network.nodes_to_win = to_win
            self.network.odds = -self.network.odds

    @cython.nogil
    def with_guess(self, move: Word) -> Word:
        """The move last studied, with its efforts."""
        return with_efforts(
            move,
            hopeful(self.network.nodes_to_lose) + self.doubts[MOST_ODDS + self.network.odds],
            hopeful(self.network.nodes_to_win) + self.doubts[MOST_ODDS - self.network.odds],
        )

    @cython.nogil
    def bring_best_to(self, start: Int, end: Int) -> Word:
        """Swap the least of `stack[start:end]` to its start, and return what is then at the start."""
        best: Int = start
        move: Word = self.stack[start]
        index: Int
        for index in range(start + 1, end):
            if self.stack[index] < move:
                best = index
                move = self.stack[index]
        self.stack[best] = self.stack[start]
        self.stack[start] = move
        return move
