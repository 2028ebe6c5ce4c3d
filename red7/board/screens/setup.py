"""Where a position to analyse comes from: a deal, or the editor."""

from red7.api.deal import deal as deal_cards
from red7.board.arguments import Arguments
from red7.board.replies import Json
from solver.game.cards import COLOUR_LETTERS, card_text, set_text
from solver.game.variant import MODES
from solver.notation.writing import switch_texts
from solver.position import parse_position


def deal(given: Arguments) -> Json:
    deals = deal_cards(given.whole("players", 2, 4) or 2, mode=given.choice("mode", MODES) or "basic")
    return {"position": str(deals[0])}


def draft(given: Arguments) -> Json:
    """A position in the parts that the editor changes. What it has no control for is kept in `others`."""
    position = parse_position(given.needed_text("position"))
    others = switch_texts(position.variant) + ["step=discard"] * position.paused
    if any(position.scores):
        others.append("score=" + ",".join(map(str, position.scores)))
    return {
        "position": str(position),
        "seats": [
            {
                "hand": "".join(map(str, seat.hand)) + "?" * seat.hidden,
                "palette": "".join(map(str, seat.palette)),
                "isOut": not seat.is_in,
            }
            for seat in position.seats
        ],
        "rule": COLOUR_LETTERS[position.rule],
        "turn": position.turn,
        "mode": position.variant.mode,
        "deck": "".join(map(card_text, position.deck)),
        "underDeck": None if position.deck_unknown == position.undealt else position.deck_unknown,
        "gone": set_text(position.gone) + "?" * position.gone_hidden,
        "others": " ".join(others),
    }
