"""A puzzle's solution in words, read from its proof."""

from analyses.puzzles.model import Puzzle, line_texts
from red7.wording.moves import announced
from red7.wording.puzzles import outcome

_TRIES_TOLD = 2


def explanation(puzzle: Puzzle) -> list[str]:
    """Paragraphs of plain text: the key move, how the round then ends, and the tempting tries."""
    first, last = puzzle.steps[0], puzzle.steps[-1]
    tries = sorted(first.refuted, key=lambda attempt: -len(attempt.reply))
    return [
        f"The key is {announced(first.answer.move)}.",
        f"Best play is {' '.join(line_texts(puzzle.solution))}, and {outcome(last, last.answer)}.",
        *(
            f"If {attempt.move}, then {' '.join(line_texts(attempt.reply))}, and {outcome(first, attempt)}."
            for attempt in tries[:_TRIES_TOLD]
            if attempt.reply
        ),
    ]
