"""The judgement of a played round, in sentences."""

from analyses.rounds.review import Review, ReviewedMove
from red7.wording.moves import assessment_words, with_words
from red7.wording.numbers import counted
from solver.game.variant import Objective

_LOST = {"win": "lowered the chance of winning", "points": "threw points away", "match": "hurt the match"}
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


def legends(review: Review) -> list[str]:
    judged = [entry.before for entry in review.moves if entry.before is not None]
    found = []
    if any(solution.share is not None for solution in judged):
        found.append(
            "Winnable is the share of the possible hands that could be beaten if they were shown, "
            "not the odds of a real game."
        )
    if not all(solution.exact for solution in judged):
        found.append(
            "~ marks an estimate, and loose ones are left out. A larger --time or --samples tells more."
        )
    return found


def advice(entry: ReviewedMove, objective: Objective) -> list[str]:
    """What was wrong with a marked move, then the better move and its line."""
    assert entry.better is not None
    words, better = _mark_words(entry, objective), entry.better
    verdict, title = (f"is {words}", "Looks better") if entry.mark == "doubtful" else (words, "Better")
    lines = [
        f"Move {entry.number}, {entry.move} by seat {entry.seat}, {verdict}.",
        f"{title}: {with_words(better.move)}: {assessment_words(better, objective)}",
    ]
    if len(entry.line) > 1:
        title = "Line, with the cards as they really lay" if entry.line_is_hindsight else "Line"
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
        "unsettled move": sum(
            entry.after is None or entry.after.result == "unknown" for entry in review.moves
        ),
    }
    others = [counted(count, noun) for noun, count in counts.items() if count]
    return f"{outcome} {', '.join([mistakes, *others])}."
