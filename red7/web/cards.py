"""The one drawing of a card and of a table, as SVG.

A card shows its letter and its rule, so colour is never needed.

A page that draws by script holds `card_symbols()` once, then shows any card with
`<svg viewBox="0 0 44 62"><use href="#card-R7"/></svg>`. The other symbols are `card-back` and,
for the canvas, `rule-R` to `rule-V`.
"""

from html import escape
from typing import NamedTuple

from red7.wording.numbers import counted
from red7.wording.switches import switch_sentences
from solver.game.cards import (
    ALL_CARDS,
    COLOUR_LETTERS,
    COLOUR_NAMES,
    COLOURS,
    Card,
    CardSet,
    Colour,
    card_text,
    card_words,
    cards_in,
    colour_of,
    number_of,
)
from solver.game.leading import RULE_NAMES, matching
from solver.position import Position

CARD_WIDTH, CARD_HEIGHT = 44, 62
# Indexed by colour, violet first. Each ink has a contrast of at least 4.5 on its fill.
FILLS = ("#8e3bb0", "#34409e", "#5cbcf0", "#23803a", "#f7d43a", "#f5932c", "#cf2a2a")
INKS = ("#ffffff", "#ffffff", "#1c1c22", "#ffffff", "#1c1c22", "#1c1c22", "#ffffff")
TEXT, FAINT, PAPER = "#1c1c22", "#62626e", "#f7f5f0"
FONT = "Helvetica, Arial, sans-serif"
MARGIN = 16

_STEP = CARD_WIDTH + 5
_SEAT_WIDTH = 84
_ROW_HEIGHT = CARD_HEIGHT + 16
_LONGEST_DECK_SHOWN = 8
_GONE_SCALE = 0.7
# Each rule in two short lines, indexed as FILLS is.
_CAPTIONS = (
    ("most", "below 4"), ("most", "in a row"), ("most", "colours"), ("most", "even"),
    ("same", "colour"), ("same", "number"), ("highest", "card"),
)  # fmt: skip


class Drawing(NamedTuple):
    """SVG elements and the room that they take, ready to be extended or framed."""

    body: str
    width: int
    height: int


def card_symbols() -> str:
    """An invisible picture that defines every card for `<use>`."""
    faces = {f"card-{card_text(card)}": _card(card) for card in cards_in(ALL_CARDS)}
    faces["card-back"] = _card(None)
    faces |= {f"rule-{COLOUR_LETTERS[colour]}": _rule_card(colour) for colour in COLOURS}
    box = f"0 0 {CARD_WIDTH} {CARD_HEIGHT}"
    symbols = "".join(f'<symbol id="{name}" viewBox="{box}">{face}</symbol>' for name, face in faces.items())
    return f'<svg xmlns="http://www.w3.org/2000/svg" display="none" aria-hidden="true">{symbols}</svg>'


def card_svg(card: Card) -> str:
    return bare(Drawing(_card(card), CARD_WIDTH, CARD_HEIGHT), card_words(card))


def rule_svg(rule: Colour) -> str:
    return bare(Drawing(_rule_card(rule), CARD_WIDTH, CARD_HEIGHT), RULE_NAMES[rule])


def table_svg(position: Position, you: int | None = None) -> str:
    """The whole table as a picture."""
    return framed(table_drawing(position, you), str(position))


def table_drawing(position: Position, you: int | None = None) -> Drawing:
    """The rule, a row for each seat with its matching cards underlined, and the known top of the deck.

    The seat at the index `you` is called "You". Cards out of play are shown where any card is unknown.
    """
    longest_hand = max(2, *map(position.hand_size, position.seats_in))
    longest_palette = max(2, *(palette.bit_count() for palette in position.palettes))
    hand_x = MARGIN + _SEAT_WIDTH
    palette_x = hand_x + longest_hand * _STEP + 24
    parts = [_heading(position)]
    y = MARGIN + _ROW_HEIGHT + 18
    parts += [text(x, y - 8, name, 12, FAINT) for x, name in ((hand_x, "hand"), (palette_x, "palette"))]
    for seat in range(position.players):
        parts.append(_seat_label(position, seat, y, seat == you))
        parts.append(_row([*cards_in(position.hands[seat]), *[None] * position.hidden[seat]], hand_x, y))
        palette = position.palettes[seat]
        parts.append(_row([*cards_in(palette)], palette_x, y, matching(palette, position.rule)))
        y += _ROW_HEIGHT
    width = max(400, palette_x + longest_palette * _STEP)
    if position.variant.uses_deck:
        shown: list[Card | None] = [*position.deck[:_LONGEST_DECK_SHOWN]]
        if position.deck_size > len(shown) and not position.deck[_LONGEST_DECK_SHOWN:]:
            shown.append(None)
        size = counted(position.deck_size, "card")
        parts += [text(MARGIN, y + 26, "Deck", 15, bold=True), text(MARGIN, y + 44, size, 12, FAINT)]
        parts.append(_row(shown, hand_x, y))
        width = max(width, hand_x + len(shown) * _STEP)
        y += _ROW_HEIGHT
    if (position.has_hidden or position.has_chance) and (position.gone or position.gone_hidden):
        gone = _gone(position, width)
        parts.append(placed(gone.body, 0, y))
        y += gone.height
    for sentence in switch_sentences(position.variant):
        parts.append(text(MARGIN, y + 8, sentence, 12, FAINT))
        y += 22
    return Drawing("".join(parts), width + MARGIN, y)


def framed(drawing: Drawing, label: str) -> str:
    """A whole picture on its own paper, so that it reads in a dark theme too."""
    paper = f'<rect width="{drawing.width}" height="{drawing.height}" rx="10" fill="{PAPER}"/>'
    return bare(drawing._replace(body=paper + drawing.body), label)


def text(
    x: float, y: float, words: str, size: int, fill: str = TEXT, bold: bool = False, anchor: str = "start"
) -> str:
    style = f'font-family="{FONT}" font-size="{size}" fill="{fill}"' + ' font-weight="bold"' * bold
    return f'<text x="{x}" y="{y}" {style} text-anchor="{anchor}">{escape(words)}</text>'


def bare(drawing: Drawing, label: str) -> str:
    """A whole picture, with nothing behind it."""
    body, width, height = drawing
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" aria-label="{escape(label)}">{body}</svg>'
    )


def _blank(fill: str) -> str:
    size = f'width="{CARD_WIDTH - 1}" height="{CARD_HEIGHT - 1}"'
    return f'<rect x=".5" y=".5" {size} rx="6" fill="{fill}" stroke="#000" stroke-opacity=".35"/>'


def _caption(colour: Colour) -> str:
    ink, middle = INKS[colour], CARD_WIDTH // 2
    divider = f'<path d="M6 41.5H{CARD_WIDTH - 6}" stroke="{ink}" stroke-opacity=".4" stroke-width=".6"/>'
    lines = zip((50, 58), _CAPTIONS[colour], strict=True)
    return divider + "".join(text(middle, y, words, 8, ink, anchor="middle") for y, words in lines)


def _card(card: Card | None) -> str:
    if card is None:
        size = f'width="{CARD_WIDTH - 8}" height="{CARD_HEIGHT - 8}"'
        frame = f'<rect x="4" y="4" {size} rx="3" fill="none" stroke="#e4e4ea" stroke-opacity=".4"/>'
        return _blank("#55555f") + frame + text(CARD_WIDTH // 2, 40, "?", 26, "#e4e4ea", True, "middle")
    colour = colour_of(card)
    letter = text(10, 16, COLOUR_LETTERS[colour], 13, INKS[colour], True, "middle")
    number = text(27, 35, str(number_of(card)), 30, INKS[colour], True, "middle")
    return _blank(FILLS[colour]) + letter + number + _caption(colour)


def _rule_card(colour: Colour) -> str:
    letter = text(CARD_WIDTH // 2, 33, COLOUR_LETTERS[colour], 28, INKS[colour], True, "middle")
    return _blank(FILLS[colour]) + letter + _caption(colour)


def placed(body: str, x: int, y: int) -> str:
    return f'<g transform="translate({x} {y})">{body}</g>'


def _row(cards: list[Card | None], x: int, y: int, underlined: CardSet = 0) -> str:
    line = f'<rect x="4" y="{CARD_HEIGHT + 3}" width="{CARD_WIDTH - 8}" height="4" rx="2" fill="{TEXT}"/>'
    return "".join(
        placed(_card(card) + line * (card is not None and underlined >> card & 1), x + place * _STEP, y)
        for place, card in enumerate(cards)
    )


def _gone(position: Position, width: int) -> Drawing:
    """In smaller cards, and in as many rows as the width needs."""
    cards: list[Card | None] = [*cards_in(position.gone)]
    x, step = MARGIN + _SEAT_WIDTH, CARD_HEIGHT + 6
    across = int((width - x) / (_STEP * _GONE_SCALE))
    rows = [_row(cards[at : at + across], 0, at // across * step) for at in range(0, len(cards), across)]
    body = placed(f'<g transform="scale({_GONE_SCALE})">{"".join(rows)}</g>', x, 0)
    body += text(MARGIN, 18, "Out of play", 13, bold=True)
    if position.gone_hidden:
        body += text(MARGIN, 35, f"{'+' * bool(cards)}{position.gone_hidden} unseen", 12, FAINT)
    return Drawing(body, width, round(max(len(rows), 1) * step * _GONE_SCALE) + 12)


def _heading(position: Position) -> str:
    rule, x = position.rule, MARGIN + _SEAT_WIDTH
    details = [f"{position.variant.mode} mode"]
    if any(position.scores):
        details.append("score " + ", ".join(map(str, position.scores)))
    if position.paused:
        details.append("a 3 has just drawn")
    return (
        placed(_rule_card(rule), MARGIN, MARGIN)
        + text(x, MARGIN + 26, f"{COLOUR_NAMES[rule].capitalize()}: {RULE_NAMES[rule]}", 17, bold=True)
        + text(x, MARGIN + 46, " · ".join(details), 12, FAINT)
    )


def seat_states(position: Position, seat: int) -> list[str]:
    """What to say beside a seat, given as an index."""
    if seat not in position.seats_in:
        return ["out"]
    if position.is_over:
        return ["wins"]
    return ["to move"] * (seat == position.mover) + ["leads"] * (seat + 1 == position.leader)


def _seat_label(position: Position, seat: int, y: int, is_you: bool) -> str:
    called = "You" if is_you else f"Seat {seat + 1}"
    name = text(MARGIN, y + 26, called, 15, TEXT if seat in position.seats_in else FAINT, True)
    states = enumerate(seat_states(position, seat))
    return name + "".join(text(MARGIN, y + 44 + 14 * line, state, 12, FAINT) for line, state in states)
