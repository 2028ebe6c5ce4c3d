"""The plain output of `doomed`."""

from rich.text import Text

from analyses.doom.report import Doom, Reason, Refutation
from analyses.doom.shortfalls import Shortfall
from red7.terminal.cards import cards_label, coloured, move_label, rule_label
from red7.terminal.console import Look
from red7.terminal.layout import Columns
from red7.terminal.line import line_rows
from red7.terminal.page import Section, effort, full_page, one_line
from red7.wording.numbers import counted
from red7.wording.verdict import is_proved_best, value_sentences
from solver.game.cards import COLOUR_NAMES
from solver.game.rules import after
from solver.position import Position

_FATES: dict[Reason, str] = {
    "stuck": "doomed: stuck now",
    "forced": "doomed: another seat can force the win",
    "hopeless": "doomed: no line wins",
    "every-world": "doomed: lost against every possible hand",
    "wins": "not doomed: can force the win",
    "open": "not doomed: can still win",
    "unsettled": "unsettled",
}


def doom_page(doom: Doom, given: frozenset[str], line: int | None, *, look: Look, quick: bool) -> str:
    if quick and line is not None:
        return one_line(doom.position, given, line, _summary(doom))
    sections: list[Section] = [
        [Text(_headline(doom), "bold"), *map(Text, _how_bad(doom))],
        _shortfalls(doom),
        _refutations(doom),
        _way_out(doom),
        _every_seat(doom),
        [Text(f"Seat {doom.seat}'s view; {effort(doom.nodes, doom.seconds)}.", "dim")],
    ]
    return full_page(doom.position, given, line, sections, look)


def _summary(doom: Doom) -> str:
    """Every seat's fate in a few words, for screening a file."""
    fates = "; ".join(f"seat {fate.seat} {_FATES[fate.reason]}" for fate in doom.seats or [doom])
    return fates if doom.best is None else f"{fates}; seat {doom.seat} wins with {doom.best}"


def _headline(doom: Doom) -> str:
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
        return f"{seat} is not doomed: it cannot force the win, but some lines do win."
    cause = (
        "interrupted" if doom.interrupted else "the budget ran out; a larger --time or --exact may settle it"
    )
    return f"{seat}'s fate is unsettled: {cause}."


def _how_bad(doom: Doom) -> list[str]:
    solution = doom.solution
    # The verdict may have been proved where the solve, with what budget was left, proved less.
    is_behind = doom.reason == "wins" and solution is not None and solution.result != "win"
    found = [] if solution is None or is_behind or doom.doomed else value_sentences(solution)
    if doom.position.has_hidden and doom.doomed:
        found = [f"Winnable in 0 of {counted(doom.worlds or 0, 'world')} (0%)."]
    elif doom.position.has_hidden and doom.reason == "unsettled":
        found.append("No hand that lets it win was found, but sampling never proves doom.")
    elif doom.result == "unknown" and doom.reason == "open":
        found.append("Whether one strategy beats every hand was not settled.")
    if doom.best is not None and doom.reason not in ("stuck", "wins"):
        proved = solution is not None and is_proved_best(solution)
        title = "Best try" if doom.doomed else "Best move" if proved else "Best move, not proved"
        found.append(f"{title}: {doom.best.in_words()} ({doom.best}).")
    return found


def _shortfalls(doom: Doom) -> Section:
    if not doom.shortfalls:
        return []
    rows: list[list[Text | str]] = [
        [rule_label(miss.rule), move_label(miss.attempt) if miss.attempt else "-", _gap(miss, doom.position)]
        for miss in doom.shortfalls
    ]
    return [Text("The best try under each rule:"), Columns(rows)]


def _gap(miss: Shortfall, position: Position) -> Text:
    if not miss.reachable:
        if not position.hands[position.mover]:
            return Text("the hand is empty")
        return Text(f"no {COLOUR_NAMES[miss.rule]} card in hand to discard")
    if miss.attempt is None:
        return Text("no card would count")
    gap = f"{counted(miss.short_by, 'card')} short" if miss.short_by else "outranked"
    return Text.assemble(
        f"{gap}: ", cards_label(miss.cards), f" against seat {miss.leader}'s ", cards_label(miss.leader_cards)
    )


def _refutations(doom: Doom) -> Section:
    if not doom.refutations:
        return []
    rows: list[list[Text | str]] = [
        [move_label(each.move), f"loses in {each.winner_moves}", _answer(each, doom.position)]
        for each in doom.refutations
    ]
    legend = f'"in N" counts the moves that seat {doom.forced} needs at most'
    if any(move.drawn is not None for each in doom.refutations for move in (each.move, *each.line)):
        legend += "; a card in brackets is one example of a draw, and no draw helps"
    return [Text("How each move is refuted:"), Columns(rows), Text(legend, "dim")]


def _answer(refutation: Refutation, position: Position) -> Text:
    position, steps = after(position, refutation.move), []
    for move in refutation.line:
        verb = "goes on with" if position.paused else "answers"
        steps.append(f"seat {position.turn} {'passes' if move.passes else f'{verb} {move}'}")
        position = after(position, move)
    return coloured(", ".join(steps))


def _way_out(doom: Doom) -> Section:
    if doom.witness is not None:
        title = "A winnable world" if doom.witness_winnable else "A world in which it is not lost"
        return [Text(f"{title}:"), Columns([[coloured(str(doom.witness))]])]
    if not doom.line:
        return []
    title = "The forced win"
    if doom.reason == "open":
        helpers = ["the draws"] * doom.position.has_chance + ["the others"]
        title = f"A line on which {' and '.join(helpers)} let seat {doom.seat} through"
    return [Text(f"{title}:"), line_rows(doom.position, doom.line)]


def _every_seat(doom: Doom) -> Section:
    if not doom.seats:
        return []
    return [Text("Every seat:"), Columns([[f"Seat {fate.seat}", _FATES[fate.reason]] for fate in doom.seats])]
