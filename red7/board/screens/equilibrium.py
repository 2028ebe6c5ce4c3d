"""Analyse's panel for an endgame with hidden hands: its equilibrium, and the strategy of the whole range."""

from analyses.answers.endgames import is_small, is_worth_waiting_for
from analyses.equilibrium.game import why_no_equilibrium
from analyses.equilibrium.model import Equilibrium, EquilibriumRequest, HandStrategy
from analyses.equilibrium.solving import equilibrium
from red7.board.arguments import Arguments
from red7.board.replies import Json
from red7.board.screens.rounds import read_round
from red7.wording import equilibrium as wording
from solver.errors import TooLargeError
from solver.game.cards import card_text, cards_in, highest, set_text
from solver.search.budget import Budget, Monitor

_BUDGET = Budget(40, memory_mb=256)
_MOST_REPLIES = 5


def show(given: Arguments, monitor: Monitor) -> Json:
    """Nothing if there is none to find. One that takes seconds is only offered, until it `isWanted`."""
    record = read_round(given)
    position = record.end
    if why_no_equilibrium(position) or not is_worth_waiting_for(position):
        return {}
    if not (is_small(position) or given.flag("isWanted")):
        return {"isOffered": True}
    view = record.view(position.mover, is_open=True)
    try:
        found = equilibrium(view, EquilibriumRequest(budget=_BUDGET, with_range=True), monitor)
    except TooLargeError:
        return {"headline": wording.TOO_LARGE, "sentences": [], "replies": []}
    monitor.check_in("solving")
    return {
        "headline": wording.headline(found),
        "sentences": [*wording.hand_sentences(found), *wording.range_sentences(found, has_flags=False)],
        "repliesTitle": wording.replies_title(found),
        "replies": [wording.reply_cells(reply) for reply in found.replies[:_MOST_REPLIES]],
        "range": _range_data(found),
    }


def _range_data(found: Equilibrium) -> Json | None:
    """Hands are named by their hidden cards."""
    pool, hands = found.game.view.position.unseen, found.range or ()
    if len(hands) < 2 or any(hand.chance is None for hand in hands):
        return None
    return {
        "title": f"Seat {found.seat}'s range",
        "cards": [card_text(card) for card in cards_in(pool)],
        "own": set_text((found.own or hands[0]).hand & pool),
        "kinds": wording.MOVE_KINDS,
        "hands": {
            set_text(hand.hand & pool): [_kind_of(hand), round(hand.chance or 0, 2), wording.hand_words(hand)]
            for hand in hands
        },
    }


def _kind_of(hand: HandStrategy) -> str:
    move = hand.moves[0].move
    if len(hand.played) > 1:
        return "mixes"
    if move.passes:
        return "stuck"
    if move.canvas_card is not None:
        return "both" if move.plays else "discards"
    if not move.plays:
        return "stops"
    return "highest" if 1 << move.plays[0] == highest(hand.hand) else "lower"
