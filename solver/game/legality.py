"""Playing a move that a person gave: check it, and say why if it is illegal."""

from collections.abc import Callable

from solver.errors import IllegalMoveError, quote
from solver.game.cards import COLOUR_NAMES, Card, card_text, number_of, set_of, set_text
from solver.game.leading import RULE_NAMES, leader_of, matching
from solver.game.move import STOP, Move
from solver.game.rules import after, losing_plays, may_pass, moves_staying_in, possible_draws
from solver.game.state import AnyState, State
from solver.game.turn import Turn


def play_checked(position: AnyState, move: Move) -> AnyState:
    if reason := why_illegal(position, move):
        raise IllegalMoveError(f"{quote(str(move))} is not legal: {reason}")
    return after(position, move)


def why_illegal(position: State, move: Move) -> str | None:
    """None for a legal move. The move generator judges; the rest only finds the words."""
    if position.is_over:
        return f"the round is over, and seat {position.winner} has won"
    if move.passes:
        if not may_pass(position):
            return "with pass=stuck, a player who can move must move"
        return _fault_in_going_out(position, move) if move.plays else None
    from_hand = set_of(move.plays) | (0 if move.discard is None else 1 << move.discard)
    if move.naming(None) not in moves_staying_in(position, from_hand):
        turn = Turn.begin(position)
        return (
            _fault_in_plays(turn, move)
            or _fault_in_action(turn, move, turn.targets_of)
            or _fault_in_ending(turn, move)
        )
    if move.drawn is not None:
        draws = possible_draws(position, move)
        if not draws:
            return f"it draws no unknown card, so leave out ({card_text(move.drawn)})"
        if move.drawn not in draws:
            return f"{card_text(move.drawn)} has been seen, so it cannot be the card drawn"
    return None


def _fault_in_going_out(position: State, move: Move) -> str | None:
    """A play in which no icon acts only shows its cards, so it is as legal as a pass."""
    turn = Turn.begin(position)
    if move.canvas_card is not None or move.draws or move.drawn is not None:
        return "a player who goes out puts no card on the canvas, and names no draw"
    if not position.variant.has_losing_plays:
        if move.target is not None and position.variant.icons:
            plain = Move(move.plays, passes=True)
            return f"no icon acts as its player goes out: write {plain}, or use losing=acts"
        return _fault_in_plays(turn, move)
    if fault := _fault_in_plays(turn, move) or _fault_in_action(turn, move, turn.targets_when_losing):
        return fault
    if turn.pauses:
        return "the 3 draws an unknown card, so the move ends there; pass with the next move"
    icon_acts = len(move.plays) > 1 or turn.deck != position.deck
    if icon_acts and move not in losing_plays(position, set_of(move.plays)):
        return "it takes the lead, so its player stays in"
    return None


def _fault_in_plays(turn: Turn[State], move: Move) -> str | None:
    position = turn.start
    if position.paused and move.plays:
        return "a 3 has just drawn, so discard, stop or pass"
    if move == STOP and not position.paused:
        return "stop only ends a turn in which a 3 has just drawn"
    if not position.variant.icons and (len(move.plays) > 1 or move.target is not None):
        return f"cards have no actions in {position.variant.mode} mode"
    for place, card in enumerate(move.plays, 1):
        if not turn.playable >> card & 1:
            return _not_held(turn, card)
        turn.play(card)
        if place < len(move.plays) and not turn.must_play_again(card):
            return f"only a 5 plays another card from the hand, and {card_text(card)} cannot"
    return None


def _fault_in_action(turn: Turn[State], move: Move, targets_of: Callable[[Card], list[Card]]) -> str | None:
    if not move.plays:
        return None
    last = move.plays[-1]
    name = card_text(last)
    if turn.must_play_again(last):
        return f"a 5 must play another card, written {name}.<card>"
    targets = targets_of(last)
    canvas_only = turn.start.variant.sevens_canvas and number_of(last) == 7
    if move.target is not None and canvas_only and not move.to_canvas:
        return "with sevens=canvas, a 7 cannot put a card onto the deck"
    if move.target is None and targets:
        letters = "x" if number_of(last) == 1 else "c" if canvas_only else "d" if move.passes else "cd"
        forms = " or ".join(f"{name}{letter}<card>" for letter in letters)
        return f"{name} must move one of {set_text(set_of(targets))}, written {forms}"
    if move.target is not None:
        if move.target not in targets:
            choices = f"only one of {set_text(set_of(targets))}" if targets else "no card"
            return f"{name} can move {choices} here"
        turn.move_target(move.target, move.to_canvas)
    return None


def _fault_in_ending(turn: Turn[State], move: Move) -> str:
    if turn.pauses:
        return "the 3 draws an unknown card, so the move ends there; give the discard as the next move"
    if move.discard is not None:
        if move.to_canvas:
            return "the card that the 7 moves to the canvas is this turn's discard"
        if not turn.playable >> move.discard & 1:
            return _not_held(turn, move.discard)
        turn.discard(move.discard)
    if not turn.leads(turn.rule):
        rule = f"{COLOUR_NAMES[turn.rule]} ({RULE_NAMES[turn.rule]})"
        leader = leader_of(turn.palettes, turn.rule)
        if leader is None:
            return f"you must lead afterwards, and you would have no card that counts under {rule}"
        cards = set_text(matching(turn.palettes[leader], turn.rule))
        return f"you must lead afterwards, and seat {leader + 1} would lead under {rule} with {cards}"
    if not turn.start.variant.scoring:
        return f"there is no optional draw in {turn.start.variant.mode} mode"
    if not (turn.deck or turn.deck_unknown):
        return "the deck is empty, so there is nothing to draw"
    return f"a draw needs a discard whose number is above your palette's size, {turn.palette.bit_count()}"


def _not_held(turn: Turn[State], card: Card) -> str:
    return f"{card_text(card)} is not in seat {turn.start.turn}'s hand"
