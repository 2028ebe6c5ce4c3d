"""The judgement of a played round, in sentences."""

from analyses.advice.model import MoveAdvice
from analyses.rounds.judgements import Review, ReviewedMove, SeatSummary
from analyses.solve.solution import Assessment
from red7.wording.advice import change_words, figure_words, may_go_unpunished, stated
from red7.wording.moves import with_words
from red7.wording.numbers import counted, exactly
from red7.wording.reasons import why
from solver.game.variant import Objective

_LOST = {"win": "lowered the chance of winning", "points": "threw points away", "match": "hurt the match"}
_UNITS = {"win": "the chance of winning", "points": "points", "match": "the chance of the match"}
_MARKS = {
    "threw-win": "threw the win away",
    "threw-chance": "threw the last chance away",
    "doubtful": "doubtful",
}


def remark(entry: ReviewedMove, objective: Objective) -> str:
    """Such as `?? threw the win away`; nothing for a sound move."""
    sign = "?" if entry.mark == "doubtful" else "??"
    return f"{sign} {_mark_words(entry, objective)}" if entry.mark else ""


def why_unjudged(entry: ReviewedMove) -> str:
    cause = "the record hides this hand" if entry.position.hidden[entry.seat - 1] else "too many moves"
    return f"not judged: {cause}"


def _mark_words(entry: ReviewedMove, objective: Objective) -> str:
    return _MARKS.get(entry.mark or "", _LOST[objective])


def worth_words(proved: Assessment, estimated: MoveAdvice, entry: ReviewedMove) -> str:
    """What is proved, and else the engine's estimate."""
    assert entry.before is not None and entry.advice is not None
    objective, result = entry.advice.objective, proved.result
    if estimated.proved == "win" or (
        estimated.proved and proved is not entry.before
    ):  # a fold is no lost position
        result = estimated.proved
    parts = [result] if result in ("win", "loss") else []
    is_duel = len(entry.position.seats_in) == 2
    if parts and objective == "win" and not may_go_unpunished(estimated):
        return result
    if proved.value is not None and is_duel and entry.before.objective == objective != "match":
        return ", ".join([*parts, exactly(proved.value, objective)])
    return ", ".join([*parts, stated(estimated, objective)])


def changes(entry: ReviewedMove) -> tuple[str, str]:
    """What the move lost, and the luck before it; nothing where that rounds to none."""
    objective = entry.advice.objective if entry.advice else "win"
    lost, luck = (change_words(change or 0.0, objective) for change in (entry.lost, entry.luck))
    return lost[1:] * bool(lost.strip("+-0.%")), luck * bool(luck.strip("+-0.%"))


def legends(review: Review) -> list[str]:
    if not review.seats:
        return []
    return [
        f"Figures are {_UNITS[review.seats[0].objective]}, by the engine's account. "
        "Luck is what the cards and the other seats changed since that seat's last move.",
        "?? is a proved mistake, and ? a loss beyond the error of the engine's figures.",
    ]


def seat_row(seat: SeatSummary) -> list[str]:
    start, end = (figure_words(figure, seat.objective) for figure in (seat.start, seat.end))
    luck, lost = (change_words(change, seat.objective) for change in (seat.luck, seat.lost))
    return [f"Seat {seat.seat}", start, luck, lost[1:], end]


def advice(entry: ReviewedMove, objective: Objective) -> list[str]:
    """What was wrong with a marked move, then the better move, the reasons for it and its line."""
    assert entry.better is not None and entry.advice is not None
    words, better = _mark_words(entry, objective), entry.better
    verdict, title = (f"is {words}", "Looks better") if entry.mark == "doubtful" else (words, "Better")
    worth = worth_words(better, entry.advice.of(better.move), entry)
    lines = [
        f"Move {entry.number}, {entry.move} by seat {entry.seat}, {verdict}.",
        f"{title}: {with_words(better.move)}: {worth}",
    ]
    if reasons := why(entry.why):
        lines.append(f"Why, from seat {entry.seat}'s side: {reasons}")
    if len(entry.line) > 1:
        title = "Line, with the cards as they really lay" if entry.line_is_hindsight else "Line"
        if len(entry.position.seats_in) > 2:
            title += ", if the other seats combine"
        lines.append(f"{title}: {', '.join(map(str, entry.line))}")
    return lines


def summary(review: Review) -> str:
    end = review.end
    if end.is_over:
        points = f", for {counted(end.winning_points, 'point')}" * end.variant.scoring
        outcome = f"Seat {end.winner} won the round{points}."
    else:
        outcome = f"The round is unfinished, with seat {end.turn} to move."
    mistakes = counted(len(review.mistakes), "proved mistake") if review.mistakes else "No proved mistake"
    counts = {
        "doubtful move": sum(entry.mark == "doubtful" for entry in review.moves),
        "unjudged move": sum(entry.after is None for entry in review.moves),
    }
    others = [counted(count, noun) for noun, count in counts.items() if count]
    return f"{outcome} {', '.join([mistakes, *others])}."
