"""Judging each move of a record by what its player could know, or with hindsight."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Literal, TypeAlias

from analyses.players.solvers import solve_promptly
from analyses.rounds.record import Record
from analyses.solve.request import Request
from analyses.solve.solution import Assessment, MoveValue, Solution
from analyses.solve.solve import solve
from solver.game.move import Move
from solver.game.rules import outcomes
from solver.game.variant import Objective
from solver.position import Position
from solver.search.budget import Monitor, Progress

# Proved: `threw-win` gave up a forced win, `lost-value` lowered the value, and `threw-chance` made an
# open round a lost one. Not proved: `doubtful` has a lower winnable share, mean or estimate.
Mark: TypeAlias = Literal["threw-win", "lost-value", "threw-chance", "doubtful"]

_ASSESSED = (
    "result", "value", "turns", "bounds", "method", "estimate", "interval", "samples",
    "share", "mean", "mean_interval",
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
            "line": [str(move) for move in self.line],
            "line_is_hindsight": self.line_is_hindsight,
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    position: Position
    end: Position
    objective: Objective
    open: bool
    moves: tuple[ReviewedMove, ...]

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
        }


def review_record(record: Record, request: Request, is_open: bool, monitor: Monitor | None = None) -> Review:
    """The request's budget is for each move."""
    full = record.revealed()
    monitor = monitor or Monitor()
    reviewed = []
    for index, (actual, move) in enumerate(zip(full.positions, full.moves, strict=False)):
        seat = actual.mover
        entry = ReviewedMove(
            number=index + 1,
            line_number=record.lines[index] if record.lines else None,
            seat=seat + 1,
            move=move,
            position=full.up_to(index).view(seat, is_open).position,
        )
        watcher = _for_move(monitor, index, len(full.moves))
        if not actual.hidden[seat]:
            entry = _judged(entry, solve_promptly(entry.position, request, watcher))
        if entry.better is not None and not entry.line:
            entry = _with_actual_line(entry, entry.better.move, actual, request, watcher)
        reviewed.append(entry)
    objective = request.objective or record.start.variant.default_objective
    return Review(
        position=record.start, end=record.end, objective=objective, open=is_open, moves=tuple(reviewed)
    )


def _for_move(monitor: Monitor, done: int, total: int) -> Monitor:
    """A monitor that reports the progress of the whole review."""
    if (report := monitor.report) is None:
        return monitor
    return replace(
        monitor, report=lambda search: report(Progress("judging moves", done, total, search.nodes))
    )


def _judged(entry: ReviewedMove, solution: Solution) -> ReviewedMove:
    if not solution.moves:  # too many to list
        return entry
    played = next(each for each in solution.moves if each.move == entry.move.naming(None))
    entry = replace(entry, before=solution, after=played)
    best = solution.moves[0]
    mark = None if played.move in solution.best else _mark(best, played)
    if mark is None:
        return entry
    shows_line = bool(solution.line) and solution.line[0].naming(None) == best.move
    line = solution.line if shows_line and not entry.position.has_hidden else ()
    return replace(entry, mark=mark, better=best, line=line)


def _mark(best: MoveValue, played: MoveValue) -> Mark | None:
    if best.value is not None and best.value == played.value and played.result == best.result:
        return None  # only slower, or only behind in random playouts
    if best.result == "win" and played.result in ("open", "loss"):
        return "threw-win"
    best_limits, played_limits = _limits(best), _limits(played)
    if best_limits and played_limits and played_limits[1] < best_limits[0]:
        return "lost-value"
    pairs = [(best.share, played.share), (best.mean, played.mean)]
    if best.method == played.method == "decks":
        pairs.append((best.estimate, played.estimate))
    leads = [ours - theirs for ours, theirs in pairs if ours is not None and theirs is not None]
    if any(lead < 0 for lead in leads):
        return None  # such as an early pass that saves points
    if best.result == "open" and played.result == "loss":
        return "threw-chance"
    return "doubtful" if any(leads) and not played.tied else None


def _limits(assessment: Assessment) -> tuple[Fraction, Fraction] | None:
    return assessment.bounds if assessment.value is None else (assessment.value, assessment.value)


def _with_actual_line(
    entry: ReviewedMove, better: Move, actual: Position, request: Request, monitor: Monitor | None
) -> ReviewedMove:
    """Hidden hands have no one line, so follow the better move with the cards as they really lay."""
    if actual.has_hidden or better.passes:
        return replace(entry, line=(better,))
    named, following = outcomes(actual, better)[0]
    line = solve(following, request, monitor).line
    return replace(entry, line=(named, *line), line_is_hindsight=entry.position.has_hidden)


def _assessed(assessment: Solution | MoveValue | None) -> dict[str, Any] | None:
    if assessment is None:
        return None
    return {name: value for name, value in assessment.to_json().items() if name in _ASSESSED}
