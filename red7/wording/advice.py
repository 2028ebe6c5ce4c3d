"""The engine's advice, in sentences."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

from analyses.advice.model import Advice, MoveAdvice
from red7.wording.equilibrium import instruction
from red7.wording.moves import with_notation
from red7.wording.numbers import about, approximate, counted, exactly, listed, roughly
from red7.wording.reasons import why
from solver.game.move import PASS
from solver.game.named_cards import Card
from solver.game.variant import Objective

MODEL = "The figures take every seat to play for itself, as the engine does, and to see only its own cards."
EQUILIBRIUM_MODEL = "The chances are against equilibrium play, in which neither seat sees the other's hand."
_AIMS = {"win": "", "points": ", playing for points", "match": ", playing for the match"}
_UNITS = {"win": "to win the round", "points": "points", "match": "to win the match"}
_PROVED = {"win": "It is proved to win the round.", "loss": "It is proved to lose the round.", None: ""}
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
    return f"Advice for seat {advice.seat}{_AIMS[advice.objective]}: {with_notation(advice.best)}."


def stated(
    entry: MoveAdvice, objective: Objective, estimate: Callable[[float, Objective], str] = about
) -> str:
    """One of a move's figures, for a sentence: `8.8%` or `+7` where it is exact, else `about 62.0%`."""
    figure = entry.figure(objective)
    if objective not in entry.exact:
        return estimate(figure, "points" if objective == "points" else "win")
    if objective == "points" and figure == round(figure):
        return exactly(Fraction(figure), objective)
    return figure_words(figure, objective)


def marked(entry: MoveAdvice, objective: Objective) -> str:
    """The same for a table, where a ~ marks an estimate."""
    return stated(entry, objective, roughly)


def may_go_unpunished(entry: MoveAdvice) -> bool:
    """Whether it is proved to lose, but only to a seat that sees the hidden cards."""
    return entry.proved == "loss" and entry.chance > 0


def worth_sentence(entry: MoveAdvice, objective: Objective) -> str:
    is_told = entry.proved is not None and not may_go_unpunished(entry)
    shown: dict[Objective, bool] = {
        "win": not is_told,
        "points": entry.points is not None,
        "match": objective == "match",
    }
    figures = [f"{stated(entry, name)} {_UNITS[name]}" for name, is_shown in shown.items() if is_shown]
    if entry.move.passes:
        opening = "That gives up the round."
    elif may_go_unpunished(entry):
        opening = "It is proved to lose to a seat that sees the hidden cards."
    else:
        opening = _PROVED[entry.proved]
    return f"{opening} It is worth {listed(figures)}.".lstrip() if figures else opening


def best_move_sentence(advice: Advice) -> str:
    """What it is worth, and any mix that it is a part of."""
    best, endgame = advice.moves[0], advice.equilibrium
    sentence = worth_sentence(best, advice.objective)
    if endgame is None or (best.proved and not may_go_unpunished(best)):
        return sentence
    mix = f" {instruction(endgame.strategy)}, so that the other seat cannot read the hand." * (
        len(endgame.strategy) > 1
    )
    return f"{sentence.removesuffix('.')} against equilibrium play.{mix}"


def model_words(advice: Advice) -> str:
    return MODEL if advice.equilibrium is None else EQUILIBRIUM_MODEL


def why_advised(advice: Advice) -> list[str]:
    """One paragraph, or none."""
    return [f"Why {advice.best}: {reasons}"] if (reasons := why(advice.why)) else []


def advice_columns(advice: Advice) -> dict[str, Callable[[MoveAdvice], str]]:
    """Each column of a table of moves: its title, and the words for a move."""
    return {"chance" if name == "win" else name: partial(marked, objective=name) for name in _shown(advice)}


def interval_words(entry: MoveAdvice, objective: Objective) -> str:
    return " to ".join(figure_words(end, objective) for end in entry.interval or ())


def legend(advice: Advice) -> str:
    """Nothing if every figure is proved."""
    if not all(entry.exact.issuperset(_shown(advice)) for entry in advice.moves):
        return f"~ marks an estimate. {model_words(advice)}"
    is_told = all(entry.proved and not may_go_unpunished(entry) for entry in advice.moves)
    return "" if is_told else model_words(advice)


def _shown(advice: Advice) -> list[Objective]:
    if not advice.position.variant.scoring:
        return ["win"]
    shows_match = advice.objective == "match" or any(advice.position.scores)
    return ["win", "points", "match"] if shows_match else ["win", "points"]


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
    is_final = advice.effort == "deep" or all(advice.objective in entry.exact for entry in advice.moves)
    return effort + ("." if is_final else "; --effort deep narrows the estimates.")
