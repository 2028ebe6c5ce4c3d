"""A move as a few small actions, whose numbers are the same in every mode."""

from collections.abc import Iterable

from solver.errors import IllegalMoveError, quote
from solver.game.cards import ALL_CARDS, card_text, cards_in
from solver.game.move import Move

CARDS = cards_in(ALL_CARDS)  # R7 is 0, O7 is 1, and V1 is 48
PLACES = {card: place for place, card in enumerate(CARDS)}
_VERBS = ("play", "discard", "deck", "canvas")
PLAY, DISCARD, TO_DECK, TO_CANVAS, DRAW = range(0, 5 * len(CARDS), len(CARDS))
END, PASS = DRAW + 1, DRAW + 2
ACTION_NAMES = (*(f"{verb} {card_text(card)}" for verb in _VERBS for card in CARDS), "draw", "end", "pass")


def actions_of(move: Move) -> tuple[int, ...]:
    """Even an `end` that is the only choice is an action, or their count would tell of the hand."""
    actions = [PLAY + PLACES[card] for card in move.plays]
    if move.target is not None:
        actions.append((TO_CANVAS if move.to_canvas else TO_DECK) + PLACES[move.target])
    if move.discard is not None:
        actions.append(DISCARD + PLACES[move.discard])
    return (*actions, PASS if move.passes else DRAW if move.draws else END)


class MoveEntry:
    """One of the legal moves, being chosen action by action. Every action on offer leads to one."""

    def __init__(self, moves: Iterable[Move]) -> None:
        self._moves = {actions_of(move): move for move in moves}
        self.taken: tuple[int, ...] = ()

    @property
    def legal(self) -> set[int]:
        return {actions[len(self.taken)] for actions in self._moves}

    def take(self, action: int) -> Move | None:
        """The move, once it is whole."""
        if action not in (legal := sorted(self.legal)):
            choices = ", ".join(f"{each} ({ACTION_NAMES[each]})" for each in legal)
            raise IllegalMoveError(f"the action {quote(str(action))} is masked: choose among {choices}")
        step, self.taken = len(self.taken), (*self.taken, int(action))
        self._moves = {actions: move for actions, move in self._moves.items() if actions[step] == action}
        return self._moves.get(self.taken)
