"""Reading a move."""

import re

from solver.errors import NotationError, quote
from solver.game.cards import Card, number_of
from solver.game.move import PASS, STOP, Move
from solver.notation.card_lists import read_card
from solver.notation.spelling import COLOUR_PATTERN, has_spanish, tidy

_CARD = rf"(?:(?:{COLOUR_PATTERN})\s*(?:-\s*)?[0-9]+|[0-9]+\s*(?:-\s*)?(?:{COLOUR_PATTERN}))"
# These are compiled at their first use: it is slow, and most runs read no move.
_MOVE = rf"""(?xi)(?:play\s)?(?P<plays>{_CARD}(?:\s?(?:\.|then)\s?{_CARD})*)?
    \s?(?:(?P<action>[cdx])\s?(?P<target>{_CARD}))?
    (?:,?\s?(?::|discard)\s?(?P<discard>{_CARD}))?
    (?P<draws>\s?\+|,?\s?draw)?
    \s?(?:\(\s?(?P<drawn>{_CARD})\s?\))?
    (?P<out>\s?\.\s?out|,?\s?go\sout)?"""
# The rest of what `Move.in_words` writes, so that a move can be typed as it was printed.
_WORDS = [
    (r",? take ", "x"),
    (rf",? move ({_CARD}) to the canvas", r"c\1"),
    (rf",? move ({_CARD}) onto the deck", r"d\1"),
    (rf"((?:discard|:|c)\s?{_CARD}),? draw ({_CARD})$", r"\1+(\2)"),
    (rf",? draw ({_CARD})$", r"(\1)"),  # by a 3
]
_CARD_PARTS = re.compile(r"([0-9]*)[\s-]*([^\W\d]+)[\s-]*([0-9]*)")


def parse_move(text: str) -> Move:
    """The move that a text spells, whether or not it is legal anywhere."""
    text = " ".join(tidy(text, "a move").split())
    if text.lower() in ("pass", "stop", STOP.in_words()):
        return PASS if text.lower() == "pass" else STOP
    found = re.fullmatch(_MOVE, text) or re.fullmatch(_MOVE, _in_notation(text))
    if found is None or not (found["plays"] or (found["discard"] and not found["out"])):
        raise NotationError(
            f"cannot read the move {quote(text)}: write R7 to play, :G2 to discard, R7:G2 for both, or pass"
        )
    spanish = has_spanish(text)

    def card(written: str) -> Card:
        before, colour, behind = _CARD_PARTS.findall(written)[0]
        return read_card(colour, before or behind, written.strip(), spanish)

    def optional_card(name: str) -> Card | None:
        return card(found[name]) if found[name] else None

    played = re.split(r"\.|then", found["plays"], flags=re.IGNORECASE) if found["plays"] else []
    plays = tuple(map(card, played))
    action = (found["action"] or "").lower()
    if action and (not plays or number_of(plays[-1]) != (1 if action == "x" else 7)):
        raise NotationError(f"cannot read the move {quote(text)}: x follows a 1 (Y1xV7), c or d a 7 (R7cG2)")
    return Move(
        plays=plays,
        target=optional_card("target"),
        to_canvas=action == "c",
        discard=optional_card("discard"),
        draws=bool(found["draws"]),
        drawn=optional_card("drawn"),
        passes=bool(found["out"]),
    )


def _in_notation(text: str) -> str:
    for words, notation in _WORDS:
        text = re.sub(words, notation, text, flags=re.IGNORECASE)
    return text
