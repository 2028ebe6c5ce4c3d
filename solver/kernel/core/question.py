"""What a search is asked, and what a finished round is worth to the seat that asks."""

from __future__ import annotations

from typing import Annotated

import cython

from solver.kernel.constants import LINE, MATCH, MOST_POINTS, WIN
from solver.kernel.core.native import Flag, Int, Word
from solver.kernel.core.setting import Setting


@cython.final
@cython.cclass
class Question:
    """Can `hero` reach `level` against all the others together, its foes?

    A higher level is harder. For MOST_SCORE and MATCH it is the least payoff. For WIN it is minus
    the number of turns that the hero may still take.
    """

    setting: Setting
    hero: Int
    goal: Int
    level: Int
    blind: Flag  # the hero does not see what its foes draw
    must_score: Annotated[list[Int], 4]  # a seat's win counts for its side only with this many points

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.must_score = [0] * 4

    @cython.nogil
    def pose(self, hero: Int, goal: Int, level: Int, blind: Flag) -> cython.void:
        self.hero = hero
        self.goal = goal
        self.level = level
        self.blind = blind
        seat: Int
        for seat in range(4):
            least: Int = level if seat == hero else 1 - level
            if least <= 0 or goal in (WIN, LINE):
                self.must_score[seat] = 0
            elif goal == MATCH:
                self.must_score[seat] = self.setting.to_target[seat]
            else:
                self.must_score[seat] = min(least, MOST_POINTS + 1)

    @cython.nogil
    def points_at_stake(self, seat: Int) -> Int:
        """What a seat's move must score, or 0 if every move does: a leader has at least one point."""
        return self.must_score[seat] if self.must_score[seat] > 1 else 0

    @cython.nogil
    def tag(self) -> Word:
        """Five bits that tell this question's memo records from others."""
        return self.hero | self.goal << 2 | self.blind << 4

    @cython.nogil
    def holds_after(self, winner: Int, points: Int) -> Flag:
        """Whether the hero has reached the level when the round ends so."""
        return (points >= self.must_score[winner]) == (winner == self.hero)

    @cython.nogil
    def payoff(self, winner: Int, points: Int) -> Int:
        if self.goal == WIN:
            return winner == self.hero
        if self.goal == MATCH:
            points = points >= self.setting.to_target[winner]
        return points if winner == self.hero else -points

    @cython.nogil
    def passing_is_free(self, is_duel: Flag) -> Flag:
        """Whether a seat that can move may be allowed to pass. In a duel for the win, none would."""
        return self.goal != LINE and (not self.setting.pass_stuck or (is_duel and self.goal == WIN))

    @cython.nogil
    def cooperates(self) -> Flag:
        """Whether the other seats, and the deck, are on the hero's side."""
        return self.goal == LINE
