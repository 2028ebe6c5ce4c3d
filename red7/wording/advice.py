"""The engine's advice, in sentences."""

from collections.abc import Callable, Sequence

from analyses.advice.model import Advice, MoveAdvice
from red7.wording.moves import with_notation
from red7.wording.numbers import approximate, counted, percent
from solver.game.move import PASS
from solver.game.named_cards import Card
from solver.game.variant import Objective

MODEL = "Estimates take every seat to play for itself, as the engine does, and to see only its own cards."
_AIMS = {"win": "", "points": ", playing for points", "match": ", playing for the match"}
_CARDS_NAMED = 5  # at each end of a read
_TELLING_RATIO = 1.3  # to an even share


def figure_words(figure: float, objective: Objective) -> str:
    """A figure of the engine's. Unlike the match value of `solve`, its match figure is a chance."""
    return approximate(figure, "points" if objective == "points" else "win")


def change_words(change: float, objective: Objective) -> str:
    return f"{change:+.2f}" if objective == "points" else f"{change:+.1%}"


def headline(advice: Advice) -> str:
    if len(advice.moves) == 1 and advice.best == PASS:
        return f"Seat {advice.seat} is stuck, and must pass."
    move = "pass" if advice.best == PASS else with_notation(advice.best)
    return f"Advice for seat {advice.seat}{_AIMS[advice.objective]}: {move}."


def worth_sentence(entry: MoveAdvice, objective: Objective) -> str:
    proved = {"win": "It is proved to win the round.", "loss": "It is proved to lose the round.", None: ""}
    figures = [] if entry.proved else [f"{percent(entry.chance)} to win the round"]
    if entry.points is not None:
        figures.append(f"{approximate(entry.points, 'points')} points")
    if entry.match is not None and objective == "match":
        figures.append(f"{percent(entry.match)} to win the match")
    opening = "That gives up the round." if entry.move.passes else proved[entry.proved]
    return f"{opening} Estimate: {', '.join(figures)}.".lstrip() if figures else opening


def advice_columns(advice: Advice) -> dict[str, Callable[[MoveAdvice], str]]:
    """Each column of a table of moves: its title, and the words for a move, which may be empty."""
    objective = advice.objective
    shows_match = objective == "match" or any(advice.position.scores)
    return {
        "chance": lambda entry: percent(entry.chance),
        "points": lambda entry: "" if entry.points is None else approximate(entry.points, "points"),
        "match": lambda entry: percent(entry.match) if entry.match is not None and shows_match else "",
        "95% interval": lambda entry: " to ".join(
            figure_words(end, objective) for end in entry.interval or ()
        ),
    }


def read_sentences(advice: Advice) -> list[str]:
    """For each seat, the cards that its moves have made clearly more or less likely."""
    found = []
    for seat, chances in (advice.reads or {}).items():
        if hidden := advice.position.hidden[seat - 1]:
            even, ranked = hidden / len(chances), sorted(chances.items(), key=lambda pair: -pair[1])
            likely = [pair for pair in ranked[:_CARDS_NAMED] if pair[1] > even * _TELLING_RATIO]
            unlikely = [pair for pair in ranked[::-1][:_CARDS_NAMED] if pair[1] < even / _TELLING_RATIO]
            hints = [_card_chances("Likelier", likely), _card_chances("Less likely", unlikely)]
            opening = (
                f"Seat {seat} holds {counted(hidden, 'card')} of the {len(chances)} unseen, {even:.0%} each."
            )
            found.append(
                " ".join([opening, *filter(None, hints)]) if any(hints) else f"{opening} None stands out."
            )
    return found


def _card_chances(title: str, chances: Sequence[tuple[Card, float]]) -> str:
    return f"{title}: {', '.join(f'{card} {chance:.0%}' for card, chance in chances)}." if chances else ""


def footer(advice: Advice) -> str:
    rollouts = sum(entry.rollouts for entry in advice.moves)
    effort = f"Effort {advice.effort}" + (f", {counted(rollouts, 'rollout')}" if rollouts else "")
    if advice.interrupted:
        return f"{effort}, interrupted."
    return effort + ("." if advice.effort == "deep" else "; --effort deep rolls the moves out.")
