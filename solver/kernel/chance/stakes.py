"""What winning the round is worth to each side of a duel. The loser's value is the negative."""

import cython

from solver.kernel.constants import MATCH, MOST_POINTS, WIN
from solver.kernel.core.native import Int
from solver.kernel.core.question import Question


@cython.nogil
def stake_of(question: Question, seat: Int) -> Int:
    """0 if a winner gets its points; otherwise it gets 1 for at least `stake - 1`. Fits in seven bits."""
    if question.goal == MATCH:
        return 1 + max(0, min(question.setting.to_target[seat], MOST_POINTS + 1))
    return question.goal == WIN


@cython.nogil
def prize(points: Int, stakes: Int) -> Int:
    """`stakes` has the winner's stake in its low byte, and the other seat's above it."""
    return points + 1 >= stakes & 0xFF if stakes & 0xFF else points


@cython.nogil
def swap_stakes(stakes: Int) -> Int:
    return stakes >> 8 | (stakes & 0xFF) << 8
