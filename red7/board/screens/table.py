"""A real round followed from one seat, with the score of its match."""

from threading import Event

from analyses.rounds.record import Record
from red7.board.arguments import Arguments
from red7.board.replies import Json
from red7.board.screens.rounds import own_seat, read_round, round_data
from red7.wording.board import match_outcome
from solver.game.cards import ALL_CARDS, set_text
from solver.game.leading import matching
from solver.game.variant import HAND_SIZE


def show(given: Arguments, cancel: Event) -> Json:
    record = read_round(given)
    you = own_seat(given, record.start) or 1
    return round_data(record, you) | {"match": _match(record, you) if record.start.variant.scoring else None}


def _match(record: Record, you: int) -> Json:
    """The round began as a fresh deal, so all that was gone then had been scored."""
    end, scores, scored = record.end, list(record.end.scores), record.start.gone
    outcome = None
    if end.is_over:
        scores[end.seats_in[0]] += end.winning_points
        scored |= matching(end.palettes[end.seats_in[0]], end.rule)
        can_deal = (ALL_CARDS & ~scored).bit_count() >= end.players * (HAND_SIZE + 1)
        if max(scores) >= end.target or not can_deal:
            outcome = match_outcome(
                [seat for seat, score in enumerate(scores, 1) if score == max(scores)], you
            )
    return {"scores": scores, "target": end.target, "scored": set_text(scored), "outcome": outcome}
