"""A record's review, with the table and each seat's chance after every move."""

import base64
from dataclasses import replace

from analyses.rounds.judgements import Review, ReviewedMove
from analyses.rounds.reading import parse_rounds, with_last_passes
from analyses.rounds.record import Record
from analyses.rounds.review import review_record
from analyses.solve.request import Request
from red7.board.arguments import Arguments
from red7.board.replies import Json
from red7.board.screens.chances import chance_lines
from red7.board.screens.rounds import standing_data
from red7.formats.text import decode
from red7.web.tables import table_data
from red7.wording import games as games_wording
from red7.wording import review as wording
from red7.wording.board import graph_note
from red7.wording.moves import caption
from solver.errors import Red7Error
from solver.search.budget import Budget, Monitor


def show(given: Arguments, monitor: Monitor) -> Json:
    """One `round` of the record, from 1. The page asks for each as it is opened."""
    rounds = list(map(with_last_passes, parse_rounds(given.needed_text("record"))))
    record = rounds[(given.whole("round", 1, len(rounds)) or 1) - 1]
    review = review_record(record, Request(budget=Budget.of()), given.flag("open"), monitor)
    return _round(review, monitor) | {
        "rounds": [games_wording.round_title(each, number) for number, each in enumerate(rounds, 1)],
        "standing": standing_data(rounds, None) if all(each.in_match for each in rounds) else None,
        "you": record.heading.seat,
    }


def text_of_file(given: Arguments) -> Json:
    """From its `bytes` in base64, as the command line would read it."""
    try:
        data = base64.b64decode(given.needed_text("bytes"))
    except ValueError:
        raise Red7Error("bytes must be base64") from None
    return {"text": decode(data, given.text("name") or "the file")}


def _round(review: Review, monitor: Monitor) -> Json:
    record = replace(Record.starting(review.position), moves=tuple(entry.move for entry in review.moves))
    graph = chance_lines(record.revealed(), review, monitor)
    return {
        "summary": wording.summary(review),
        "start": str(record.start),
        "tables": [table_data(position) for position in record.positions],
        "moves": [_move(entry, review) for entry in review.moves],
        "graph": graph,
        "graphNote": graph_note(any(line["isGuess"] for line in graph)),
        "seats": [wording.seat_row(seat) for seat in review.seats],
        "legends": wording.legends(review),
    }


def _move(entry: ReviewedMove, review: Review) -> Json:
    if entry.after is None or entry.advice is None:
        worth = wording.why_unjudged(entry)
    else:
        worth = wording.worth_words(entry.after, entry.advice.of(entry.move), entry)
    hidden = [seat.number for seat in entry.position.seats if seat.hidden and seat.number != entry.seat]
    return {
        "seat": entry.seat,
        "move": str(entry.move),
        "words": caption(entry.move),
        "worth": worth,
        "remark": wording.remark(entry, review.objective),
        "isProved": entry in review.mistakes,
        "advice": wording.advice(entry, review.objective) if entry.mark else [],
        "hide": "".join(map(str, hidden)),  # from its player
    }
