"""Why an opponent goes out at the end of a puzzle."""

from contextlib import suppress

from analyses.doom.shortfalls import Shortfall, shortfalls
from red7.wording.cards import card_list
from red7.wording.numbers import counted
from red7.wording.reasons import stuck_sentence
from red7.wording.standings import differ_in_colour_only, whose
from solver.game.cards import COLOUR_NAMES
from solver.game.rules import is_stuck
from solver.position import Position
from solver.search.budget import Budget, OutOfBudget
from solver.search.prover import Prover

_NO_SEARCH = Budget(seconds=None, memory_mb=1)  # the prover only bounds a list of moves


def going_out(position: Position, solver: int, for_points: bool) -> list[str]:
    """For a position in which the mover passes."""
    seat = f"Seat {position.turn}"
    if not is_stuck(position):
        if position.mover == solver:
            return ["You pass."]
        limits_score = for_points and solver in position.seats_in
        return [f"{seat} passes {'early, to keep your score down' if limits_score else 'by choice'}."]
    if not position.hand_size(position.mover):
        return [f"{stuck_sentence(position)}."]
    if hidden := position.hidden[position.mover]:
        cards = counted(position.unseen.bit_count(), "unseen card")
        return [
            f"{stuck_sentence(position)}: with any {hidden} of the {cards}, it can neither overtake "
            f"under {COLOUR_NAMES[position.rule]} nor change to a rule under which it leads."
        ]
    sentences = [f"{stuck_sentence(position)}."]
    with suppress(OutOfBudget):  # too many tries to compare
        misses = [miss for miss in shortfalls(Prover(_NO_SEARCH), position) if miss.reachable]
        misses.sort(key=lambda miss: miss.rule != position.rule)
        sentences += [_miss_sentence(miss, solver) for miss in misses]
    return sentences


def _miss_sentence(miss: Shortfall, solver: int) -> str:
    under = f"Under {COLOUR_NAMES[miss.rule]}"
    if miss.attempt is None or miss.leader is None:
        return f"{under}, none of its cards would count."
    if miss.short_by:
        verdict = f"is {counted(miss.short_by, 'card')} short of"
    else:
        verdict = "loses on colour to" if differ_in_colour_only(miss.cards, miss.leader_cards) else "is below"
    lead = f"{whose(miss.leader - 1, solver)} {card_list(miss.leader_cards)}"
    return f"{under}, its best, {card_list(miss.cards)}, {verdict} {lead}."
