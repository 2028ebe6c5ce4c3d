"""The first line of a saved round, such as `# red7-solve record, format 2, seat 1, level 3, match`."""

import re
from typing import NamedTuple

from solver.errors import NotationError, quote
from solver.notation.spelling import plain_text

FORMAT = 2
_HEADING = re.compile(r"#\s*red7-solve\s+record[\s,]+format\s*([0-9]{1,9})([^#]*)", re.IGNORECASE)
_FACT = re.compile(r"seat\s*(?P<seat>[1-4])|level\s*(?P<level>[1-5])|(?P<match>match)|(?P<open>open)|", re.I)


class Heading(NamedTuple):
    """What a round's cards and moves cannot tell."""

    seat: int | None = None  # its player's, from 1
    level: int | None = None  # of the engine that played the other seats
    match: bool = False
    open: bool = False  # whether it was played with every hand shown
    format: int = FORMAT  # that it was read in

    @property
    def has_secrets(self) -> bool:
        """Whether its player may not have seen the hands that it names. Format 1 names no player."""
        return (self.seat is not None or self.format == 1) and not self.open

    def __str__(self) -> str:
        facts = [
            self.seat and f"seat {self.seat}",
            self.level and f"level {self.level}",
            self.match and "match",
            self.open and "open",
        ]
        return ", ".join([f"# red7-solve record, format {FORMAT}", *map(str, filter(None, facts))])


def heading_in(line: str) -> Heading | None:
    if not (found := _HEADING.search(plain_text(line))):
        return None
    heading = Heading(format=int(found[1]))
    if heading.format > FORMAT:
        raise NotationError(
            f"this record has format {heading.format}, and this release reads up to {FORMAT}: "
            "upgrade red7-solve"
        )
    for text in found[2].split(",") if heading.format > 1 else ():
        if not (fact := _FACT.fullmatch(text.strip())):
            raise NotationError(f"{quote(text.strip())} is none of seat 1 to 4, level 1 to 5, match and open")
        heading = heading._replace(
            seat=int(fact["seat"]) if fact["seat"] else heading.seat,
            level=int(fact["level"]) if fact["level"] else heading.level,
            match=heading.match or bool(fact["match"]),
            open=heading.open or bool(fact["open"]),
        )
    return heading
