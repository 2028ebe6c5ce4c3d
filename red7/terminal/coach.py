"""The plain output of `coach`."""

from collections.abc import Iterable

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from analyses.coach.accounts import Slip
from analyses.coach.report import Coaching
from red7.terminal.cards import coloured
from red7.terminal.layout import Columns
from red7.wording import coach as wording

_EXAMPLES = 2  # of a habit; the JSON and the page have more


def coach_page(found: Coaching) -> list[RenderableType]:
    parts: list[RenderableType] = [Text(wording.headline(found), "bold"), *map(Text, wording.summary(found))]
    if len(found.stretches) > 1:
        rows = list(map(wording.stretch_row, found.stretches))
        parts += ["", Text(wording.trend_sentence(found)), Columns(rows, ["rounds", "loss", "95% interval"])]
    for number, habit in enumerate(found.habits, 1):
        title = f"Habit {number}. {wording.habit_title(habit)}: {wording.habit_cost(habit)}."
        parts += ["", Text(title, "bold"), Text(wording.habit_meaning(habit))]
        parts += _examples(habit.examples[:_EXAMPLES])
    if not found.habits:
        parts += ["", Text(wording.no_habit(found))]
    if others := wording.other_errors(found):
        parts += ["", Text(wording.errors_title(found) + ":", "bold"), *_examples(others)]
    return [*parts, "", *(Text(line, "dim") for line in wording.footer(found))]


def _examples(slips: Iterable[Slip]) -> list[RenderableType]:
    parts: list[RenderableType] = []
    for slip in slips:
        lines = [str(slip.position), " ".join(wording.slip_sentences(slip))]
        parts.append(Padding(Text(wording.slip_place(slip), "dim"), (0, 0, 0, 2)))
        parts += [Padding(coloured(line), (0, 0, 0, 4)) for line in lines]
    return parts
