"""What the key of a puzzle is for."""

from collections.abc import Callable, Iterator

from analyses.puzzles.model import Puzzle, own_moves
from analyses.puzzles.themes import THEMES
from analyses.reasons.facts import shown_replies
from analyses.reasons.why import pressure_on
from red7.wording.cards import card_list, card_names
from red7.wording.moves import to_do
from red7.wording.reasons import sentence
from red7.wording.standings import lead_sentences, rule_words
from solver.game.cards import CardSet, card_text, cards_in, colour_of, highest, set_of
from solver.game.leading import matching
from solver.game.move import Move, cards_spent
from solver.game.rules import after
from solver.position import Position

_KEY_REMARKS: dict[str, Callable[[Position, Move], str]] = {
    "quiet-play": lambda position, _: f"It is a quiet move, which holds back {_highest_held(position)}.",
    "extra-discard": lambda *_: "The play alone would lead, but the discard is needed.",
}
_REMARKS: dict[str, Callable[[Position, Move], str]] = {
    "discard-only": lambda *_: "Playing a card as well would be wrong.",
    "give-up-highest": lambda _, move: f"That gives up your highest card, {move.discarded}.",
    "decline-draw": lambda *_: "You could draw a card, and must not.",
    "steal": lambda position, move: f"The 1 costs seat {_owner(position, move)} its {move.moved}.",
    "icon-combination": lambda *_: "The 5 brings in another icon, which acts too.",
}


def idea(puzzle: Puzzle) -> Iterator[str]:
    position, key = puzzle.position, puzzle.solution[0]
    if puzzle.win_in is None:
        yield from _damage_limit(puzzle)
        return
    opening = "One way to win" if puzzle.steps[0].accepted[1:] else "The key"
    yield f"{opening} is to {to_do(key)}."
    yield from remarks(puzzle, position, key)
    yield from lead_sentences(after(position, key), position.mover)
    yield from _pressure(after(position, key), position.mover)
    yield from _plan(puzzle)
    if (next_best := max((attempt.value or 0 for attempt in puzzle.steps[0].refuted), default=0)) > 0:
        yield f"The key scores {puzzle.value}, where the next best way to win scores {next_best}."


def remarks(puzzle: Puzzle, position: Position, move: Move) -> Iterator[str]:
    """On a move of the solver's: the themes that it shows, and what it draws."""
    steps = tuple(step for step in puzzle.steps if step.position == position)
    for name, remark in (_KEY_REMARKS | _REMARKS if position == puzzle.position else _REMARKS).items():
        if THEMES[name].is_shown(steps):
            yield remark(position, move)
    if move.drawn is not None:
        yield "No other draw would be worse for you."
    elif drawn := cards_drawn(position, move):
        needed = drawn & cards_used_after(puzzle, position)
        use = f", and will use {card_names(needed)}" * bool(needed)
        yield f"You draw {card_names(drawn)}{use}."


def cards_used_after(puzzle: Puzzle, position: Position) -> CardSet:
    """What the solver's later moves on the main line take from the hand."""
    turns = own_moves(puzzle.steps)
    at = [before for before, _ in turns].index(position)
    return set_of(card for _, move in turns[at + 1 :] for card in cards_in(cards_spent(move)))


def cards_needed_after(puzzle: Puzzle, position: Position) -> CardSet:
    """Those of them that no other right last move does without."""
    if puzzle.lapse:  # its later moves need not be the only ones
        return 0
    last, needed = puzzle.steps[-1], cards_used_after(puzzle, position)
    for attempt in last.accepted[1:]:
        needed &= cards_spent(attempt.move) | ~cards_spent(last.answer.move)
    return needed


def cards_drawn(position: Position, move: Move) -> CardSet:
    """Those that are still in the hand after the move."""
    return after(position, move).hands[position.mover] & ~position.hands[position.mover]


def _damage_limit(puzzle: Puzzle) -> Iterator[str]:
    first = puzzle.steps[0]
    key = "pass at once" if first.answer.move.passes else to_do(first.answer.move)
    yield f"You cannot force the win, so the idea is to keep the winner's score down: {key}."
    values = [attempt.value for attempt in first.refuted if attempt.value is not None]
    if puzzle.value is not None and values:
        yield f"That gives away {-puzzle.value}, and any other move at least {-max(values)}."


def _pressure(position: Position, solver: int) -> Iterator[str]:
    """What every reply to the key has in common. Nothing is said of a hidden hand, or of a lone reply."""
    if position.mover != solver and len(replies := shown_replies(position) or []) > 1:
        yield from map(sentence, pressure_on(position, replies))


def _plan(puzzle: Puzzle) -> Iterator[str]:
    """How the key prepares the last move of the main line."""
    turns, seat = own_moves(puzzle.steps), puzzle.position.mover
    end, key = after(*turns[-1]), puzzle.solution[0]
    if puzzle.win_in == 1:
        return
    counts = set_of(key.plays) & matching(end.palettes[seat], end.rule)
    aim = f"finish under {rule_words(end.rule)}" + f", where {card_names(counts)} will count" * bool(counts)
    kept = after(puzzle.position, key).hands[seat] & cards_used_after(puzzle, puzzle.position)
    setter = next((move.discard for _, move in reversed(turns[1:]) if move.canvas_card is not None), None)
    if setter is not None and kept >> setter & 1 and colour_of(setter) == end.rule:
        yield f"The idea is to save {card_text(setter)} for the canvas and {aim}."
    else:
        yield f"The idea is to {f'keep {card_names(kept)} in hand and ' * bool(kept)}{aim}."


def _highest_held(position: Position) -> str:
    return card_list(highest(position.hands[position.mover]))


def _owner(position: Position, move: Move) -> int:
    return next(seat.number for seat in position.seats if move.moved in seat.palette)
