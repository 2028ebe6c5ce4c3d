"""Checks of settings that come from flags, from Python arguments or from a stored file."""

from collections.abc import Sequence

from solver.errors import Red7Error, quote


def check_whole(name: str, value: object, least: int | None = None, most: int | None = None) -> None:
    if type(value) is not int:
        raise Red7Error(f"{name} must be a whole number, not {quote(str(value))}")
    if least is not None and value < least:
        raise Red7Error(f"{name} must be at least {least:,}, not {value}")
    if most is not None and value > most:
        raise Red7Error(f"{name} must be at most {most:,}, not {value}")


def check_choice(name: str, value: object, choices: Sequence[str]) -> None:
    if value not in choices:
        allowed = f"{', '.join(choices[:-1])} or {choices[-1]}"
        raise Red7Error(f"{name} must be {allowed}, not {quote(str(value))}")
