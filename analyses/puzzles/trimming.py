"""Idle cards: those of hands and palettes without which a puzzle is sound and has the same main line."""

from collections.abc import Iterator
from dataclasses import replace

from analyses.puzzles.edits import removals
from analyses.puzzles.judges import Judge
from analyses.puzzles.model import Puzzle, Steps, main_line
from analyses.puzzles.solving import has_enough_choices, make_puzzle, unique_solutions
from solver.game.cards import Card


def idle_cards(judge: Judge, steps: Steps) -> list[Card]:
    """Each on its own, from high to low."""
    return sorted((card for card, _ in _lighter(judge, steps)), reverse=True)


def trimmed(judge: Judge, puzzle: Puzzle) -> Puzzle:
    """One card at a time, since a card may matter once another is gone. Themes and grade are found anew."""
    steps, removed = puzzle.steps, []
    while lighter := next(_lighter(judge, steps), None):
        card, steps = lighter
        removed.append(card)
    if not removed:
        return puzzle
    made = make_puzzle(puzzle.kind, judge, steps, puzzle.origin)
    return replace(made, removed=tuple(sorted([*puzzle.removed, *removed], reverse=True)))


def _lighter(judge: Judge, original: Steps) -> Iterator[tuple[Card, Steps]]:
    """Each idle card, with the solution without it."""
    position = original[0].position
    for edit in removals(position):
        lighter = edit.applied_to(position)
        solutions = unique_solutions(judge, lighter) if has_enough_choices(lighter) else ()
        same = next(filter(None, (_following(original, steps) for steps in solutions)), None)
        if same and edit.removed is not None:
            yield edit.removed, same


def _following(original: Steps, steps: Steps) -> Steps | None:
    """These steps with the original's main line, if it is one of their solutions."""
    *earlier, last = steps
    accepted = sorted(last.accepted, key=lambda attempt: attempt.line != original[-1].answer.line)
    same = (*earlier, replace(last, accepted=tuple(accepted)))
    return same if len(same) == len(original) and main_line(same) == main_line(original) else None
