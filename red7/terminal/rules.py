"""The plain output of `rules`."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from red7.terminal.cards import coloured, in_colour
from red7.terminal.layout import Columns
from red7.wording.rules import Topic
from solver.game.cards import COLOUR_NAMES


def rules_card(topics: Sequence[Topic]) -> list[RenderableType]:
    parts: list[RenderableType] = []
    for topic in topics:
        parts.append(Text.assemble((topic.title + ":", "bold"), " ", coloured(topic.text)))
        if topic.entries:
            parts.append(Columns([[_term(term), meaning] for term, meaning in topic.entries]))
    return parts


def _term(term: str) -> Text:
    name = term.split()[-1]
    return in_colour(term, COLOUR_NAMES.index(name)) if name in COLOUR_NAMES else coloured(term)
