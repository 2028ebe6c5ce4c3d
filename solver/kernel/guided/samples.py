"""Plays rounds by the network's guesses, and notes what a look one move ahead says of each move played.

`training/guided/fit_network.py` fits the network to these samples. No solve uses them.
"""

from __future__ import annotations

from typing import Final

import cython

from solver.kernel.core.dice import Dice
from solver.kernel.core.move_codes import PASSES
from solver.kernel.core.native import Int, Matrix, Word
from solver.kernel.core.table import Table
from solver.kernel.guided.features import MOST_ROWS
from solver.kernel.guided.moves import MOST_EFFORT, TO_PROVE, GuidedMoves, effort_in, from_log, to_log
from solver.kernel.guided.network import MOST_ODDS
from solver.kernel.guided.search import GuidedSearch

# A sample is the rows that describe a move, padded with zeros, then these, of the table after it.
REPLY_COUNT: Final = MOST_ROWS  # 0 if the result is evident
BEST_ODDS: Final = MOST_ROWS + 1  # that the side which moves next wins
CHEAPEST_ODDS: Final = MOST_ROWS + 2  # the same, by the reply with the least effort
CHEAPEST_NODES: Final = MOST_ROWS + 3  # that prove that reply
ALL_NODES: Final = MOST_ROWS + 4  # that refute every reply
PLAYS_BEST: Final = MOST_ROWS + 5  # whether the next sample is of the reply with the best odds
IS_ALLIED: Final = MOST_ROWS + 6  # whether that is the side which has moved
GUIDED_SAMPLE_SIZE: Final = MOST_ROWS + 7

# In percent. As in a proof, the losing seat tries anything and the winning seat is thrifty.
RANDOM_IF_LOSING: Final = 60
RANDOM_IF_WINNING: Final = 20
CHEAPEST_SHARE: Final = 30


@cython.final
@cython.cclass
class GuidedSamples:
    search: GuidedSearch
    moves: GuidedMoves
    dice: Dice
    samples: Matrix[cython.int]
    move: Word

    def __init__(self, search: GuidedSearch, dice: Dice, samples: Matrix[cython.int]) -> None:
        self.search = search
        self.moves = search.moves
        self.dice = dice
        self.samples = samples

    @cython.nogil
    def play(self, table: Table, at: Int) -> Int:
        """Write samples from `at`, and return their end. Needs room for the longest round.

        They end before a pass, which is not guessed as a move of its own.
        """
        if not self.search.list_turns(table):
            return at
        self.look_ahead(table, at)  # no move led here, so the first sample overwrites this
        while True:
            if self.move & PASSES:
                return at
            self.describe_move(table, at)
            table.child.follow(table, self.move)
            self.samples[at, IS_ALLIED] = self.search.is_allied(table)
            table.copy(table.child)
            if not self.search.list_turns(table):
                break
            self.look_ahead(table, at)
            at += 1
        self.samples[at, REPLY_COUNT] = 0
        self.samples[at, BEST_ODDS] = MOST_ODDS if self.search.turns.stranding else -MOST_ODDS
        self.samples[at, PLAYS_BEST] = False
        return at + 1

    @cython.nogil
    def look_ahead(self, table: Table, at: Int) -> cython.void:
        """Finish a sample, and choose `move`."""
        count: Int = self.moves.push_all(0, True)
        best: Word = 0
        best_odds: Int = -MOST_ODDS - 1
        cheapest: Word = 0
        cheapest_effort: Int = MOST_EFFORT + 1
        all_nodes: Int = 0
        self.moves.begin(table)
        index: Int
        for index in range(count):
            move: Word = self.moves.stack[index]
            self.moves.study(table, move)
            all_nodes += from_log(min(self.moves.network.nodes_to_win, MOST_EFFORT))
            if -self.moves.network.odds > best_odds:
                best = move
                best_odds = -self.moves.network.odds
            effort: Int = effort_in(self.moves.with_guess(move), TO_PROVE)
            if effort < cheapest_effort:
                cheapest = move
                cheapest_effort = effort
                self.samples[at, CHEAPEST_ODDS] = -self.moves.network.odds
                self.samples[at, CHEAPEST_NODES] = self.moves.network.nodes_to_lose
        roll: Int = self.dice.below(100)
        self.move = cheapest if roll >= 100 - CHEAPEST_SHARE else best
        if roll < (RANDOM_IF_WINNING if best_odds > 0 else RANDOM_IF_LOSING):
            self.move = self.moves.stack[self.dice.below(count)]
        self.samples[at, REPLY_COUNT] = count
        self.samples[at, BEST_ODDS] = best_odds
        self.samples[at, ALL_NODES] = to_log(all_nodes)
        self.samples[at, PLAYS_BEST] = self.move == best and not best & PASSES

    @cython.nogil
    def describe_move(self, table: Table, at: Int) -> cython.void:
        self.moves.begin(table)
        self.moves.study(table, self.move)
        index: Int
        for index in range(MOST_ROWS):
            self.samples[at, index] = (
                self.moves.features.rows[index] if index < self.moves.features.count else 0
            )
