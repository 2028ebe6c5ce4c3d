"""Finding a puzzle's solution, proving it the only one, and refuting the rest."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from analyses.puzzles.difficulty import difficulty_of
from analyses.puzzles.judges import Judge
from analyses.puzzles.model import FEWEST_CHOICES, Kind, Origin, Puzzle, Step, Steps, moves_to_win
from analyses.puzzles.themes import themes_of
from solver.game.move import Move
from solver.game.rules import legal_moves, moves_staying_in
from solver.position import Position


@dataclass(frozen=True, slots=True)
class Claims:
    """What a composer says of the solution."""

    lengths: tuple[int, ...] = ()
    key: Move | None = None

    def faults(self, steps: Steps) -> list[str]:
        faults, length = [], moves_to_win(steps) or 1
        if self.lengths and length not in self.lengths:
            faults.append(f"the solution's length is {length}, not {' or '.join(map(str, self.lengths))}")
        if self.key is not None and self.key not in steps[0].right_moves:
            faults.append(f"the key {self.key} fails")
        return faults


def has_enough_choices(position: Position) -> bool:
    return len(list(islice(moves_staying_in(position), FEWEST_CHOICES))) == FEWEST_CHOICES


def unique_solutions(
    judge: Judge, position: Position, breadth: int | None = None, is_first: bool = True
) -> Iterator[Steps]:
    """Each line against a most stubborn defence on which only the last move has alternatives.

    The first move must be unique even if it is the last. `breadth` limits how many equally stubborn
    defences are tried at each turn, which can miss a solution but never admits a false one.
    """
    if not is_first and judge.is_last_step(position):
        yield (last_step(judge, position),)
        return
    right = list(islice(judge.right_moves(position), 2))
    if len(right) != 1:
        return
    if is_first and judge.is_last_step(position):
        yield (last_step(judge, position),)
        return
    for attempt, end in islice(judge.defences(position, right[0]), breadth):
        for rest in unique_solutions(judge, end, breadth, is_first=False):
            yield (Step(position, (attempt,)), *rest)


def last_step(judge: Judge, position: Position) -> Step:
    """Accepts every right move, with the quickest first."""
    attempts = [judge.played_out(position, move) for move in judge.right_moves(position)]
    return Step(position, tuple(sorted(attempts, key=lambda attempt: len(attempt.reply))))


def make_puzzle(kind: Kind, judge: Judge, solution: Steps, origin: Origin | None = None) -> Puzzle:
    steps = tuple(_with_refutations(judge, step) for step in solution)
    return Puzzle(
        kind=kind,
        steps=steps,
        themes=themes_of(steps),
        difficulty=difficulty_of(steps),
        origin=origin,
    )


def _with_refutations(judge: Judge, step: Step) -> Step:
    accepted = set(step.right_moves)
    wrong = [move for move in legal_moves(step.position) if move not in accepted]
    return Step(step.position, step.accepted, tuple(judge.refutation(step.position, move) for move in wrong))
