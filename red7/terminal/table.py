"""A position as it lies on the table."""

from rich.console import Group, RenderableType
from rich.text import Text

from red7.terminal.cards import card_label, cards_label, rule_label
from red7.terminal.layout import Columns
from solver.game.leading import matching
from solver.position import Position


def position_table(position: Position, you: int | None = None) -> RenderableType:
    """The rule, each seat's cards, who leads by which cards, and the deck where it matters."""
    parts: list[RenderableType] = [
        Text.assemble("Rule: ", rule_label(position.rule), "" if position.leader else "; nobody leads"),
        Columns([_seat_row(position, seat, seat == you) for seat in range(position.players)]),
    ]
    if position.variant.uses_deck:
        parts.append(_deck_line(position))
    if any(position.scores):
        parts.append(Text(f"Score: {', '.join(map(str, position.scores))}; {position.target} ends the match"))
    return Group(*parts)


def _seat_row(position: Position, seat: int, is_you: bool) -> list[Text | str]:
    if seat not in position.seats_in:
        return [f"Seat {seat + 1}", "out", "", ""]
    remarks = []
    if position.is_over:
        remarks.append(Text("has won"))
    elif seat == position.mover:
        remarks.append(Text("to finish the turn" if position.paused else "to move", "bold"))
    if seat + 1 == position.leader:
        remarks.append(
            Text.assemble("leads with ", cards_label(matching(position.palettes[seat], position.rule)))
        )
    return [
        "You" if is_you else f"Seat {seat + 1}",
        Text.assemble("hand ", cards_label(position.hands[seat], position.hidden[seat])),
        Text.assemble("palette ", cards_label(position.palettes[seat])),
        Text(", ").join(remarks),
    ]


def _deck_line(position: Position) -> Text:
    size = position.deck_size
    line = Text(f"Deck: {size} card{'s' * (size != 1)}" if size else "Deck: empty")
    if position.deck:
        line.append(", from the top ").append_text(Text(" ").join(map(card_label, position.deck)))
    if position.deck_unknown:
        line.append(f", then {position.deck_unknown} unknown" if position.deck else ", unknown")
    return line
