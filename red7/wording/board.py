"""The sentences that only the board says."""

from analyses.advice.model import Advice, MoveAdvice
from analyses.doom.report import Doom
from analyses.solve.solution import MoveValue, Solution
from red7.wording import doom as doom_wording
from red7.wording.advice import stated
from red7.wording.cards import card_list
from red7.wording.games import wins
from red7.wording.moves import caption, worth_words
from red7.wording.numbers import about, counted, percent, span
from red7.wording.verdict import verdict
from solver.game.cards import COLOUR_NAMES
from solver.game.leading import matching
from solver.game.variant import Objective
from solver.position import Position

NO_VIEW = "Every hand has a hidden card, so there is no seat's view to take. Show one hand."
YOU_ARE_OUT = "You are out. Follow the round to its end to keep the score."
FIRST_LOOK = "A first look."
_LONGEST_HEADLINE = 72  # characters: two lines on a phone
_AIMS = {"win": "", "points": ", for points", "match": ", for the match"}


def graph_note(has_guess: bool) -> str:
    note = "Each seat's chance of the round, from that seat's own view, so the lines need not add up."
    return note + " A dashed line is a guess, for a hand that the record hides." * has_guess


def round_outcome(end: Position, you: int | None) -> str:
    cards = card_list(matching(end.palettes[end.seats_in[0]], end.rule))
    points = f", for {counted(end.winning_points, 'point')} ({cards})" * end.variant.scoring
    return f"{wins(end.winner, you)} the round{points}."


def mover_verdict(advice: Advice, fate: Doom, solved: Solution | None, you: int | None) -> tuple[str, str]:
    """The headline, and the line below it."""
    worth = figures(advice.moves[0], advice.objective)
    if fate.reason == "stuck":
        return _doomed(fate, you), ""
    if fate.doomed:
        best = solved.best[0] if solved and solved.best else advice.best
        return _doomed(fate, you), f"Best try: {best}. {worth}"
    headline = verdict(solved) if solved and you is None else advice_headline(advice, you)
    return headline, f"{_fate(fate)} {worth}"


def waiting_verdict(fate: Doom, you: int | None) -> tuple[str, str]:
    is_open = fate.chance is not None and 0 < fate.chance < 1
    chance = chance_sentence(fate.chance or 0, fate.is_chance_exact) * is_open
    if fate.doomed:
        return _doomed(fate, you), chance and f"The others may not find the win. {chance}"
    return waiting(fate.seat, you), f"{_fate(fate)} {chance}"


def _doomed(fate: Doom, you: int | None) -> str:
    return doom_wording.headline(fate).replace(f"Seat {you} is", "You are")


def _fate(fate: Doom) -> str:
    """Of a seat that is not proved to be doomed."""
    if fate.doomed is None:
        return "Doom is not settled."
    if fate.result == "win":
        return "Not doomed: the win can be forced."
    return "Not doomed, and proved open." if fate.result == "open" else "Not doomed."


def advice_headline(advice: Advice, you: int | None) -> str:
    opening = f"Advice{f' for seat {advice.seat}' * (advice.seat != you)}{_AIMS[advice.objective]}"
    in_words = f"{opening}: {caption(advice.best)}."
    return in_words if len(in_words) <= _LONGEST_HEADLINE else f"{opening}: {advice.best}."


def waiting(seat: int, you: int | None) -> str:
    return "You are waiting." if seat == you else f"Seat {seat} is waiting."


def chance_words(chance: float, is_exact: bool) -> str:
    return percent(chance) if is_exact else about(chance, "win")


def chance_sentence(chance: float, is_exact: bool) -> str:
    return f"{chance_words(chance, is_exact)} to win the round.".capitalize()


def figures(entry: MoveAdvice, objective: Objective) -> str:
    """A move's figures as a sentence, without a chance that its proof implies."""
    chance = [f"{stated(entry, 'win')} to win the round"] * (not _is_certain(entry))
    found = ", ".join(chance + _scoring_figures(entry, objective))
    return found and f"{found.capitalize()}."


def _is_certain(entry: MoveAdvice) -> bool:
    return entry.proved is not None and entry.chance in (0, 1)


def _scoring_figures(entry: MoveAdvice, objective: Objective) -> list[str]:
    found = [] if entry.points is None else [f"{stated(entry, 'points')} points"]
    return found + ([f"{stated(entry, 'match')} for the match"] if objective == "match" else [])


def move_worth(entry: MoveAdvice, proved: MoveValue | None) -> str:
    """What is proved, then the chance unless that implies it: a rival who sees no hand may miss a win."""
    if entry.proved and _is_certain(entry):
        turns = proved.turns if proved else None
        return worth_words(entry.proved, None, turns, "win") if turns else entry.proved
    result = entry.proved or ("open" if proved and proved.result == "open" else None)
    return ", ".join(filter(None, [result, stated(entry, "win")]))


def other_figures(entry: MoveAdvice, objective: Objective) -> str:
    """Besides the move's chance of the round."""
    found = _scoring_figures(entry, objective)
    if entry.interval and objective not in entry.exact:
        found.append(f"95% interval {span(entry.interval, 'points' if objective == 'points' else 'win')}")
    return " · ".join(found)


def best_line(solved: Solution | None, objective: Objective) -> list[str]:
    if solved is None or not solved.line:
        return []
    aim = _AIMS[objective] if solved.objective == objective else ", for this round alone"
    allies = ", if the others combine" * (len(solved.position.seats_in) > 2)
    return [f"Best line{aim}{allies}: {' '.join(map(str, solved.line))}"]


def depth(proofs: float, advice: Advice, is_exact: bool) -> str:
    if is_exact:
        return "Every move's worth is proved."
    rollouts = sum(entry.rollouts for entry in advice.moves)
    work = f"{counted(rollouts, 'rollout')} and " * bool(rollouts)
    return f"After {work}up to {proofs:g} s of proof."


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
