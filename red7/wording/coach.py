"""A player's record over many rounds, in sentences."""

from collections.abc import Mapping

from analyses.coach.accounts import Slip
from analyses.coach.coach import MOST_AT_NORMAL
from analyses.coach.habits import Habit
from analyses.coach.report import Coaching, Fault, Stretch
from red7.wording.moves import as_subject, to_do
from red7.wording.numbers import counted
from red7.wording.reasons import why
from solver.errors import quote_path
from solver.search.estimator import TYPICAL_POINTS

TOTAL_HEADING = ["", "rounds", "won", "decisions", "loss each", "95% interval", "errors cost", "luck"]
NO_MOVES = "no round has a move to judge: write the moves on the lines below the position"
COSTS_TITLE = "Skill and luck, in rounds"
TREND_AXIS = "Loss of a decision, with its 95% interval, up to each round"
_ROUNDS_FOR_HABITS = 30  # with fewer, even a strong habit seldom shows

# What each habit's slips have in common.
_HABITS = {
    "folding-too-soon": "You go out while playing on is worth more.",
    "folding-too-late": "You play on when passing at once would give away less.",
    "drawing-needlessly": "You take a draw where the better move leaves it.",
    "declining-draws": "You leave a draw that you have earned.",
    "discarding-too-early": "You discard when a play alone is better. The card may be needed later.",
    "discarding-too-late": "You keep the rule when it is time to change it.",
    "spending-two-cards": "You play a card as well, where the discard alone is better.",
    "neglecting-the-palette": "You only discard, where it pays to play a card as well.",
    "spending-high-cards": "You spend a high card where a lower one does better.",
    "hoarding-high-cards": "You hold a high card back when it is time to use it.",
    "chasing-many-rules": "You choose the move that leads under more rules, where another is stronger.",
    "leading-under-few-rules": "Your move leads under fewer rules than the better one.",
}
_TRENDS = {
    "improving": "You are improving: the later rounds lost clearly less than the earlier ones.",
    "worsening": "The later rounds lost clearly more than the earlier ones.",
    "unclear": "The earlier and the later rounds do not clearly differ.",
}


def headline(found: Coaching) -> str:
    rounds = counted(found.rounds, "round")
    if found.loss is None:
        return f"No turn had a real choice in {rounds}."
    return f"Over {counted(found.decisions, 'decision')} in {rounds}, the average loss was {found.loss:.1%}."


def summary(found: Coaching) -> list[str]:
    """How sure the loss is, then luck apart from skill."""
    lines = []
    if found.interval and found.rounds > 1:
        lines.append(f"The 95% interval is {span(found.interval)}. Clear errors: {found.costly:,}.")
    result = f"You won {found.wins:,} of {found.finished:,}, where an even share is {found.even_wins:,.1f}. "
    luck = f"{'gave' if found.luck >= 0 else 'took'} {abs(found.luck):,.1f}"
    account = f"Your errors cost {found.lost:,.1f} rounds, and luck {luck}: the cards and the others' play."
    return [*lines, result * bool(found.finished) + account]


def span(interval: tuple[float, float] | None) -> str:
    return "" if interval is None else f"{interval[0]:.1%} to {interval[1]:.1%}"


def trend_sentence(found: Coaching) -> str:
    return _TRENDS[found.trend]


def stretch_row(stretch: Stretch) -> list[str]:
    loss = "" if stretch.loss is None else f"{stretch.loss:.1%}"
    return [f"{stretch.first:,}-{stretch.last:,}", loss, span(stretch.interval)]


def habit_title(habit: Habit) -> str:
    return habit.name.replace("-", " ").capitalize()


def habit_cost(habit: Habit) -> str:
    return f"{counted(habit.count, 'time')}, for {habit.cost:,.1f} rounds"


def habit_meaning(habit: Habit) -> str:
    return _HABITS[habit.name]


def cost_rows(found: Coaching) -> list[tuple[str, float]]:
    """What each cause added to the player's result, in rounds."""
    rest = found.lost - sum(habit.cost for habit in found.habits)
    habits = [(habit_title(habit), -habit.cost) for habit in found.habits]
    return [*habits, ("Other errors" if habits else "Errors", -rest), ("Luck", found.luck)]


def no_habit(found: Coaching) -> str:
    hint = f" Most take {_ROUNDS_FOR_HABITS} rounds or more to show." * (found.rounds < _ROUNDS_FOR_HABITS)
    return f"No habit has enough evidence.{hint}"


def errors_title(found: Coaching) -> str:
    return "Other costly errors" if found.habits else "The costliest errors"


def other_errors(found: Coaching) -> list[Slip]:
    """The costliest that no habit shows."""
    return [slip for slip in found.worst if not any(slip in habit.examples for habit in found.habits)]


def slip_place(slip: Slip) -> str:
    line = f", line {slip.line}" * (slip.line is not None)
    return f"{quote_path(slip.place.file)}{line}: round {slip.place.round:,}, move {slip.number}"


def slip_sentences(slip: Slip) -> list[str]:
    verdict = f"{as_subject(slip.played)} lost about {slip.lost:.0%}. It was better to {to_do(slip.best)}."
    return [verdict, *filter(None, [why(slip.why)])]


def units(has_scores: bool) -> str:
    scored = (
        f" Where points count, 100% is one round: {2 * TYPICAL_POINTS} points between a win and a loss, "
        "or what the round means to the match."
    )
    return (
        "A loss is the chance of winning that a move gave away, by the engine's estimate."
        + scored * has_scores
    )


def footer(found: Coaching) -> list[str]:
    effort = f"Effort {found.effort}, as in review."
    if found.effort == "instant" and found.rounds > MOST_AT_NORMAL:
        effort = "Effort instant, one look at each move; --effort normal is slower and more exact."
    skipped = f" {counted(found.skipped, 'bad record')} left out." * bool(found.skipped)
    return [units(found.has_scores), effort + skipped + " Interrupted." * found.interrupted]


def fault_sentence(fault: Fault) -> str:
    name = quote_path(fault.file)
    if name in fault.error:
        return fault.error
    return f"{name}{f', line {fault.line}' * (fault.line is not None)}: {fault.error}"


def total_rows(totals: Mapping[int | None, Coaching]) -> list[list[str]]:
    """Under `TOTAL_HEADING`."""
    return [
        [
            "Player" if seat is None else f"Seat {seat}",
            *(f"{count:,}" for count in (found.rounds, found.wins, found.decisions)),
            "" if found.loss is None else f"{found.loss:.1%}",
            span(found.interval),
            f"{found.lost:.2f}",
            f"{found.luck:+.2f}",
        ]
        for seat, found in totals.items()
    ]


def total_legend(totals: Mapping[int | None, Coaching]) -> str:
    player = " Player is the seat that each record names as its own." * (None in totals)
    has_scores = any(found.has_scores for found in totals.values())
    return f"{units(has_scores)} Errors and luck are counted in rounds.{player}"
