"""Reading a setting that takes several numbers: 3, 2-4, 2..4, 3+ or 2,3."""

import re
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from analyses.checks import check_whole
from solver.errors import Red7Error, quote

Numbers: TypeAlias = int | str | Iterable[int | str]

_NUMBER = r"([0-9]{1,9})"
_JOINT = r"\s*(?:[-–—:]|\.{2,3}|…|to)\s*"
_RANGE = re.compile(rf"{_NUMBER}?(?:{_JOINT}|\+$){_NUMBER}?", re.IGNORECASE)


def numbers_in(name: str, given: Numbers | None, most: int) -> tuple[int, ...]:
    """In order, each from 1 to `most`. Empty for None, which leaves the setting open."""
    if given is None:
        return ()
    found: set[int] = set()
    for item in given if isinstance(given, Iterable) and not isinstance(given, str) else [given]:
        for number in _spelled_out(name, item, most) if isinstance(item, str) else [item]:
            check_whole(name, number, 1, most)
            found.add(number)
    if not found:
        raise Red7Error(f"{name} names no number: give one from 1 to {most}, or leave it out")
    return tuple(sorted(found))


def _spelled_out(name: str, text: str, most: int) -> Iterator[int]:
    if text.isdecimal():
        check_whole(name, text)  # text is for ranges; one number is given as a number
    for part in map(str.strip, text.split(",")):
        if re.fullmatch(_NUMBER, part):
            yield int(part)
        elif (ends := _RANGE.fullmatch(part)) and any(ends.groups()):
            low, high = int(ends[1] or 1), int(ends[2] or most)
            check_whole(name, low, 1, most)
            check_whole(name, high, 1, most)
            if low > high:
                raise Red7Error(f"{name} {quote(part)} runs backwards: write {high}-{low}")
            yield from range(low, high + 1)
        else:
            raise Red7Error(
                f"{name} must be a whole number or a range, such as 3, 2-4 or 2,3, not {quote(text)}"
            )
