"""A stack of a duel's moves, each with guesses at the effort that it takes.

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
from solver.kernel.core.move_codes import DISCARD, DRAWS, TARGET, TO_CANVAS, card_in, opening_of, with_discard
from solver.kernel.core.native import Buffer, Int, Word, highest_bit, lowest_bit
from solver.kernel.core.storage import scratch_words
from solver.kernel.core.table import Table
from solver.kernel.duel.features import Features
from solver.kernel.duel.network import MOST_ODDS, NODE_BITS, ODDS_BITS, Network
from solver.kernel.moves.turns import (
    DISCARDS,
    DRAWING,
    MAY_STOP,
    MOST_DUEL_MOVES,
    OPENING,
    TURN_WORDS,
    Turns,
)

MOVE_CODE: Final = (1 << 33) - 1
EXPANDED: Final = 1 << 33  # the best-first search has listed the replies
TO_REFUTE: Final = 34
TO_PROVE: Final = 49
DOUBLING: Final = 1 << NODE_BITS
MOST_EFFORT: Final = 37 * DOUBLING  # so that the sum over any table's moves fits a word
LONGEST_DUEL: Final = 64  # in moves: each lowers twice the cards in hand plus the deck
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
def from_log(effort: Int) -> Int:
    """In 256ths of a node. Between doublings it is a straight line."""
    return (DOUBLING + (effort & DOUBLING - 1)) << (effort >> NODE_BITS)


@cython.nogil
def to_log(amount: Int) -> Int:
    doublings: Int = highest_bit(amount | DOUBLING) - NODE_BITS
    return DOUBLING * doublings + (amount >> doublings & DOUBLING - 1)


@cache
def doubts() -> list[int]:
    """For each log of the odds against a result, the log of one over its chance squared."""
    every_odds = range(-MOST_ODDS, MOST_ODDS + 1)
    return [round(2 * DOUBLING * log2(1 + exp(odds / 2**ODDS_BITS))) for odds in every_odds]


@cython.final
@cython.cclass
class DuelMoves:
    turns: Turns
    features: Features
    network: Network
    doubts: Annotated[list[cython.short], DOUBT_COUNT]
    stack: Buffer[Word]
    turn: Int  # the one last studied
    opening: Word

    def __init__(self, turns: Turns, features: Features, weights: Buffer[cython.short]) -> None:
        self.turns = turns
        self.features = features
        self.network = Network(features, weights)
        self.doubts = doubts()
        self.stack = scratch_words(LONGEST_DUEL * MOST_DUEL_MOVES)

    @cython.nogil
    def push_all(self, end: Int) -> Int:
        """Push the moves of the turns just listed, with no efforts. Takes and returns the stack's end."""
        turn: Int = 0
        while turn < self.turns.end:
            opening: Word = self.turns.words[turn + OPENING]
            self.stack[end] = opening
            end += self.turns.words[turn + MAY_STOP]
            discards: Word = self.turns.words[turn + DISCARDS]
            while discards:
                card: Int = lowest_bit(discards)
                discards &= discards - 1
                move: Word = with_discard(opening, card)
                self.stack[end] = move | DRAWS
                end += has_bit(self.turns.words[turn + DRAWING], card)
                self.stack[end] = move
                end += 1
            turn += TURN_WORDS
        return end

    @cython.nogil
    def guess_efforts(self, table: Table, start: Int, end: Int) -> cython.void:
        self.begin(table)
        index: Int
        for index in range(start, end):
            self.study(table, self.stack[index])
            self.stack[index] = self.with_guess(self.stack[index])

    @cython.nogil
    def begin(self, table: Table) -> cython.void:
        self.features.begin(table)
        self.opening = 0
        self.turn = 0

    @cython.nogil
    def study(self, table: Table, move: Word) -> cython.void:
        """Put a move to the network. After `begin`, moves must come in the order of `push_all`."""
        if opening_of(move) != self.opening:
            self.opening = opening_of(move)
            while self.turns.words[self.turn + OPENING] != self.opening:
                self.turn += TURN_WORDS
            self.features.describe_turn(table, self.turn)
            self.network.take_turn()
        discard: Int = card_in(move, TARGET if move & TO_CANVAS else DISCARD)
        self.features.describe_ending(rule_after(discard, table.rule), discard, move & DRAWS != 0)
        self.network.take_ending()

    @cython.nogil
    def with_guess(self, move: Word) -> Word:
        """The move last studied, with its efforts."""
        return with_efforts(
            move,
            self.network.nodes_to_lose + self.doubts[MOST_ODDS + self.network.odds],
            self.network.nodes_to_win + self.doubts[MOST_ODDS - self.network.odds],
        )

    @cython.nogil
    def bring_best_to(self, start: Int, end: Int) -> Word:
        """Swap the least of `stack[start:end]` to its start, and return it."""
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
