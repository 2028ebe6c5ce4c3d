"""What one seat's review of one round comes to.

Losses and luck are in rounds, so that modes add up: 1 is the gap between winning a round and losing it.
That is the whole chance of winning, or 20 points, or what the round means to the match.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from analyses.advice.efforts import Effort
from analyses.advice.knowledge import Knowledge
from analyses.advice.model import rounded
from analyses.reasons.model import Reason
from analyses.reasons.why import reasons_for
from analyses.rounds.judgements import ReviewedMove, SeatSummary
from analyses.rounds.luck import seat_summaries
from analyses.rounds.record import Record
from analyses.rounds.review import estimated_moves
from analyses.solve.request import Request
from solver.errors import Red7Error
from solver.game.move import Move
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Monitor
from solver.search.estimator import TYPICAL_POINTS, Estimator

LEAST_SLIP = 0.02  # a smaller loss says nothing of a habit
NO_PLAYER = "the record does not say which seat was its player's: choose the seat"


class Place(NamedTuple):
    """Of a round."""

    file: str
    round: int  # in that file, from 1


class Slip(NamedTuple):
    """A move that lost something by the engine."""

    place: Place
    number: int  # in the round, from 1
    line: int | None
    position: Position  # as its player saw it
    played: Move
    best: Move
    lost: float
    is_costly: bool  # so that `review` marks it

    @property
    def why(self) -> tuple[Reason, ...]:
        return reasons_for(self.position, self.best, self.played)

    def to_json(self) -> dict[str, Any]:
        return {
            **self.place._asdict(),
            "line": self.line,
            "number": self.number,
            "position": str(self.position),
            "move": str(self.played),
            "best": str(self.best),
            "lost": rounded(self.lost),
            "why": [reason.to_json() for reason in self.why],
        }


class Account(NamedTuple):
    """Against an even share of the round, the seat's result is `luck - lost`."""

    decisions: int
    lost: float
    luck: float  # of the deal, the draws and the other seats' moves
    won: bool | None  # None if the round is unfinished
    share: float  # an even one
    is_scored: bool  # so that its figures are no plain chances
    slips: tuple[Slip, ...]


def player_of(record: Record, seat: int | None) -> int:
    """From 1: the seat asked for, or the heading's, or the only one whose hand is shown."""
    start = record.start
    shown = [at + 1 for at in start.seats_in if not start.hidden[at]]
    seat = seat or record.heading.seat or (shown[0] if len(shown) == 1 else None)
    if seat is None:
        raise Red7Error(NO_PLAYER)
    if seat > start.players:
        raise Red7Error(f"there is no seat {seat} in a round of {start.players}")
    if record.revealed().start.hidden[seat - 1]:
        raise Red7Error(f"the record hides the hand of seat {seat}, so its moves cannot be judged")
    return seat


def judge(record: Record, seat: int, place: Place, effort: Effort, seed: int, monitor: Monitor) -> Account:
    entries = estimated_moves(record, seat, Request(seed=seed, jobs=1), monitor, effort)
    return account_of(record, entries, seat, place)


def account_of(record: Record, entries: Sequence[ReviewedMove], seat: int, place: Place) -> Account:
    own = [entry for entry in entries if entry.seat == seat and entry.advice is not None]
    start, end = record.start, record.end
    won = end.winner == seat if end.is_over or seat - 1 not in end.seats_in else None
    share = 1 / len(start.seats_in)
    luck = 0.0 if won is None else won - share  # of a seat that never had to move
    if own:
        (summary,) = seat_summaries(record, own)
        luck = (summary.start - _par(start, summary) + summary.luck) / own[0].swing
    losses = [(entry.lost or 0) / own[0].swing for entry in own]
    slips = tuple(
        Slip(
            place, entry.number, entry.line_number, entry.position,
            entry.advice.of(entry.move).move, entry.advice.best, lost, entry.is_costly,
        )
        for entry, lost in zip(own, losses, strict=True)
        if entry.advice and lost >= LEAST_SLIP
    )  # fmt: skip
    return Account(sum(map(_is_choice, own)), sum(losses), luck, won, share, start.variant.scoring, slips)


def _is_choice(entry: ReviewedMove) -> bool:
    """Whether the moves differ in worth. With no score at stake, a pass counts only if it is played."""
    assert entry.advice is not None
    advice = entry.advice
    may_fold = entry.move.passes or advice.objective != "win"
    return (
        len({each.figure(advice.objective) for each in advice.moves if may_fold or not each.move.passes}) > 1
    )


def _par(start: Position, summary: SeatSummary) -> float:
    """What the round is worth before the deal, if every seat is as likely to win it."""
    seat, share = summary.seat - 1, 1 / len(start.seats_in)
    if summary.objective != "match":
        return share if summary.objective == "win" else (2 * share - 1) * TYPICAL_POINTS
    estimator = Estimator(start, "match", Knowledge(View.at(start), seat).cards_scored)
    return share * sum(estimator.stake(seat, winner, TYPICAL_POINTS) for winner in start.seats_in)
