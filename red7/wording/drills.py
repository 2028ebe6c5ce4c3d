"""What a drill asks and answers."""

from datetime import timedelta

from analyses.coach.drills import Drill
from analyses.reasons.why import reasons_for
from analyses.rounds.judgements import ReviewedMove
from red7.wording.moves import as_subject, to_do
from red7.wording.numbers import counted
from red7.wording.reasons import why
from solver.position import Position

_AIMS = {True: "for the match", False: "for points"}


def standing(count: int, due: int, wait: timedelta | None) -> str:
    if wait is None:
        return "No drills yet. Each costly error in your games becomes one."
    if due:
        return f"{due:,} of {counted(count, 'drill')} due."
    return f"No drill is due. The next of your {count:,} comes in {_span(wait)}."


def task(drill: Drill) -> str:
    record = drill.so_far
    origin = "The natural move is wrong here." if drill.is_starter else "You went wrong here."
    aim = f", {_AIMS[record.in_match]}" * record.start.variant.scoring
    return f"{origin} Find a good move{aim}."


def score(position: Position) -> str:
    """Nothing before the first points of a match."""
    names = ["you" if seat.number == position.turn else f"seat {seat.number}" for seat in position.seats]
    scores = [f"{name} {points}" for name, points in zip(names, position.scores, strict=True)]
    return f"Score: {', '.join(scores)}." * any(position.scores)


def verdict(entry: ReviewedMove, is_right: bool | None) -> str:
    """None is for a player who gave up."""
    assert entry.advice is not None
    best, lost = entry.advice.best, (entry.lost or 0) / entry.swing
    if is_right is None:
        return f"The best move is to {to_do(best)}."
    if not is_right:
        return f"{as_subject(entry.move)} loses about {lost:.0%}. It is better to {to_do(best)}."
    return f"Right: {entry.move} is nearly as good as {best}." if lost else f"Right: {entry.move} is best."


def reasons(drill: Drill, entry: ReviewedMove, is_right: bool) -> list[str]:
    """For a right move against the drill's wrong one, or for the best move against the one tried."""
    assert entry.advice is not None
    good, bad = (entry.move, drill.wrong) if is_right else (entry.advice.best, entry.move)
    origin = "The natural move is" if drill.is_starter else "In your round, you played"
    return [*filter(None, [why(reasons_for(entry.position, good, bad))]), f"{origin} {drill.wrong}."]


def returns(wait: timedelta) -> str:
    return f"This drill comes back in {_span(wait)}."


def _span(wait: timedelta) -> str:
    for unit, length in (("day", timedelta(days=1)), ("hour", timedelta(hours=1))):
        if wait >= 0.95 * length:
            return counted(round(wait / length), unit)
    return counted(max(1, round(wait / timedelta(minutes=1))), "minute")
