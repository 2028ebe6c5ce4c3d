"""A real round followed from one seat, with the score of its match."""

from red7.board.arguments import Arguments
from red7.board.replies import Json
from red7.board.screens.rounds import match_data, own_seat, read_round, round_data
from solver.search.budget import Monitor


def show(given: Arguments, monitor: Monitor) -> Json:
    record = read_round(given)
    you = own_seat(given, record.start) or 1
    match = match_data(record, you) if record.start.variant.scoring else None
    return round_data(record, you) | {"match": match}
