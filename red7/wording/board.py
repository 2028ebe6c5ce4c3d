"""The sentences that only the board says."""

from analyses.advice.model import MoveAdvice
from analyses.doom.report import Doom
from red7.wording import doom as doom_wording
from red7.wording.cards import card_list
from red7.wording.numbers import approximate, counted, percent, span
from solver.game.cards import COLOUR_NAMES
from solver.game.leading import matching
from solver.game.variant import Objective
from solver.position import Position

NO_VIEW = "Every hand has a hidden card, so there is no seat's view to take. Show one hand."
YOU_ARE_OUT = "You are out. Follow the round to its end to keep the score."
GRAPH = (
    "The engine's estimate of each seat's chance of the round, from that seat's own view, so the lines "
    "need not add up. A dashed line is a guess, for a hand that the record hides."
)


def round_outcome(end: Position, you: int | None) -> str:
    winner = "You win" if end.winner == you else f"Seat {end.winner} wins"
    cards = card_list(matching(end.palettes[end.seats_in[0]], end.rule))
    points = f", for {counted(end.winning_points, 'point')} ({cards})" * end.variant.scoring
    return f"{winner} the round{points}."


def waiting(seat: int, chance: float) -> str:
    return f"Seat {seat} is waiting, with an estimated {percent(chance)} to win the round."


def other_figures(entry: MoveAdvice, objective: Objective) -> str:
    """What is estimated of a move besides its chance of the round."""
    figures = [] if entry.points is None else [f"about {approximate(entry.points, 'points')} points"]
    if entry.match is not None and objective == "match":
        figures.append(f"~{percent(entry.match)} match")
    if entry.interval and not (entry.proved and objective == "win"):
        figures.append(f"95%: {span(entry.interval, 'points' if objective == 'points' else 'win')}")
    return " · ".join(figures)


def depth(proofs: float, rollouts: int, is_proved: bool) -> str:
    if is_proved:
        return "Every move's result is proved."
    if not proofs:
        return "A first look. ~ marks an estimate."
    work = f"{counted(rollouts, 'rollout')} and " * bool(rollouts)
    return f"After {work}up to {proofs:g} s of proof. ~ marks an estimate."


def why_doomed(doom: Doom) -> list[str]:
    """The best try under each rule, or how each move is refuted."""
    position = doom.position
    return [
        f"{COLOUR_NAMES[miss.rule].capitalize()}: {doom_wording.shortfall_words(miss, position)}."
        for miss in doom.shortfalls
    ] + [
        f"{each.move} loses in {each.winner_moves}"
        + (f": {doom_wording.refutation_words(each, position)}." if each.line else ".")
        for each in doom.refutations
    ]


def others_doomed(doom: Doom) -> list[str]:
    others = [fate for fate in doom.seats if fate.doomed and fate.seat != doom.seat]
    return [f"Seat {fate.seat} is {doom_wording.FATES[fate.reason]}." for fate in others]


def read_title(seat: int, hidden: int, unseen: int) -> str:
    return f"Seat {seat} hides {counted(hidden, 'card')}. By chance alone, each is {hidden / unseen:.0%}."
