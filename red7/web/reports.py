"""The pages to share of `solve`, `advise`, `review` and `coach`, in the words of the terminal."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePath
from typing import Literal, TypeAlias

from markupsafe import Markup

from analyses.advice.model import Advice
from analyses.coach.accounts import Slip
from analyses.coach.coach import PlayedRound
from analyses.coach.report import Coaching
from analyses.rounds.judgements import Review, ReviewedMove
from analyses.solve.solution import Solution
from red7.web.charts import cost_chart, trend_chart
from red7.web.pages import render_page
from red7.web.tables import table_data, vocabulary
from red7.wording import advice as advice_wording
from red7.wording import coach as coach_wording
from red7.wording import review as review_wording
from red7.wording.lines import assumption, ending
from red7.wording.moves import assessment_words, caption
from red7.wording.numbers import counted
from red7.wording.verdict import outcome, value_sentences, verdict, why_solved
from solver.position import Position

_Kind: TypeAlias = Literal["h2", "h3", "p", "faint", "position", "rows", "chart", "source"]
_Panel: TypeAlias = list[tuple[_Kind, object]]

_MOST_MOVES = 40


def advice_html(advice: Advice) -> str:
    return _page("Red7: advice", [_advised(advice), *_advised_moves(advice)])


def solution_html(solution: Solution) -> str:
    proved = value_sentences(solution)
    if (advice := solution.advice) is not None and advice.seat == solution.seat:
        proved = [outcome(solution) + ".", *value_sentences(solution, with_estimates=False)]
        panels = [_advised(advice) + _texts("p", proved), *_advised_moves(advice)]
    else:
        rows = [
            [str(row.move), assessment_words(row, solution.objective), caption(row.move)]
            for row in solution.moves
        ]
        opening: _Panel = [("h2", verdict(solution)), _drawn(solution.position)]
        panels = [
            opening + _texts("p", [*proved, *why_solved(solution)]),
            _moves(solution.position, ["move", f"for seat {solution.seat}", "in words"], rows),
        ]
    if solution.line:
        line = [", ".join(map(str, solution.line)), *ending(solution, any(solution.position.scores))]
        title = "Best line" if solution.exact or solution.close else "A likely line"
        panels.append([("h2", title), *_texts("p", line), *_texts("faint", assumption(solution))])
    return _page("Red7: solution", [*panels, _texts("faint", solution.notes)])


def review_html(
    reviewed: Sequence[tuple[PlayedRound, Review]],
    totals: Mapping[int | None, Coaching],
    standing: str,
    sources: Mapping[str, str],
) -> str:
    """`sources` has each file's text, with its titles and comments."""
    panels: list[_Panel] = []
    if totals:
        # Turned on its side, so that it fits a phone.
        rows = list(zip(coach_wording.TOTAL_HEADING, *coach_wording.total_rows(totals), strict=True))
        total: _Panel = [("h2", f"Total of {counted(len(reviewed), 'round')}"), ("rows", rows)]
        panels.append(total + _texts("p", [standing]) + _texts("faint", [coach_wording.total_legend(totals)]))
    for (place, _), review in reviewed:
        panels.append(_round(f"{_name(place.file)}, round {place.round}", review))
    panels.append([("source", (f"The record: {_name(name)}", text)) for name, text in sources.items()])
    return _page("Red7: review", panels)


def coach_html(found: Coaching) -> str:
    panels: list[_Panel] = [
        [*_texts("h2", [coach_wording.headline(found)]), *_texts("p", coach_wording.summary(found))],
        [("h2", coach_wording.COSTS_TITLE), ("chart", Markup(cost_chart(found)))],
    ]
    if chart := trend_chart(found):
        panels.append([("h2", "Trend"), ("p", coach_wording.trend_sentence(found)), ("chart", Markup(chart))])
    for habit in found.habits:
        title = f"{coach_wording.habit_title(habit)}: {coach_wording.habit_cost(habit)}"
        panels.append([("h2", title), ("p", coach_wording.habit_meaning(habit)), *_examples(habit.examples)])
    if not found.habits:
        panels.append([("p", coach_wording.no_habit(found))])
    if others := coach_wording.other_errors(found):
        panels.append([("h2", coach_wording.errors_title(found)), *_examples(others)])
    return _page("Red7: coach", [*panels, _texts("faint", coach_wording.footer(found))])


def _page(title: str, panels: Sequence[_Panel]) -> str:
    words = vocabulary()
    page = render_page(
        "report.html",
        title=title,
        panels=panels,
        cards_of=re.compile(r"\?|..").findall,
        card_words=dict(words["cards"]),
        rule_words={letter: text for letter, text, _ in words["rules"]},
    )
    return page.encode(errors="replace").decode()  # a file's name may hold bytes that are no text


def _texts(kind: _Kind, texts: Iterable[str]) -> _Panel:
    return [(kind, text) for text in texts if text]


def _drawn(position: Position) -> tuple[_Kind, object]:
    return "position", table_data(position) | {"text": str(position)}


def _name(file: str) -> str:
    """A friend has no need of the folders."""
    return PurePath(file).name


def _moves(position: Position, heading: list[str], rows: list[list[str]]) -> _Panel:
    if not rows:
        return []
    more = f"and {counted(len(rows) - _MOST_MOVES, 'more move')}" * (len(rows) > _MOST_MOVES)
    title = f"Seat {position.turn}'s moves, best first"
    return [("h2", title), ("rows", [heading, *rows[:_MOST_MOVES]]), *_texts("faint", [more])]


def _advised(advice: Advice) -> _Panel:
    worth = advice_wording.best_move_sentence(advice)
    details = _texts("p", [worth, *advice_wording.why_advised(advice)])
    return [("h2", advice_wording.headline(advice)), _drawn(advice.position), *details]


def _advised_moves(advice: Advice) -> list[_Panel]:
    columns = advice_wording.advice_columns(advice)
    columns["95% interval"] = lambda entry: advice_wording.interval_words(entry, advice.objective)
    columns["proved"] = lambda entry: entry.proved or ""
    columns = {title: cell for title, cell in columns.items() if any(map(cell, advice.moves))}
    rows = [[str(entry.move), *(cell(entry) for cell in columns.values())] for entry in advice.moves]
    legends = _texts("faint", [advice_wording.legend(advice), advice_wording.footer(advice)])
    reads = _texts("p", advice_wording.read_sentences(advice))
    return [
        _moves(advice.position, ["move", *columns], rows) + legends,
        _texts("h2", ["What the moves so far suggest"] * bool(reads)) + reads,
    ]


def _round(title: str, review: Review) -> _Panel:
    rows = [_reviewed_row(entry, review) for entry in review.moves]
    panel: _Panel = [
        ("h2", title),
        ("p", review_wording.summary(review)),
        _drawn(review.position),
        ("rows", [["", "seat", "move", "after", "lost", ""], *rows]),
        *_texts("faint", review_wording.legends(review)),
    ]
    for entry in review.moves:
        if entry.mark:
            fault, *cures = review_wording.advice(entry, review.objective)
            panel += [("h3", fault), _drawn(entry.position), *_texts("p", cures)]
    if review.seats:
        panel.append(
            ("rows", [["", "start", "luck", "lost", "end"], *map(review_wording.seat_row, review.seats)])
        )
    return panel


def _reviewed_row(entry: ReviewedMove, review: Review) -> list[str]:
    start = [f"{entry.number}.", str(entry.seat), str(entry.move)]
    if entry.after is None or entry.advice is None:
        return [*start, "", "", review_wording.why_unjudged(entry)]
    worth = review_wording.worth_words(entry.after, entry.advice.of(entry.move), entry)
    return [*start, worth, review_wording.changes(entry)[0], review_wording.remark(entry, review.objective)]


def _examples(slips: Iterable[Slip]) -> _Panel:
    panel: _Panel = []
    for slip in slips:
        place = coach_wording.slip_place(
            slip._replace(place=slip.place._replace(file=_name(slip.place.file)))
        )
        panel += [("h3", place), _drawn(slip.position), *_texts("p", coach_wording.slip_sentences(slip))]
    return panel
