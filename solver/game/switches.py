"""The points on which editions and tables differ. Notation, flags and `--versus` all follow this table."""

from collections.abc import Mapping
from typing import Literal, TypedDict, get_args


class Switches(TypedDict, total=False):
    """As Python's keyword arguments. The first word is the usual rule, and None leaves a switch unset."""

    start: Literal["lowest", "left", None]
    ones: Literal["any", "limited", "spare", None]
    sevens: Literal["any", "canvas", None]
    losing: Literal["passes", "acts", None]
    passing: Literal["any", "stuck", None]


SWITCH_NAMES = {keyword: "pass" if keyword == "passing" else keyword for keyword in Switches.__annotations__}
SWITCH_WORDS: dict[str, tuple[str, ...]] = {
    SWITCH_NAMES[keyword]: get_args(words)[:-1] for keyword, words in Switches.__annotations__.items()
}
ICON_SWITCHES = ("ones", "sevens", "losing")  # they change nothing in a mode without icons


def rules_of(switches: Mapping[str, object], **others: object) -> dict[str, str]:
    """The keyword arguments that are set, under the names that users type."""
    if unknown := switches.keys() - SWITCH_NAMES.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    given = others | {SWITCH_NAMES[keyword]: word for keyword, word in switches.items()}
    return {name: str(word) for name, word in given.items() if word is not None}
