"""A record's review, with the table and each seat's chance after every move."""

from dataclasses import replace

from analyses.rounds.judgements import MatchReview, Review, ReviewedMove
from analyses.rounds.record import Record
from red7.api.review import review as review_text
from red7.board.arguments import Arguments
from red7.board.replies import Json
from red7.board.screens.chances import chance_lines
from red7.web.tables import table_data
from red7.wording import review as wording
from red7.wording.board import GRAPH
from red7.wording.moves import caption
from solver.search.budget import Monitor


def show(given: Arguments, monitor: Monitor) -> Json:
    found = review_text(
        given.record_to_review(), open=given.flag("open"), progress=monitor.report, cancel=monitor.stop
    )
    rounds = found.rounds if isinstance(found, MatchReview) else (found,)
    return {"rounds": [_round(review, monitor) for review in rounds]}


def _round(review: Review, monitor: Monitor) -> Json:
    record = replace(Record.starting(review.position), moves=tuple(entry.move for entry in review.moves))
    return {
        "summary": wording.summary(review),
        "start": str(record.start),
        "tables": [table_data(position) for position in record.positions],
        "moves": [_move(entry, review) for entry in review.moves],
        "graph": chance_lines(record.revealed(), review, monitor),
        "graphNote": GRAPH,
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
