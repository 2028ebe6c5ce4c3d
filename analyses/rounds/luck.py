"""Separating what a seat's moves cost it from what befell it."""

from collections.abc import Sequence
from dataclasses import replace

from analyses.advice.knowledge import Knowledge
from analyses.advice.model import Advice
from analyses.rounds.judgements import ReviewedMove, SeatSummary
from analyses.rounds.record import Record
from solver.game.move import Move
from solver.game.rules import payoff
from solver.game.variant import Objective
from solver.game.view import View
from solver.search.estimator import Estimator


def with_luck(entries: Sequence[ReviewedMove]) -> tuple[ReviewedMove, ...]:
    """Luck is the change in a seat's worth between one of its moves and the next."""
    left_at: dict[int, float] = {}
    found = []
    for entry in entries:
        if (advice := entry.advice) is not None:
            if entry.seat in left_at:
                entry = replace(entry, luck=_worth(advice, advice.best) - left_at[entry.seat])
            left_at[entry.seat] = _worth(advice, entry.move)
        found.append(entry)
    return tuple(found)


def seat_summaries(record: Record, entries: Sequence[ReviewedMove]) -> tuple[SeatSummary, ...]:
    found = []
    for seat in range(1, record.start.players + 1):
        own = [(entry, entry.advice) for entry in entries if entry.seat == seat and entry.advice is not None]
        if own:
            (_, first), (last_entry, last) = own[0], own[-1]
            start, lost = _worth(first, first.best), sum(entry.lost or 0 for entry, _ in own)
            end = (
                _ending(record, seat - 1, last.objective)
                if record.end.is_over
                else _worth(last, last_entry.move)
            )
            found.append(
                SeatSummary(
                    seat=seat, objective=last.objective, moves=len(own),
                    start=start, luck=end - start + lost, lost=lost, end=end,
                )
            )  # fmt: skip
    return tuple(found)


def _worth(advice: Advice, move: Move) -> float:
    return advice.of(move).figure(advice.objective)


def _ending(record: Record, seat: int, objective: Objective) -> float:
    end = record.end
    if objective != "match":
        return payoff(end, seat, objective)
    scored = Knowledge(View.at(record.start), seat).cards_scored
    return Estimator(end, objective, scored).stake(seat, end.seats_in[0], end.winning_points)
