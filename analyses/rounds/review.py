"""Judging each move of a record by what its player could know, or with hindsight."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from analyses.advice.efforts import EFFORTS, Effort
from analyses.advice.knowledge import Knowledge
from analyses.advice.model import Advice
from analyses.answers.advised import advice_for
from analyses.checks import check_choice
from analyses.hidden.worlds import count_worlds
from analyses.rounds.judgements import Mark, MatchReview, Review, ReviewedMove
from analyses.rounds.luck import seat_summaries, with_luck
from analyses.rounds.reading import with_last_passes
from analyses.rounds.record import Record
from analyses.solve.request import Request
from analyses.solve.solution import MoveValue, Solution
from analyses.solve.solve import solve
from solver.game.move import Move
from solver.game.rules import outcomes
from solver.game.variant import Objective
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Monitor, Progress
from solver.search.estimator import Estimator

INSTANT_ERROR = 0.14  # of a round: one evaluation is seldom more wrong about the gap between two moves
# With no budget given:
ROUND_SECONDS = 3.5  # for all the moves of a round whose proofs would fill any time
DEFAULT_SAMPLES = 1000  # of hidden hands, where samples are cheap
_MOST_WORLDS_COUNTED = 20_000


def review_rounds(
    rounds: Sequence[Record],
    request: Request,
    is_open: bool,
    monitor: Monitor | None = None,
    effort: Effort = "normal",
) -> Review | MatchReview:
    """The request's budget is for each move."""
    rounds = list(map(with_last_passes, rounds))
    if len(rounds) == 1:
        return review_record(rounds[0], request, is_open, monitor, effort)
    is_match = all(each.in_match for each in rounds)
    reviews = tuple(review_record(each, request, is_open, monitor, effort) for each in rounds)
    return MatchReview(reviews, *((rounds[-1].scores, rounds[-1].match_winners) if is_match else ()))


def review_record(
    record: Record, request: Request, is_open: bool, monitor: Monitor | None = None, effort: Effort = "normal"
) -> Review:
    """By what each seat saw and played for, as far as the record's heading tells."""
    check_choice("effort", effort, EFFORTS)
    monitor, is_open = monitor or Monitor(), is_open or record.heading.open
    objective = _objective(record, request)
    request = replace(request, objective=objective)
    reviewed = []
    for entry, view, actual in _turns(record, is_open):
        asked = _prompt(request, view.position, len(record.moves))
        watcher = _for_move(monitor, entry.number - 1, len(record.moves))
        if not actual.hidden[actual.mover]:
            solution = solve(view.position, asked, watcher)
            entry = _judged(entry, view, solution, advice_for(view, request, watcher, effort, solution))
        if entry.better is not None and not entry.line:
            entry = _with_actual_line(entry, entry.better.move, actual, asked, watcher)
        reviewed.append(entry)
    moves = with_luck(reviewed)
    return Review(
        position=record.start,
        end=record.end,
        objective=objective,
        open=is_open,
        moves=moves,
        seats=seat_summaries(record, moves),
        interrupted=monitor.stop.is_set(),
    )


def estimated_moves(
    record: Record, seat: int, request: Request, monitor: Monitor, effort: Effort, first: int = 1
) -> list[ReviewedMove]:
    """The engine's part of one seat's review, from move `first` on: the losses, with no solve and no mark."""
    request, found = replace(request, objective=_objective(record, request)), []
    for entry, view, _ in _turns(record, record.heading.open, seat):
        if monitor.stop.is_set():
            break
        if entry.number >= first and (advice := advice_for(view, request, monitor, effort, with_reads=False)):
            found.append(_with_advice(entry, view, advice))
    return found


def _objective(record: Record, request: Request) -> Objective:
    return request.objective or ("match" if record.in_match else record.start.variant.default_objective)


def _turns(
    record: Record, is_open: bool, seat: int | None = None
) -> Iterator[tuple[ReviewedMove, View[Position], Position]]:
    """Each move of any seat or of one, with its player's view and the position as the record has it."""
    full = record.revealed()
    for index, (actual, move) in enumerate(zip(full.positions, full.moves, strict=False)):
        if seat in (None, actual.turn):
            view = full.up_to(index).view(actual.mover, is_open)
            entry = ReviewedMove(
                number=index + 1,
                line_number=record.lines[index] if index < len(record.lines) else None,
                seat=actual.turn,
                move=move,
                position=view.position,
            )
            yield entry, view, actual


def _with_advice(entry: ReviewedMove, view: View[Position], advice: Advice) -> ReviewedMove:
    estimator = Estimator(view.position, advice.objective, Knowledge(view, entry.seat - 1).cards_scored)
    swing = estimator.swing(view.position, entry.seat - 1)
    return replace(entry, advice=advice, error=_error(advice, entry.move, swing), swing=swing)


def _prompt(request: Request, position: Position, moves: int) -> Request:
    """With a smaller default budget, where `solve` would spend it all on samples."""
    budget = request.budget
    if not budget.is_default:
        return request
    if position.has_chance or (position.has_hidden and request.objective != "win"):
        return replace(request, budget=replace(budget, seconds=ROUND_SECONDS / moves))
    if count_worlds(position) > _MOST_WORLDS_COUNTED:
        return replace(request, budget=replace(budget, samples=DEFAULT_SAMPLES))
    return request


def _for_move(monitor: Monitor, done: int, total: int) -> Monitor:
    """A monitor that reports the progress of the whole review."""
    if (report := monitor.report) is None:
        return monitor
    return replace(
        monitor, report=lambda search: report(Progress("judging moves", done, total, search.nodes))
    )


def _judged(
    entry: ReviewedMove, view: View[Position], solution: Solution, advice: Advice | None
) -> ReviewedMove:
    if not solution.moves or advice is None:  # too many to list
        return entry
    rows = {row.move: row for row in solution.moves}
    best, played = solution.moves[0], rows[advice.of(entry.move).move]
    entry = replace(_with_advice(entry, view, advice), before=solution, after=played)
    is_worse, looks_bad = (entry.lost or 0) > (entry.error or 0), entry.is_costly
    mark = None if played.move in (*solution.best, advice.best) else _proved_mark(best, played)
    # Giving up a round can be right for points. And `solve` sees only whether this round ends the match.
    if solution.objective == "match" or (solution.objective == "points" and mark == "threw-chance"):
        mark = mark if looks_bad else None
    # A proof lets the other seats see this hand, so only a sure win's is sure to count at the table.
    if view.position.has_hidden and not (is_worse or (mark, solution.objective) == ("threw-win", "win")):
        mark = None
    if mark is None:
        return replace(entry, mark="doubtful", better=rows[advice.best]) if looks_bad else entry
    if mark == "threw-chance" and rows[advice.best].result == best.result:
        best = rows[advice.best]
    shows_line = bool(solution.line) and solution.line[0].naming(None) == best.move
    line = solution.line if shows_line and not entry.position.has_hidden else ()
    return replace(entry, mark=mark, better=best, line=line)


def _error(advice: Advice, move: Move, swing: float) -> float:
    """Of the move's loss: how much less the best move may be worth, and this one more, at 95%."""
    best, played, objective = advice.moves[0], advice.of(move), advice.objective
    if played is best or objective in best.exact & played.exact:
        return 0.0
    if advice.effort == "instant":
        return INSTANT_ERROR * swing
    return math.hypot(
        best.figure(objective) - best.interval[0] if best.interval else 0,
        played.interval[1] - played.figure(objective) if played.interval else 0,
    )


def _proved_mark(best: MoveValue, played: MoveValue) -> Mark | None:
    if best.value is not None and best.value == played.value and played.result == best.result:
        return None  # only slower, or only behind in random playouts
    if best.result == "win" and played.result in ("open", "loss"):
        return "threw-win"
    if best.limits and played.limits and played.limits[1] < best.limits[0]:
        return "lost-value"
    return "threw-chance" if best.result == "open" and played.result == "loss" else None


def _with_actual_line(
    entry: ReviewedMove, better: Move, actual: Position, request: Request, monitor: Monitor | None
) -> ReviewedMove:
    """Hidden hands have no one line, so follow the better move with the cards as they really lay."""
    if actual.has_hidden or better.passes or (actual.has_chance and request.budget.is_default):
        return replace(entry, line=(better,))
    named, following = outcomes(actual, better)[0]
    line = solve(following, request, monitor).line
    return replace(entry, line=(named, *line), line_is_hindsight=entry.position.has_hidden)
