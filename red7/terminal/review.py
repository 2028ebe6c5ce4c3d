"""The plain output of `review`."""

from rich.console import RenderableType
from rich.text import Text

from analyses.rounds.review import Review, ReviewedMove
from analyses.solve.solution import Assessment, Interval
from red7.terminal.cards import coloured, move_label
from red7.terminal.layout import Columns
from red7.terminal.table import position_table
from red7.wording.numbers import approximate, counted, exactly
from solver.game.variant import Objective

_WIDEST_INTERVAL = {"win": 0.4, "points": 10, "match": 0.8}
_LOST = {"win": "lowered the chance of winning", "points": "threw points away", "match": "hurt the match"}
_MARKS = {
    "threw-win": "threw the win away",
    "threw-chance": "threw the last chance away",
    "doubtful": "doubtful",
}


def review_page(review: Review) -> list[RenderableType]:
    basis = "with hindsight" if review.open else "by what its player could know (--open uses hindsight)"
    parts: list[RenderableType] = [position_table(review.position), ""]
    if not review.moves:
        return [*parts, Text("The record has no moves. Write them on the lines below the position.")]
    parts += [
        Text(f"Each move is judged {basis}, and valued for that player:"),
        Columns(
            [_row(entry, review.objective) for entry in review.moves], ["", "", "move", "before", "after", ""]
        ),
        *(Text(legend, "dim") for legend in _legends(review)),
    ]
    for entry in review.moves:
        if entry.mark:
            parts += ["", *_advice(entry, review.objective)]
    return [*parts, "", Text(_summary(review), "bold")]


def assessment_words(assessment: Assessment, objective: Objective) -> str:
    """The result, then the value or what stands in for it. A ~ marks an estimate."""
    parts = [str(assessment.result)]
    is_decided = assessment.result in ("win", "loss")
    if objective == "win" and (is_decided or assessment.value == 0):
        return parts[0]
    if assessment.value is not None:
        parts.append(exactly(assessment.value, objective))
    elif assessment.bounds is not None:
        parts.append(" to ".join(exactly(bound, objective) for bound in assessment.bounds))
    if assessment.method == "decks":
        parts += _figure("{}", assessment.estimate, assessment.interval, objective)
    if not is_decided:
        parts += _figure("{} winnable", assessment.share, assessment.interval, "win")
    return ", ".join(parts + _figure("mean {}", assessment.mean, assessment.mean_interval, objective))


def _figure(words: str, value: float | None, interval: Interval | None, scale: Objective) -> list[str]:
    """Nothing for an estimate too loose to be shown without its interval."""
    if value is None or (interval and interval[1] - interval[0] > _WIDEST_INTERVAL[scale]):
        return []
    return [words.format("~" * (interval is not None) + approximate(value, scale))]


def _row(entry: ReviewedMove, objective: Objective) -> list[Text | str]:
    start: list[Text | str] = [f"{entry.number}.", f"Seat {entry.seat}", move_label(entry.move)]
    if entry.before is None or entry.after is None:
        cause = "the record hides this hand" if entry.position.hidden[entry.seat - 1] else "too many moves"
        return [*start, "", "", Text(f"not judged: {cause}", "dim")]
    sign = "? " if entry.mark == "doubtful" else "?? "
    remark = Text(sign + _mark_words(entry, objective), "bold") if entry.mark else ""
    return [
        *start,
        assessment_words(entry.before, objective),
        assessment_words(entry.after, objective),
        remark,
    ]


def _mark_words(entry: ReviewedMove, objective: Objective) -> str:
    return _MARKS.get(entry.mark or "", _LOST[objective])


def _legends(review: Review) -> list[str]:
    judged = [entry.before for entry in review.moves if entry.before is not None]
    legends = []
    if any(solution.share is not None for solution in judged):
        legends.append(
            "Winnable is the share of the possible hands that could be beaten if they were shown, "
            "not the odds of a real game."
        )
    if not all(solution.exact for solution in judged):
        legends.append(
            "~ marks an estimate, and loose ones are left out. A larger --time or --samples tells more."
        )
    return legends


def _advice(entry: ReviewedMove, objective: Objective) -> list[Text]:
    assert entry.better is not None
    words, better = _mark_words(entry, objective), entry.better
    verdict, advice = (f"is {words}", "Looks better") if entry.mark == "doubtful" else (words, "Better")
    lines = [
        coloured(f"Move {entry.number}, {entry.move} by seat {entry.seat}, {verdict}."),
        coloured(
            f"  {advice}: {better.move} ({better.move.in_words()}): {assessment_words(better, objective)}"
        ),
    ]
    if len(entry.line) > 1:
        title = "Line, with the cards as they really lay" if entry.line_is_hindsight else "Line"
        lines.append(coloured(f"  {title}: {', '.join(map(str, entry.line))}"))
    return lines


def _summary(review: Review) -> str:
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
