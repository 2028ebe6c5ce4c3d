"""Rounds of self-play, and the samples that `training/engine` fits the network to. No advice uses this.

A sample is the inputs of a table after a move, and what it should have been worth: by TD(lambda), a
blend of the same seat's later outlooks and of how the round ended.
"""

from __future__ import annotations

from typing import Annotated, Any

import cython

from solver.kernel.core.dice import Dice
from solver.kernel.core.native import Flag, Int, Matrix, Real, Word, lowest_bit
from solver.kernel.network.advisor import Advisor
from solver.kernel.network.chooser import Chooser
from solver.kernel.network.playout import Playout
from solver.kernel.network.shape import (
    CHANCE,
    LONGEST_ROUND,
    MOST_INPUTS,
    SAMPLE_IS_IN,
    SAMPLE_POINTS,
    SAMPLE_WEIGHT,
    SAMPLE_WINNER,
    TARGET_COUNT,
)


@cython.final
@cython.cclass
class SelfPlay:
    """Each round needs room for LONGEST_ROUND samples after `end`."""

    learner: Advisor
    rival: Advisor
    playout: Playout
    dice: Dice
    exploring: Real  # the share of the learner's moves that are picked for variety
    trust: Real  # in later moves: lambda
    rows: Matrix[cython.short]
    targets: Matrix[cython.float]
    end: Int

    # Of each move of the round. Until it ends, the sample's targets hold the best move's outlook.
    movers: Annotated[list[Int], LONGEST_ROUND]
    seats_in: Annotated[list[Int], LONGEST_ROUND]
    chances_taken: Annotated[list[Real], LONGEST_ROUND]  # of exploring
    explored: Annotated[list[Flag], LONGEST_ROUND]

    def __init__(
        self, learner: Advisor, rival: Advisor, exploring: Real, trust: Real, rows: Any, targets: Any
    ) -> None:
        self.learner, self.rival = learner, rival
        self.playout, self.dice = learner.rollouts.playout, Dice()
        self.exploring, self.trust = exploring, trust
        self.rows, self.targets, self.end = rows, targets, 0
        if not cython.compiled:
            self.movers, self.seats_in = [0] * LONGEST_ROUND, [0] * LONGEST_ROUND
            self.chances_taken, self.explored = [0] * LONGEST_ROUND, [False] * LONGEST_ROUND

    @property
    def count(self) -> int:
        return self.end

    def play(self, deal: Any, goal: Int, learners: Int, shown: Word, seed: Word) -> tuple[int, int, int]:
        """The winner, its palette and the rule. `learners` has a bit a seat. All see the cards `shown`."""
        held: Word = sum(deal.hands)
        for advisor in {self.learner, self.rival}:
            advisor.load(deal, goal, None, held & ~shown, 1 << 61, bool)
        self.playout.begin(self.learner.root, self.learner.secret, seed)
        self.dice.state = seed ^ held
        moves: Int = 0
        while not self.playout.table.is_over():
            seat: Int = self.playout.table.mover
            is_learner: Flag = learners >> seat & 1
            chooser: Chooser = self.learner.chooser if is_learner else self.rival.chooser
            chooser.look(self.playout.table, self.playout.secret)
            move: Word = chooser.best_move()
            self.movers[moves] = seat
            self.chances_taken[moves] = self.exploring if is_learner else 0
            self.explored[moves] = self.dice.fraction() < self.chances_taken[moves]
            self.targets[self.end + moves, SAMPLE_WEIGHT] = 0
            self.playout.play(self.with_sample(chooser, move, moves) if is_learner else move)
            self.seats_in[moves] = self.playout.table.seats_in
            moves += 1

        winner: Int = lowest_bit(self.playout.table.seats_in)
        points: Int = self.learner.strengths.score(
            self.playout.table.palettes[winner], self.playout.table.rule
        )
        for seat in range(4):
            self.back_up(seat, moves, winner, points)
        self.keep_samples(moves)
        return winner, self.playout.table.palettes[winner], self.playout.table.rule

    @cython.nogil
    def keep_samples(self, moves: Int) -> cython.void:
        """Close up the round's samples, without those of weight 0."""
        at: Int
        field: Int
        for at in range(self.end, self.end + moves):
            if self.targets[at, SAMPLE_WEIGHT] > 0:
                for field in range(MOST_INPUTS):
                    self.rows[self.end, field] = self.rows[at, field]
                for field in range(TARGET_COUNT):
                    self.targets[self.end, field] = self.targets[at, field]
                self.end += 1

    @cython.nogil
    def with_sample(self, chooser: Chooser, best: Word, index: Int) -> Word:
        """Begin a move's sample, and return the move to play."""
        at: Int = self.end + index
        chooser.assess(best, False)
        field: Int
        for field in range(SAMPLE_WEIGHT):
            self.targets[at, field] = chooser.evaluator.outlook[field]
        move: Word = best
        if self.explored[index]:
            move = self.varied_move(chooser)
            chooser.assess(move, False)
        if chooser.evaluator.is_estimate:
            self.targets[at, SAMPLE_WEIGHT] = 1
            chooser.evaluator.inputs.append_places()
            for field in range(MOST_INPUTS):
                is_used: Flag = field < chooser.evaluator.inputs.count
                self.rows[at, field] = chooser.evaluator.inputs.rows[field] if is_used else 0
        return move

    @cython.nogil
    def varied_move(self, chooser: Chooser) -> Word:
        """The best move under noise that is mostly small beside the stakes, and at times drowns them."""
        spread: Real = self.dice.fraction()
        noise: Real = (25 if chooser.evaluator.for_points else 1) * (0.1 + 3 * spread * spread * spread)
        best: Word = 0
        most: Real = -1000
        move: Word = chooser.first_move()
        while move:
            worth: Real = chooser.assess(move, False) + noise * self.dice.fraction()
            if worth > most:
                best = move
                most = worth
            move = chooser.next_move()
        return best

    @cython.nogil
    def back_up(self, seat: Int, moves: Int, winner: Int, points: Int) -> cython.void:
        """Finish one seat's samples, from the last to the first.

        A move that another seat explored is no evidence, so it voids the sample before it. The samples that
        escape this weigh more, or those followed by few moves would count for too much.
        """
        self.learner.chooser.evaluator.settle(self.playout.table, seat, winner, False)
        weight: Real = 1
        index: Int
        field: Int
        for index in range(moves - 1, -1, -1):
            if self.movers[index] != seat:
                weight = 0 if self.explored[index] else weight / (1 - self.chances_taken[index])
                continue
            at: Int = self.end + index
            trust: Real = self.trust if weight > 0 and not self.explored[index] else 0
            for field in range(CHANCE, SAMPLE_WEIGHT):
                later: Real = self.learner.chooser.evaluator.outlook[field]
                self.learner.chooser.evaluator.outlook[field] = (
                    trust * later + (1 - trust) * self.targets[at, field]
                )
                self.targets[at, field] = later
            self.targets[at, SAMPLE_WEIGHT] *= weight
            self.targets[at, SAMPLE_WINNER] = place_after(seat, winner, self.seats_in[index])
            self.targets[at, SAMPLE_POINTS] = points
            self.targets[at, SAMPLE_IS_IN] = self.seats_in[index] >> seat & 1
            weight = 1


@cython.nogil
def place_after(seat: Int, other: Int, seats_in: Int) -> Int:
    """How many of the seats that are in move after one seat, up to and including another."""
    place: Int = 0
    while seat != other:
        seat = (seat + 1) & 3
        place += seats_in >> seat & 1
    return place
