"""Reading a request's JSON object, and each of its arguments."""

import json
from collections.abc import Collection, Sequence
from typing import Any, TypeVar

from analyses.checks import check_choice, check_whole
from analyses.rounds.reading import parse_rounds
from red7.board import limits
from red7.board.replies import Json
from red7.wording.numbers import listed
from solver.errors import Red7Error, quote
from solver.notation.likeness import holds_cards

Choice = TypeVar("Choice", bound=str)

_EXAMPLE = '{"position": "R7O3G2/B4 | Y6I5V1/G5"}'
_KINDS = {
    bool: "true or false",
    int: "a number",
    float: "a number",
    str: "text",
    list: "a list",
    dict: "an object",
}


class Arguments:
    """Each method gives None for an argument that is left out or null, and refuses one of the wrong kind."""

    def __init__(self, fields: Json) -> None:
        self._fields = {name: value for name, value in fields.items() if value is not None}

    def allow_only(self, names: Collection[str]) -> None:
        for name in self._fields:
            if name not in names:
                raise Red7Error(f"unknown argument {quote(name)}: this takes {listed(list(names))}")

    def text(self, name: str) -> str | None:
        found: str | None = self._of_kind(name, str)
        return found

    def needed_text(self, name: str) -> str:
        if (text := self.text(name)) is None:
            raise Red7Error(f"{name} is missing: give it as text")
        return text

    def needed_name(self, name: str) -> str:
        """Of a stored document."""
        return self.needed_text(name).encode("ascii", "replace").decode()

    def mapping(self, name: str) -> Json | None:
        found: Json | None = self._of_kind(name, dict)
        return found

    def flag(self, name: str) -> bool:
        return bool(self._of_kind(name, bool))

    def choice(self, name: str, choices: Sequence[Choice]) -> Choice | None:
        if (text := self.text(name)) is None:
            return None
        check_choice(name, text, choices)
        return choices[choices.index(text)]

    def whole(self, name: str, least: int, most: int) -> int | None:
        found: int | None = self._of_kind(name, int, float)
        if found is not None:
            check_whole(name, found, least, most)
        return found

    def amount(self, name: str, most: int) -> float | None:
        found: float | None = self._of_kind(name, int, float)
        if found is not None and found > most:
            raise Red7Error(f"{name} must be at most {most:,} on this server: for more, use the command line")
        return found

    def moves(self) -> str:
        """Given as one text or a list of them."""
        found = self._of_kind("moves", list, str) or ""
        if not all(isinstance(move, str) for move in found):
            raise Red7Error('each of the moves must be text, as in ["R7", "Y6:I5"]')
        return found if isinstance(found, str) else " ".join(found)

    def record(self) -> str | None:
        """The Python functions would take a text without a | for a path."""
        text = self.text("record")
        if text is not None and "|" not in text:
            if holds_cards(text):
                parse_rounds(text)  # raises, for the line that lacks it
            raise Red7Error(
                f"the record {quote(text)} has no position: give its text, with the position on the first "
                "line and then the moves. The server opens no files"
            )
        return text

    def record_to_review(self) -> str:
        text = self.record() or self.needed_text("record")
        if (rounds := len(parse_rounds(text))) > limits.MOST_ROUNDS_REVIEWED:
            raise Red7Error(
                f"the record has {rounds} rounds, and this server reviews at most "
                f"{limits.MOST_ROUNDS_REVIEWED}: for more, use the command line"
            )
        return text

    def seed(self) -> int | None:
        return self.whole("seed", -limits.MOST_SEED, limits.MOST_SEED)

    def _of_kind(self, name: str, *kinds: type) -> Any:
        value = self._fields.get(name)
        if value is not None and type(value) not in kinds:
            raise Red7Error(f"{name} must be {_KINDS[kinds[0]]}, not {_KINDS[type(value)]}")
        return value


def parse_arguments(body: str | bytes) -> Arguments:
    try:
        fields = json.loads(body)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Red7Error(f"the body is not JSON at {place}: send an object such as {_EXAMPLE}") from None
    except RecursionError:
        raise Red7Error("the body is nested too deeply: send one flat object") from None
    except UnicodeError:
        raise Red7Error("the body is not UTF-8 text") from None
    except ValueError:
        raise Red7Error("the body has a number with too many digits") from None
    if not isinstance(fields, dict):
        raise Red7Error(f"the body must be a JSON object, such as {_EXAMPLE}")
    return Arguments(fields)
