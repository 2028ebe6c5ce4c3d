"""The sentences that the terminal and the page both use."""

from analyses.puzzles.model import HARDEST, Attempt, Puzzle, Step, along
from solver.game.cards import card_text

DEFAULT_TITLE = "Red7 puzzles"


def task(puzzle: Puzzle) -> str:
    """What to do. It gives nothing of the solution away, so a points puzzle has no length."""
    if puzzle.kind == "points":
        return "Find the best score"
    return f"Win in {puzzle.win_in}" + " against any hand" * (puzzle.kind == "blind")


def instructions(puzzle: Puzzle) -> str:
    position = puzzle.position
    goal = {
        "win": "Only one move wins.",
        "blind": "Only one move wins whatever the hidden cards are.",
        "points": "Score as much as you can, or give away as little. Only one move does it.",
    }[puzzle.kind]
    together = " The others play together against you." * (len(position.seats_in) > 2)
    return f"You are seat {position.turn}. {goal}{together}"


def grade(puzzle: Puzzle) -> str:
    return f"difficulty {puzzle.difficulty} of {HARDEST}"


def outcome(step: Step, attempt: Attempt) -> str:
    """How the line of an attempt ends, as in `you are stuck` or `you score 12`."""
    if attempt.value is not None:
        if attempt.value > 0:
            return f"you score {attempt.value}"
        return f"you lose, and give away {-attempt.value}"
    if attempt in step.accepted:
        return "you win"
    if attempt.move.passes:
        return "you are out"
    hidden = _hidden_cards_used(step, attempt)
    return f"you are stuck if the hidden cards include {' '.join(hidden)}" if hidden else "you are stuck"


def _hidden_cards_used(step: Step, attempt: Attempt) -> list[str]:
    return [
        card_text(card)
        for before, move in along(step.position, attempt.line)
        for card in (*move.plays, move.discard)
        if card is not None and before.hidden[before.mover] and before.unseen >> card & 1
    ]
