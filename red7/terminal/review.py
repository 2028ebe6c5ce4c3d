"""The plain output of `review`."""

from collections.abc import Iterator, Mapping, Sequence

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from analyses.coach.coach import PlayedRound
from analyses.coach.report import Coaching
from analyses.rounds.judgements import Review, ReviewedMove
from red7.terminal.cards import coloured, move_label
from red7.terminal.layout import Columns
from red7.terminal.table import position_table
from red7.wording import review as wording
from red7.wording.coach import TOTAL_HEADING, total_legend, total_rows
from red7.wording.numbers import counted
from solver.errors import quote_path
from solver.game.variant import Objective


def rounds_page(
    reviewed: Sequence[tuple[PlayedRound, Review]],
    totals: Mapping[int | None, Coaching],
    standing: str,
    is_brief: bool,
) -> list[RenderableType]:
    """A brief page has only each round's outcome and marked moves."""
    parts: list[RenderableType] = []
    names_files = len({played.place.file for played, _ in reviewed}) > 1
    for (place, _), review in reviewed:
        title = f"Round {place.round}" + f" of {quote_path(place.file)}" * names_files
        if is_brief:
            parts += [Text.assemble((title + ". ", "bold"), wording.summary(review)), *_marked(review, "  ")]
        else:
            parts += [Text(title, "bold"), *review_page(review), ""]
    if is_brief:
        parts += [Text("--all shows every move.", "dim"), ""]
    parts += [
        Text(f"Total of {counted(len(reviewed), 'round')}:", "bold"),
        Columns(total_rows(totals), TOTAL_HEADING),
        Text(total_legend(totals), "dim"),
    ]
    return [*parts, "", Text(standing, "bold")] if standing else parts


def _marked(review: Review, indent: str = "") -> Iterator[RenderableType]:
    for entry in review.moves:
        if entry.mark:
            fault, *cures = wording.advice(entry, review.objective)
            yield from [""] * (not indent)
            yield coloured(indent + fault)
            yield from (Padding(coloured(cure), (0, 0, 0, len(indent) + 2)) for cure in cures)


def review_page(review: Review) -> list[RenderableType]:
    basis = "with hindsight" if review.open else "by what its player could know (--open uses hindsight)"
    parts: list[RenderableType] = [position_table(review.position), ""]
    if not review.moves:
        return [*parts, Text("The record has no moves. Write them on the lines below the position.")]
    parts += [
        Text(f"Each move is judged {basis}, and valued for that player:"),
        Columns(
            [_row(entry, review.objective) for entry in review.moves],
            ["", "", "move", "before", "after", "luck", "lost", ""],
        ),
        *(Text(legend, "dim") for legend in wording.legends(review)),
    ]
    parts += _marked(review)
    if review.seats:
        rows = list(map(wording.seat_row, review.seats))
        parts += [
            "",
            Text("Each seat's round, by the engine:"),
            Columns(rows, ["", "start", "luck", "lost", "end"]),
        ]
    return [*parts, "", Text(wording.summary(review), "bold")]


def _row(entry: ReviewedMove, objective: Objective) -> list[Text | str]:
    start: list[Text | str] = [f"{entry.number}.", f"Seat {entry.seat}", move_label(entry.move)]
    if entry.before is None or entry.after is None or entry.advice is None:
        return [*start, "", "", "", "", Text(wording.why_unjudged(entry), "dim")]
    lost, luck = wording.changes(entry)
    return [
        *start,
        wording.worth_words(entry.before, entry.advice.moves[0], entry),
        wording.worth_words(entry.after, entry.advice.of(entry.move), entry),
        luck,
        lost,
        Text(wording.remark(entry, objective), "bold"),
    ]
