"""What a page says while a move is being tapped in."""

from solver.game.cards import number_of
from solver.game.move import Move
from solver.game.rules import is_stuck
from solver.position import Position

UNUSABLE = "No legal move uses {card} next: the turn must end in the lead."
_ACTIONS = {
    5: "The 5 must play another card",
    7: "The 7 must move another card of its palette",
    1: "The 1 must take a card from another palette",
}


def tap_label(so_far: Move) -> str:
    """For the last card of a part of a move."""
    if so_far.discard is not None:
        return "Discard it"
    if so_far.target is None:
        return "Play it"
    if so_far.to_canvas:
        return "To canvas"
    return "Take it" if number_of(so_far.plays[-1]) == 1 else "Onto deck"


def ending_label(move: Move) -> str:
    if move.passes:
        return "Go out" if move.plays else "Pass"
    return "Draw" if move.draws else "End turn"


def opening(position: Position, is_own: bool) -> str:
    seat = f"Seat {position.turn}"
    if position.paused:
        whose = "Your" if is_own else f"{seat}'s"
        return f"{whose} 3 has drawn. Choose a card to discard, if any."
    if position.hidden[position.mover]:
        return f"{seat} to move. Which card comes first?"
    if is_stuck(position):
        return f"No move keeps {'you' if is_own else seat.lower()} in."
    return f"{'Your move' if is_own else seat + ' to move'}. Choose a card."


def going_on(acting: int | None, has_cards: bool, may_end: bool) -> str:
    """`acting` is the number of a card whose icon has yet to act."""
    if acting and has_cards:
        return f"{_ACTIONS[acting]}: choose a marked one."
    if has_cards:
        return (
            "End the turn, or choose a card to discard."
            if may_end
            else "No lead yet: choose a card to discard."
        )
    return "Draw a card, or end the turn?" if may_end else "That does not take the lead."
