"""Telling a position or moves, however mistyped, from the titles and prose around them in a file."""

import re

from solver.errors import NotationError, quote
from solver.notation.options import OPTION_NAMES
from solver.notation.spelling import COLOUR_PATTERN, MAX_TEXT_LENGTH, plain_text

_LETTER = r"[^\W\d_]"
_COLOUR_WORD = "|".join(word for word in COLOUR_PATTERN.split("|") if len(word) > 1)
_CARD = re.compile(
    rf"""(?:(?<!{_LETTER})|(?<=[0-9][cdx]))(?:[roygbiv]|(?:{_COLOUR_WORD})[\s-]*)[0-9](?![0-9])
    |(?<![0-9])[0-9](?:[roygbiv]|[\s-]*(?:{_COLOUR_WORD}))(?!{_LETTER})
    |\?(?=\s*/)""",
    re.VERBOSE | re.IGNORECASE,
)
_WORD = re.compile(rf"{_LETTER}{{2,}}")
_FRACTION = re.compile(r"(?<!\w)[0-9]+\s*/\s*[0-9]+(?!\w)")  # a date, or "3/4"
# A / beside something like a card, a ? or a list's end.
_SEAT = re.compile(
    r"(?:[^\W\d][\s-]*[0-9]|[0-9]\s?[^\W\d]{1,8}|[?\]})-])\s*/|/\s*[\[{(]?\W?[^\W\d]+[\s-]*[0-9]"
)
_SETTINGS = "advanced|icons|expert|left|limited|spare|canvas|acts|stuck"  # that are no defaults
_OPTION = re.compile(
    rf"""\b(?:{"|".join(OPTION_NAMES)})\s*=\s*[^\s;]*
    |^\W*(?:rule|turn|mode|deck|gone)\s*:\s*[^\s;]+(?=\W*$)
    |^\W*(?:mode|start|ones|sevens|losing|pass)[\s:]+"?(?:{_SETTINGS})"?(?=\W*$)""",
    re.VERBOSE | re.IGNORECASE,
)
_CARDS_OF_A_POSITION = 4  # with a | among them, that many are no title's


def holds_cards(text: str) -> bool:
    """More than in a title such as "Red7, table B2", or a sentence that names a move."""
    text = _OPTION.sub(" ", _plain(text))
    rest, cards = _CARD.subn("\0", text)
    return cards > 1 and (
        cards > len(_WORD.findall(rest))
        or (cards >= _CARDS_OF_A_POSITION and "|" in rest)
        or re.search(r"\0\s*[/\\]\s*\0", rest) is not None
    )


def count_cards_in(text: str) -> int:
    return len(_CARD.findall(_plain(text)))


def is_meant_as_position(text: str) -> bool:
    """Whether or not it can be read. A title such as "North | South 3/4" is not."""
    text = _FRACTION.sub(" ", _plain(text))
    if "|" in text and (_SEAT.search(text) or re.match(r"\W*/.*\|", text)):
        return True
    return ("/" in text or "\\" in text) and holds_cards(text)


def refuse_stray_option(text: str, anywhere: bool = True) -> None:
    """Of a line that is no position. Unless `anywhere`, only an option before its first word counts."""
    text = _plain(text)
    if (found := _OPTION.search(text)) and (anywhere or not _WORD.search(text[: found.start()])):
        option = re.sub(r"[\s:=]+", "=", found[0].replace('"', "").strip(" ,*-["), count=1)
        raise NotationError(
            f"{quote(found[0].strip(' ,'))} stands apart from its position: write it after the seats, "
            f'on the same line, as in "R7O3/B4 | Y6I5/G5 {quote(option)[1:-1]}"'
        )


def _plain(text: str) -> str:
    return plain_text(text[:MAX_TEXT_LENGTH])
