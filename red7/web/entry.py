"""The steps of entering a move, as `static/shared/entry.js` takes them.

A step has the table so far, a prompt, each card's choices and the ways to end the turn. An offline page
gets every step at once, and the board asks for each as it is reached.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, TypeAlias

from red7.web.tables import table_data
from red7.web.taps import UNBEGUN, Options, Tap, acting_number, options_among, options_unlisted, taps_of
from red7.wording import entry as wording
from solver.errors import IllegalMoveError, quote
from solver.game.cards import card_text
from solver.game.move import Move
from solver.game.rules import after, legal_moves, possible_draws
from solver.position import Position

Step: TypeAlias = dict[str, Any]

_MOST_LISTED = 3000  # moves; listing more would delay each tap


def entry_tree(position: Position, moves: Sequence[Move], is_own: bool = False) -> Step:
    """Every step of these moves. `is_own` calls the mover "you"."""
    options = options_among(moves)

    def step(so_far: Move) -> Step:
        return _step(position, so_far, options[so_far], is_own, lambda tap: {"step": step(tap.so_far)})

    return step(UNBEGUN)


def entry_step(position: Position, so_far: Move = UNBEGUN, is_own: bool = False) -> Step:
    """One step of any legal move. Its choices name the next step."""
    moves = [] if position.hidden[position.mover] else list(islice(legal_moves(position), _MOST_LISTED))
    listed = options_among(moves) if 0 < len(moves) < _MOST_LISTED else None

    def options_after(begun: Move) -> Options:
        return options_unlisted(position, begun) if listed is None else listed[begun]

    reached, options = UNBEGUN, options_after(UNBEGUN)
    for tap in taps_of(so_far):
        if tap not in options.taps:
            raise IllegalMoveError(f"no legal move begins with {quote(str(tap.so_far))}")
        reached, options = tap.so_far, options_after(tap.so_far)
    return _step(position, reached, options, is_own, lambda tap: {"soFar": str(tap.so_far)})


def move_data(position: Position, move: Move) -> dict[str, Any]:
    """`draws` marks a move that draws an unknown card. Only the page knows if its user saw which."""
    draws = not move.passes and possible_draws(position, move)
    return (
        {"move": str(move)} | ({"draws": True} if draws else {}) | ({"passes": True} if move.passes else {})
    )


def _step(
    position: Position, so_far: Move, options: Options, is_own: bool, link: Callable[[Tap], Step]
) -> Step:
    endings = options.endings
    if so_far != UNBEGUN and not options.taps and endings == [so_far]:
        return {"ends": move_data(position, so_far)}
    cards: dict[str, list[Step]] = {}
    for tap in options.taps:
        choice = {"label": wording.tap_label(tap.so_far), "place": tap.place} | link(tap)
        cards.setdefault(card_text(tap.card), []).append(choice)
    acting = acting_number(position, so_far)
    if so_far == UNBEGUN:
        shown, prompt = position, wording.opening(position, is_own)
    else:
        shown = replace(after(position, so_far), mover=position.mover)
        prompt = wording.going_on(acting, bool(cards), so_far in endings)
    step = {
        "table": table_data(shown),
        "prompt": prompt,
        "cards": cards,
        "endings": [{"label": wording.ending_label(move)} | move_data(position, move) for move in endings],
    }
    return step | ({"acting": True} if acting else {})
