"""A file that is one JSON document, as `json.dump`, jq and data frames write a list of positions."""

import json
import re
from collections.abc import Iterable

from red7.formats.text import NumberedLine
from solver.errors import NotationError

# A list of cards may open a position too, as in ["R7", "O3"]/B4, but its first text holds no seats.
_OPENING = re.compile(r'\s*(?:[\[{]\s*$|\[\s*(?:\{\s*"[^"]*"\s*:|"[^"]*\|[^"]*"\s*[,\]]))')
_GAP = re.compile(r"[\s,\[\]]*")


def opens_document(line: str) -> bool:
    return _OPENING.match(line) is not None


def as_json_lines(lines: Iterable[NumberedLine]) -> Iterable[NumberedLine]:
    """Each item as an object on one line, with the number of the line on which it begins."""
    numbers, texts = zip(*lines, strict=True)
    text, decoder = "\n".join(texts), json.JSONDecoder()
    at = end = breaks = 0
    while (gap := _GAP.match(text, end)) and gap.end() < len(text):
        breaks += text.count("\n", at, gap.end())
        at = gap.end()
        try:
            item, end = decoder.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            raise BrokenDocumentError(numbers[breaks]) from error
        yield numbers[breaks], json.dumps(item if isinstance(item, dict) else {"position": item})


class BrokenDocumentError(NotationError):
    def __init__(self, line: int) -> None:
        super().__init__("the JSON that begins here is not whole, so the rest of the file was not read")
        self.line = line
