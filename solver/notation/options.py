"""Reading the `name=value` options of a position."""

import re
from collections.abc import Sequence

from solver.errors import NotationError, quote
from solver.game.switches import SWITCH_WORDS
from solver.game.variant import BASIC, MATCH_TARGETS, MODES, Variant

_VARIANT_WORDS = {"mode": MODES} | {name: words[1:] for name, words in SWITCH_WORDS.items()}
OPTION_NAMES = ("rule", "canvas", "turn", "mode", "deck", "gone", "score", "step", *SWITCH_WORDS)

_NAME = re.compile(r"(?<![^\W\d])([^\W\d]+)\s*=")
_BARE_OPTION = re.compile(
    rf"\b(?:({'|'.join(MODES)})|({'|'.join(OPTION_NAMES)})\b[\s:]*(\S*))", re.IGNORECASE
)


def split_options(text: str) -> tuple[str, dict[str, str]]:
    """The text of the seats, and each option's value. A value ends at the next `name=`."""
    seats, *pieces = _NAME.split(text)
    options: dict[str, str] = {}
    for written, value in zip(pieces[::2], pieces[1::2], strict=True):
        name, value = written.lower(), value.strip().strip(",;").strip()
        if name not in OPTION_NAMES:
            from difflib import get_close_matches

            close = get_close_matches(name, OPTION_NAMES, 1)
            cure = f"did you mean {close[0]}=?" if close else "the options are " + ", ".join(OPTION_NAMES)
            raise NotationError(f"unknown option {quote(f'{written}={value}')}: {cure}")
        if name in options:
            both = f"{quote(f'{name}={options[name]}')} and {quote(f'{name}={value}')}"
            raise NotationError(f"{name}= is given twice, as {both}: keep one")
        if "|" in value:
            raise NotationError(
                f"{quote(f'{written}={value}')} holds a seat: put the options after the seats"
            )
        options[name] = value
    return seats, options


def refuse_bare_option(text: str) -> None:
    """Explain text that could not be read as cards, if it is an option without its `=`."""
    if found := _BARE_OPTION.search(text):
        mended = f"mode={found[1]}" if found[1] else f"{found[2]}={found[3]}"
        raise NotationError(f"{quote(found[0])} is not a card: an option needs =, as in {quote(mended)}")


def read_variant(options: dict[str, str]) -> Variant:
    rules = {name: _choice(options, name, words) for name, words in _VARIANT_WORDS.items() if name in options}
    return BASIC.changed(rules) if rules else BASIC


def read_flag(options: dict[str, str], name: str, value: str) -> bool:
    """Whether an option that has only one value is given."""
    return name in options and _choice(options, name, (value,)) == value


def read_scores(options: dict[str, str], players: int) -> tuple[int, ...]:
    if "score" not in options:
        return (0,) * players
    written = quote("score=" + options["score"])
    numbers = re.split(r"\s*,\s*|\s+", options["score"].strip("[]() "))
    if len(numbers) != players or not all(re.fullmatch("[0-9]+", number) for number in numbers):
        example = ",".join(["12", "0", "7", "21"][:players])
        raise NotationError(
            f"{written} needs a whole number for each of {players} seats, as in score={example}"
        )
    scores = tuple(map(int, numbers))
    if max(scores) >= (target := MATCH_TARGETS[players]):
        raise NotationError(
            f"{written} is a finished match: with {players} players, keep scores below {target}"
        )
    return scores


def read_turn(value: str, players: int, seats_in: Sequence[int]) -> int:
    if value not in ("1", "2", "3", "4")[:players]:
        raise NotationError(f"{quote('turn=' + value)} is not a seat: give a number from 1 to {players}")
    if int(value) - 1 not in seats_in:
        choices = " or ".join(str(seat + 1) for seat in seats_in)
        raise NotationError(f"{quote('turn=' + value)} names a seat that is out: choose {choices}")
    return int(value) - 1


def _choice(options: dict[str, str], name: str, choices: Sequence[str]) -> str:
    if (word := options[name].lower()) in choices:
        return word
    allowed = ", ".join(f"{name}={choice}" for choice in choices)
    raise NotationError(f"unknown value {quote(f'{name}={options[name]}')}: write {allowed} or leave it out")
