"""The plain output of `review`."""

from rich.console import RenderableType
from rich.text import Text

from analyses.rounds.judgements import MatchReview, Review, ReviewedMove
from red7.terminal.cards import coloured, move_label
from red7.terminal.layout import Columns
from red7.terminal.table import position_table
from red7.wording import review as wording
from red7.wording.play import standing_sentence
from solver.game.variant import Objective


def match_page(match: MatchReview) -> list[RenderableType]:
    parts: list[RenderableType] = []
    for number, review in enumerate(match.rounds, 1):
        parts += [*[""] * (number > 1), Text(f"Round {number}", "bold"), *review_page(review)]
    if match.scores:
        parts += [
            "",
            Text(standing_sentence(match.scores, match.match_winners, match.rounds[-1].end.target), "bold"),
        ]
    return parts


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
    for entry in review.moves:
        if entry.mark:
            fault, *cures = wording.advice(entry, review.objective)
            parts += ["", coloured(fault), *(coloured("  " + cure) for cure in cures)]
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
