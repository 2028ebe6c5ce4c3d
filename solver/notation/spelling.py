"""The ways people spell colours and paste text."""

import re
import unicodedata

from solver.errors import NotationError, quote
from solver.game.cards import (
    BLUE,
    COLOUR_LETTERS,
    COLOUR_NAMES,
    GREEN,
    INDIGO,
    ORANGE,
    RED,
    VIOLET,
    YELLOW,
    Colour,
)

MAX_TEXT_LENGTH = 4096

_SPANISH = {
    "rojo": RED, "naranja": ORANGE, "amarillo": YELLOW, "verde": GREEN, "celeste": BLUE,
    "índigo": INDIGO, "añil": INDIGO, "anil": INDIGO, "violeta": VIOLET,
}  # fmt: skip
_COLOURS = (
    {letter.lower(): colour for colour, letter in enumerate(COLOUR_LETTERS)}
    | {name: colour for colour, name in enumerate(COLOUR_NAMES)}
    | _SPANISH
)
_AMBIGUOUS = {
    "azul": "is blue on some tables and indigo on others: write celeste (B) or añil (I)",
    **dict.fromkeys(
        ("purple", "morado", "púrpura", "purpura"),
        "is violet on some tables and indigo on others: write violet or indigo",
    ),
}
COLOUR_PATTERN = "|".join(sorted([*_COLOURS, *_AMBIGUOUS], key=len, reverse=True))

_SPANISH_WORD = re.compile("|".join(_SPANISH))
# Zero-width marks, soft hyphens, the BOMs of joined files, and the Ctrl-Z that old editors end with.
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\u00ad\ufeff\x1a]")
_QUOTES = "\"'`´‘’‚‛“”„‟«»‹›「」"
_PASTED = str.maketrans(
    dict.fromkeys(_QUOTES, "")
    | dict.fromkeys("‐‑‒–—―−", "-")
    | {"、": ",", "×": "x", "⁄": "/", "∕": "/", "¦": "|", "│": "|"}
)


def without_invisibles(text: str) -> str:
    return _INVISIBLE.sub("", text)


def tidy(text: str, what: str) -> str:
    """`plain_text`, of a user's input that is checked for its type and length."""
    if not isinstance(text, str):
        raise NotationError(f"{what} must be text, not {type(text).__name__}")
    if len(text) > MAX_TEXT_LENGTH:
        raise NotationError(
            f"{quote(text)} has {len(text):,} characters; {what} has at most {MAX_TEXT_LENGTH:,}"
        )
    return plain_text(text)


def plain_text(text: str) -> str:
    """Without what pasting adds: quotes, odd spaces and dashes, full-width forms."""
    text = without_invisibles(text)
    if text.isascii() and not ('"' in text or "'" in text or "`" in text):  # nearly every line of a batch
        return text.strip()
    # Twice, because normalising both splits some marks and uncovers others.
    return unicodedata.normalize("NFKC", text.translate(_PASTED)).translate(_PASTED).strip()


def has_spanish(text: str) -> bool:
    return _SPANISH_WORD.search(text.lower()) is not None


def read_colour(word: str, context: str, beside_spanish: bool) -> Colour:
    """The colour that a letter or word names. `context` is the text to quote if it names none."""
    key = word.lower()
    if key in _COLOURS and not (key == "v" and beside_spanish):
        return _COLOURS[key]
    where = "" if word == context.strip() else f" in {quote(context)}"
    if key in _AMBIGUOUS:
        raise NotationError(f"{quote(word)}{where} {_AMBIGUOUS[key]}")
    if key == "v":
        raise NotationError(
            f"{quote(word)}{where} could be verde or violeta beside Spanish words: write the colour in full"
        )
    raise NotationError(
        f"unknown colour {quote(word)}{where}: use one of the letters ROYGBIV or a name such as red"
    )
