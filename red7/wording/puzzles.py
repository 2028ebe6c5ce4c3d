"""The sentences that the terminal and the page both use."""

from analyses.puzzles.model import HARDEST, Attempt, Lapse, Puzzle, Step, along
from analyses.puzzles.themes import THEMES
from solver.game.cards import card_text

DEFAULT_TITLE = "Red7 puzzles"


def task(puzzle: Puzzle) -> str:
    """What to do. It gives nothing of the solution away, so a points puzzle has no length."""
    if puzzle.kind == "points":
        return "Find the best score"
    goal = "Find a move that wins" if puzzle.lapse else f"Win in {puzzle.win_in}"
    return goal + " against any hand" * (puzzle.kind == "blind")


def instructions(puzzle: Puzzle) -> str:
    position = puzzle.position
    goal = {
        "win": "Only one move wins.",
        "blind": "Only one move wins whatever the hidden cards are.",
        "points": "Score as much as you can, or give away as little. Only one move does it.",
    }[puzzle.kind]
    if puzzle.lapse:
        goal = f"{_lapse_sentence(puzzle.lapse)} Every winning move is accepted."
    together = " The others play together against you." * (len(position.seats_in) > 2)
    return f"You are seat {position.turn}. {goal}{together}"


def _lapse_sentence(lapse: Lapse) -> str:
    place = f" of round {lapse.round}" * (lapse.round > 1) + f" in {lapse.record}" * bool(lapse.record)
    return f"Move {lapse.number}{place} threw the win away."


def themes(puzzle: Puzzle) -> list[tuple[str, str]]:
    """Each with its meaning, which is empty for one that only a saved pack knows."""
    return [(name, THEMES[name].definition if name in THEMES else "") for name in puzzle.themes]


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
    hidden = hidden_cards_used(step, attempt)
    return f"you are stuck if the hidden cards include {' '.join(hidden)}" if hidden else "you are stuck"


def hidden_cards_used(step: Step, attempt: Attempt) -> list[str]:
    return [
        card_text(card)
        for before, move in along(step.position, attempt.line)
        for card in (*move.plays, move.discard)
        if card is not None and before.hidden[before.mover] and before.unseen >> card & 1
    ]
