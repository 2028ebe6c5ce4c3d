"""The plain output of `review`."""

from rich.console import RenderableType
from rich.text import Text

from analyses.rounds.review import Review, ReviewedMove
from red7.terminal.cards import coloured, move_label
from red7.terminal.layout import Columns
from red7.terminal.table import position_table
from red7.wording import review as wording
from red7.wording.moves import assessment_words
from solver.game.variant import Objective


def review_page(review: Review) -> list[RenderableType]:
    basis = "with hindsight" if review.open else "by what its player could know (--open uses hindsight)"
    parts: list[RenderableType] = [position_table(review.position), ""]
    if not review.moves:
        return [*parts, Text("The record has no moves. Write them on the lines below the position.")]
    parts += [
        Text(f"Each move is judged {basis}, and valued for that player:"),
        Columns(
            [_row(entry, review.objective) for entry in review.moves], ["", "", "move", "before", "after", ""]
        ),
        *(Text(legend, "dim") for legend in wording.legends(review)),
    ]
    for entry in review.moves:
        if entry.mark:
            fault, *cures = wording.advice(entry, review.objective)
            parts += ["", coloured(fault), *(coloured("  " + cure) for cure in cures)]
    return [*parts, "", Text(wording.summary(review), "bold")]


def _row(entry: ReviewedMove, objective: Objective) -> list[Text | str]:
    start: list[Text | str] = [f"{entry.number}.", f"Seat {entry.seat}", move_label(entry.move)]
    if entry.before is None or entry.after is None:
        return [*start, "", "", Text(wording.why_unjudged(entry), "dim")]
    return [
        *start,
        assessment_words(entry.before, objective),
        assessment_words(entry.after, objective),
        Text(wording.remark(entry, objective), "bold"),
    ]
