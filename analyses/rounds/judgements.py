"""What `review` finds."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from analyses.advice.model import Advice, rounded
from analyses.reasons.model import Reason
from analyses.reasons.why import reasons_for
from analyses.solve.solution import MoveValue, Solution
from solver.game.move import Move
from solver.game.variant import Objective
from solver.position import Position

# Proved: `threw-win` gave up a forced win, `lost-value` lowered the value, and `threw-chance` made an
# open round a lost one. Not proved: `doubtful` lost much by the engine, and more than its error.
Mark: TypeAlias = Literal["threw-win", "lost-value", "threw-chance", "doubtful"]

DOUBTFUL_LOSS = 0.06  # of a round; a smaller one is not worth a mark, however sure

_ASSESSED = (
    "result", "value", "turns", "bounds", "method", "estimate", "interval", "samples",
    "share", "unsettled", "mean", "mean_interval",
)  # fmt: skip


@dataclass(frozen=True, slots=True, kw_only=True)
class ReviewedMove:
    """`before` and `after` are for the seat that moves, and None if the record hides that seat's hand."""

    number: int
    line_number: int | None
    seat: int  # from 1
    move: Move
    position: Position  # as it was judged
    before: Solution | None = None
    after: MoveValue | None = None  # before any unknown card is drawn, so luck is not judged
    mark: Mark | None = None
    better: MoveValue | None = None  # only with a mark
    line: tuple[Move, ...] = ()  # starts with the better move
    line_is_hindsight: bool = False  # the rest of the line uses cards that the player could not see
    advice: Advice | None = None  # the engine's, for the same view
    error: float | None = None  # of `lost`, at 95%
    swing: float = 1  # what the round is worth, in the units of `lost`
    luck: float | None = None  # what the cards and the other seats changed since this seat's last move

    @property
    def lost(self) -> float | None:
        """By the engine's estimate, in the units of `advice.objective`."""
        if self.advice is None:
            return None
        best, played = self.advice.moves[0], self.advice.of(self.move)
        return best.figure(self.advice.objective) - played.figure(self.advice.objective)

    @property
    def is_costly(self) -> bool:
        """Whether it lost much by the engine, and more than the engine's error."""
        lost = self.lost or 0
        return lost > (self.error or 0) and lost >= DOUBTFUL_LOSS * self.swing

    @property
    def why(self) -> tuple[Reason, ...]:
        """The reasons for the better move's lead over a marked one."""
        return () if self.better is None else reasons_for(self.position, self.better.move, self.move)

    def _estimate_json(self) -> dict[str, Any] | None:
        if self.advice is None:
            return None
        return {
            "objective": self.advice.objective,
            "best": self.advice.moves[0].to_json(),
            "played": self.advice.of(self.move).to_json(),
            "lost": rounded(self.lost),
            "error": rounded(self.error),
            "luck": rounded(self.luck),
        }

    def to_json(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "line_number": self.line_number,
            "seat": self.seat,
            "move": str(self.move),
            "position": str(self.position),
            "before": _assessed(self.before),
            "after": _assessed(self.after),
            "best": None if self.before is None else self.move.naming(None) in self.before.best,
            "mark": self.mark,
            "better": None if self.better is None else str(self.better.move),
            "why": [reason.to_json() for reason in self.why],
            "line": [str(move) for move in self.line],
            "line_is_hindsight": self.line_is_hindsight,
            "estimate": self._estimate_json(),
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class SeatSummary:
    """The engine's account of one seat's round: `start + luck - lost` is `end`."""

    seat: int  # from 1
    objective: Objective  # the units
    moves: int  # that were judged
    start: float  # before its first move
    luck: float
    lost: float
    end: float  # how the round ended for it or, if it is unfinished, its worth after its last move

    def to_json(self) -> dict[str, Any]:
        figures = {name: rounded(getattr(self, name)) for name in ("start", "luck", "lost", "end")}
        return {"seat": self.seat, "objective": self.objective, "moves": self.moves, **figures}


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    position: Position
    end: Position
    objective: Objective
    open: bool
    moves: tuple[ReviewedMove, ...]
    seats: tuple[SeatSummary, ...] = ()  # each one with a judged move
    interrupted: bool = False

    @property
    def mistakes(self) -> tuple[ReviewedMove, ...]:
        """The moves that are proved to have lost something."""
        return tuple(move for move in self.moves if move.mark not in (None, "doubtful"))

    def to_json(self) -> dict[str, Any]:
        """The object that `red7-solve review --json` prints."""
        return {
            "position": str(self.position),
            "objective": self.objective,
            "open": self.open,
            "winner": self.end.winner,
            "points": self.end.winning_points if self.end.is_over else None,
            "mistakes": [move.number for move in self.mistakes],
            "moves": [move.to_json() for move in self.moves],
            "seats": [seat.to_json() for seat in self.seats],
        } | ({"interrupted": True} if self.interrupted else {})


@dataclass(frozen=True, slots=True)
class MatchReview:
    """Of a record with several rounds."""

    rounds: tuple[Review, ...]
    scores: tuple[int, ...] = ()  # at the end; empty if the rounds are no match
    match_winners: tuple[int, ...] = ()  # from 1; empty until the match is over

    def to_json(self) -> list[dict[str, Any]]:
        """The objects that `red7-solve review --json` prints, one for each round."""
        return [review.to_json() for review in self.rounds]


def _assessed(assessment: Solution | MoveValue | None) -> dict[str, Any] | None:
    if assessment is None:
        return None
    return {name: value for name, value in assessment.to_json().items() if name in _ASSESSED}
