"""Whether a seat is doomed, and why, in sentences."""

from analyses.doom.report import Doom, Reason, Refutation
from analyses.doom.shortfalls import Shortfall
from red7.wording.cards import card_list
from red7.wording.moves import with_notation
from red7.wording.numbers import counted, percent
from red7.wording.verdict import is_proved_best, value_sentences
from solver.game.cards import COLOUR_NAMES
from solver.game.move import PASS
from solver.game.rules import after
from solver.position import Position

FATES: dict[Reason, str] = {
    "stuck": "doomed: stuck now",
    "forced": "doomed: another seat can force the win",
    "hopeless": "doomed: no line wins",
    "every-world": "doomed: lost against every possible hand",
    "wins": "not doomed: can force the win",
    "open": "not doomed: can still win",
    "unsettled": "unsettled",
}


def summary(doom: Doom) -> str:
    """Every seat's fate in a few words, for screening a file."""
    fates = "; ".join(f"seat {fate.seat} {FATES[fate.reason]}" for fate in doom.seats or [doom])
    return fates if doom.best is None else f"{fates}; seat {doom.seat} wins with {doom.best}"


def headline(doom: Doom) -> str:
    seat = f"Seat {doom.seat}"
    within = f" within {counted(doom.winner_moves, 'move')}" if doom.winner_moves else ""
    if doom.reason == "stuck":
        return f"{seat} is doomed: stuck now, with no move that takes the lead."
    if doom.reason == "forced":
        return f"{seat} is doomed: seat {doom.forced} wins by force{within}."
    if doom.reason == "hopeless":
        return f"{seat} is doomed: no line wins unless another seat passes while able to move."
    if doom.reason == "every-world":
        return f"{seat} is doomed: lost against every possible hand."
    if doom.reason == "wins":
        how = "against every possible hand" if doom.position.has_hidden else "by force"
        move = "" if doom.best is None else f": {doom.best.in_words()}"
        return f"{seat} is not doomed, and wins {how}{within}{move}."
    if doom.reason == "open":
        if doom.position.has_hidden:
            return f"{seat} is not doomed: it can win against at least one possible hand."
        if doom.result == "unknown":
            return f"{seat} is not doomed: no other seat can force the win, and some lines do win."
        return f"{seat} is not doomed: it cannot force the win, but some lines do win."
    cause = (
        "interrupted" if doom.interrupted else "the budget ran out; a larger --time or --exact may settle it"
    )
    return f"{seat}'s fate is unsettled: {cause}."


def prospects(doom: Doom) -> list[str]:
    """The engine's figures. A proved value is left to `how_bad`."""
    found = []
    has_value = doom.solution is not None and doom.solution.value is not None
    title = "Chance of winning" if doom.is_chance_exact else "Estimated chance of winning"
    if doom.chance and doom.doomed:
        found.append(f"{title} all the same, since the hands are hidden: {percent(doom.chance)}.")
    elif doom.chance and doom.reason != "wins" and not (doom.is_chance_exact and has_value):
        even = percent(1 / len(doom.position.seats_in))
        found.append(f"{title}: {percent(doom.chance)}, where an even share is {even}.")
    if doom.percentile is not None:
        found.append(
            f"The hand is better than an estimated {doom.percentile:.0f}% of the hands possible here."
        )
    return found


def rates_source(doom: Doom) -> str:
    rounds, even = counted(doom.win_rates[0].rounds, "round"), percent(1 / len(doom.win_rates))
    return f"From {rounds} with the engine in every seat, making small random slips. An even share is {even}."


def how_bad(doom: Doom) -> list[str]:
    solution = doom.solution
    # The verdict may have been proved where the solve, with what budget was left, proved less.
    is_behind = doom.reason == "wins" and solution is not None and solution.result != "win"
    found = (
        [] if solution is None or is_behind or doom.doomed else value_sentences(solution, doom.chance is None)
    )
    if doom.position.has_hidden and doom.doomed:
        found = [f"Winnable in 0 of {counted(doom.worlds or 0, 'world')} (0%)."]
    elif doom.position.has_hidden and doom.reason == "unsettled" and doom.chance is None:
        found.append("No hand that lets it win was found, but sampling never proves doom.")
    elif doom.result == "unknown" and doom.reason == "open":
        found.append("Whether it can even force the win was not settled.")
    if doom.advice is not None and doom.advice.seat == doom.seat and doom.reason != "wins" and doom.chance:
        found.append(f"The engine's move, to win the round: {with_notation(doom.advice.best)}.")
    elif doom.best is not None and doom.reason not in ("stuck", "wins"):
        proved = solution is not None and is_proved_best(solution)
        title = "Best try" if doom.doomed else "Best move" if proved else "Best move, not proved"
        found.append(f"{title}: {with_notation(doom.best)}.")
    return found


def shortfall_words(miss: Shortfall, position: Position) -> str:
    if not miss.reachable:
        if not position.hands[position.mover]:
            return "the hand is empty"
        return f"no {COLOUR_NAMES[miss.rule]} card in hand to discard"
    if miss.attempt is None:
        return "no card would count"
    gap = f"{counted(miss.short_by, 'card')} short" if miss.short_by else "outranked"
    return f"{gap}: {card_list(miss.cards)} against seat {miss.leader}'s {card_list(miss.leader_cards)}"


def refutation_words(refutation: Refutation, position: Position) -> str:
    position, steps = after(position, refutation.move), []
    for move in refutation.line:
        verb = "goes on with" if position.paused else "answers"
        steps.append(f"seat {position.turn} {'passes' if move == PASS else f'{verb} {move}'}")
        position = after(position, move)
    return ", ".join(steps)


def way_out_title(doom: Doom) -> str:
    """What the witness is, or else the line."""
    if doom.witness is not None:
        return "A winnable world" if doom.witness_winnable else "A world in which it is not lost"
    if doom.reason != "open":
        return "The forced win"
    helpers = ["the draws"] * doom.position.has_chance + ["the others"]
    return f"A line on which {' and '.join(helpers)} let seat {doom.seat} through"
