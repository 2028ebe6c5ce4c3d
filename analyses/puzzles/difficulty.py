"""A difficulty grade from what can be measured. It is a heuristic, not fitted to how people fare."""

from bisect import bisect_right
from dataclasses import dataclass

from analyses.puzzles.model import Attempt, Step, Steps, along, moves_to_win
from analyses.puzzles.temptation import fools_engine
from solver.game.move import Move
from solver.game.rules import moves_staying_in

_GRADE_STARTS = (3, 7, 11, 16)  # the least score of grades 2 to 5
_LENGTH_POINTS = (0, 2, 4, 5, 6)  # beyond three moves a puzzle mostly takes longer
_MOST_TRIES_COUNTED = 12
_LATEST_FAILURE_COUNTED = 3


@dataclass(frozen=True, slots=True)
class Demands:
    length: int  # the moves to find
    plausible_tries: int  # wrong moves, on any turn, that do not fail at once
    latest_failure: int  # the most further moves that the solver gets after a wrong one
    obvious_move_fails: bool
    engine_move_fails: bool  # its first choice, without a search

    @property
    def score(self) -> int:
        return (
            _LENGTH_POINTS[min(self.length, len(_LENGTH_POINTS)) - 1]
            + min(self.plausible_tries, _MOST_TRIES_COUNTED) // 2
            + min(self.latest_failure, _LATEST_FAILURE_COUNTED)
            + 2 * self.obvious_move_fails
            + 4 * self.engine_move_fails
        )


def difficulty_of(steps: Steps) -> int:
    return 1 + bisect_right(_GRADE_STARTS, demands_of(steps).score)


def demands_of(steps: Steps) -> Demands:
    tries = [(step, attempt) for step in steps for attempt in step.refuted]
    further = [_further_moves(step, attempt) for step, attempt in tries]
    wins_for_less = [attempt.value is not None and attempt.value > 0 for _, attempt in tries]
    return Demands(
        length=moves_to_win(steps) or 1,
        plausible_tries=sum(moves > 0 or wins for moves, wins in zip(further, wins_for_less, strict=True)),
        latest_failure=max(further, default=0),
        obvious_move_fails=_obvious_move(steps[0]) not in steps[0].right_moves,
        engine_move_fails=fools_engine(steps[0]),
    )


def _further_moves(step: Step, attempt: Attempt) -> int:
    turns = list(along(step.position, attempt.line))[1:]
    return sum(before.mover == step.position.mover and not move.passes for before, move in turns)


def _obvious_move(step: Step) -> Move:
    """Spend the fewest cards and draw if allowed; a play before a discard, a high card before a low one."""
    return min(
        moves_staying_in(step.position),
        key=lambda move: len(move.plays) + (move.discard is not None) - move.draws,
    )
