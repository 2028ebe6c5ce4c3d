"""The canonical text of a position."""

from solver.game.cards import COLOUR_LETTERS, card_text, set_text
from solver.game.state import State
from solver.game.variant import Variant, unusual_switches


def position_text(position: State) -> str:
    seats = [
        f"{set_text(position.hands[seat])}{'?' * position.hidden[seat]}/{set_text(position.palettes[seat])}"
        if seat in position.seats_in
        else "out"
        for seat in range(position.players)
    ]
    parts = [" | ".join(seats), f"rule={COLOUR_LETTERS[position.rule]} turn={position.turn}"]
    variant = position.variant
    if variant.mode != "basic":
        parts.append(f"mode={variant.mode}")
    if (deck := _deck_text(position)) is not None:
        parts.append(f"deck={deck}")
    if position.gone or position.gone_hidden:
        parts.append(f"gone={set_text(position.gone)}{'?' * position.gone_hidden}")
    if any(position.scores):
        parts.append("score=" + ",".join(map(str, position.scores)))
    if position.paused:
        parts.append("step=discard")
    return " ".join(parts + switch_texts(variant))


def switch_texts(variant: Variant) -> list[str]:
    """The rule switches that are on, as options."""
    return [f"{name}={word}" for name, word in unusual_switches(variant)]


def _deck_text(position: State) -> str | None:
    """None for the default: every card that is left, in unknown order."""
    holds_the_rest = position.deck_unknown == position.undealt
    if holds_the_rest and not position.deck:
        return None
    known = "".join([card_text(card) for card in position.deck])
    return known + ("..." if holds_the_rest and position.deck_unknown else "?" * position.deck_unknown)
