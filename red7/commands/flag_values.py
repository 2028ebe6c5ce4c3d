"""Reading the values of flags as people write them: 10,000,000, 1e6, 2s, 1G."""

import re
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from typing import Any

from typer import Option

from red7.commands.failures import BadFlag
from red7.wording.numbers import listed
from solver.errors import quote

_NUMBER = re.compile(r"([-+]?[0-9.,][0-9.,_' \u00a0\u202f]*(?:e[-+]?[0-9]{1,3})?)\s*([a-z]*)", re.IGNORECASE)
_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3})*")
_LONGEST = 1000  # characters; a seed may be any whole number


def _units(*scales: tuple[str, object]) -> dict[str, Decimal]:
    return {name: Decimal(str(scale)) for names, scale in scales for name in names.split("|")}


_COUNTS = _units(("", 1), ("k|thousand", 10**3), ("m|million", 10**6), ("g|b|billion", 10**9))
_SECONDS = _units(
    ("ms", 0.001),
    ("|s|sec|secs|second|seconds", 1),
    ("m|min|mins|minute|minutes", 60),
    ("h|hr|hour|hours", 3600),
)
_MEGABYTES = _units(("k|kb|kib", 2**-10), ("|m|mb|mib", 1), ("g|gb|gib", 2**10), ("t|tb|tib", 2**20))


def whole_option(flag: str, explanation: str, least: int | None = None, **settings: Any) -> Any:
    return _option(flag, "N", explanation, lambda text: _whole(flag, text, least), **settings)


def range_option(flag: str, explanation: str) -> Any:
    """A whole number, or else the text, for whoever knows the range's limits."""

    def read(text: str) -> int | str:
        try:
            return _whole(flag, text)
        except BadFlag:
            return text

    return _option(flag, "N|N-M", explanation, read)


def seconds_option(explanation: str) -> Any:
    return _option(
        "--time",
        "S",
        explanation,
        lambda text: float(_amount("--time", text, _SECONDS, "a time above 0, such as 2, 500ms or 5min")),
    )


def megabytes_option(explanation: str) -> Any:
    return _option(
        "--memory",
        "MB",
        explanation,
        lambda text: float(_amount("--memory", text, _MEGABYTES, "a size above 0, such as 512, 64MB or 2G")),
    )


def share_option(flag: str, explanation: str, **settings: Any) -> Any:
    """Such as 0.001, 1e-3 or 0.1%."""

    def read(text: str) -> float:
        number = text.strip().removesuffix("%")
        try:
            share = float(number.replace(",", ".")) / (1 if number == text.strip() else 100)
        except ValueError:
            share = -1
        if not 0 <= share <= 1:
            raise BadFlag(f"{flag} must be a number from 0 to 1, such as 0.001 or 0.1%, not {quote(text)}")
        return share

    return _option(flag, "X", explanation, read, **settings)


def word_option(flag: str, choices: Sequence[str], explanation: str) -> Any:
    """One of a few words, in any case."""

    def read(text: str) -> str:
        if (word := text.strip().lower()) not in choices:
            raise BadFlag(f"{flag} must be {listed(choices, 'or')}, not {quote(text)}")
        return word

    return _option(flag, "|".join(choices), explanation, read)


def _option(flag: str, metavar: str, explanation: str, read: Callable[[str], object], **settings: Any) -> Any:
    # typer also passes the default through the parser.
    return Option(
        flag,
        metavar=metavar,
        help=explanation,
        parser=lambda value: read(value) if isinstance(value, str) else value,
        **settings,
    )


def _whole(flag: str, text: str, least: int | None = None) -> int:
    if re.fullmatch(r"\s*[-+]?[0-9]+\s*", text) and len(text) <= _LONGEST:
        number = Decimal(text)  # with every digit, however many
    else:
        number = _amount(flag, text, _COUNTS, "a whole number, such as 3, 10,000 or 1e6", is_count=True)
    if number != int(number) or (least is not None and number < least):
        limit = "" if least is None else f" from {least} up"
        raise BadFlag(f"{flag} must be a whole number{limit}, not {quote(text)}")
    return int(number)


def _amount(
    flag: str, text: str, units: Mapping[str, Decimal], wanted: str, is_count: bool = False
) -> Decimal:
    found = _NUMBER.fullmatch(text.strip()) if len(text) <= _LONGEST else None
    if found is None or found[2].lower() not in units:
        raise BadFlag(f"{flag} must be {wanted}, not {quote(text)}")
    digits = re.sub(r"[_'\s]", "", found[1])
    if grouped := _GROUPED.fullmatch(digits):
        mark = grouped[1]
        if digits.count(mark) > 1 or (mark == "," and is_count):
            digits = digits.replace(mark, "")
        elif mark == "," or is_count:
            either = f"{digits.replace(mark, '')} or {digits.replace(mark, '.').rstrip('0').rstrip('.')}"
            raise BadFlag(f"{flag} {quote(text)} could be {either}: write the one that you mean")
    try:
        return Decimal(digits.replace(",", ".")) * units[found[2].lower()]
    except ArithmeticError:
        raise BadFlag(f"{flag} must be {wanted}, not {quote(text)}") from None
