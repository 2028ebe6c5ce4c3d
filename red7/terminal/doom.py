"""The plain output of `doomed`."""

from rich.text import Text

from analyses.doom.report import Doom
from red7.terminal.cards import coloured, move_label, rule_label
from red7.terminal.console import Look
from red7.terminal.layout import Columns
from red7.terminal.line import line_rows
from red7.terminal.page import Section, effort, full_page, one_line
from red7.wording import doom as wording
from red7.wording.deals import rate_words


def doom_page(doom: Doom, given: frozenset[str], line: str | None, *, look: Look, quick: bool) -> str:
    if quick and line is not None:
        return one_line(doom.position, given, line, wording.summary(doom))
    sections: list[Section] = [
        [Text(wording.headline(doom), "bold"), *map(Text, wording.prospects(doom) + wording.how_bad(doom))],
        _shortfalls(doom),
        _refutations(doom),
        _way_out(doom),
        _every_seat(doom),
        _win_rates(doom),
        [Text(f"Seat {doom.seat}'s view; {effort(doom.nodes, doom.seconds)}.", "dim")],
    ]
    return full_page(doom.position, given, line, sections, look)


def _shortfalls(doom: Doom) -> Section:
    if not doom.shortfalls:
        return []
    rows: list[list[Text | str]] = [
        [
            rule_label(miss.rule),
            move_label(miss.attempt) if miss.attempt else "-",
            coloured(wording.shortfall_words(miss, doom.position)),
        ]
        for miss in doom.shortfalls
    ]
    return [Text("The best try under each rule:"), Columns(rows)]


def _refutations(doom: Doom) -> Section:
    if not doom.refutations:
        return []
    rows: list[list[Text | str]] = [
        [
            move_label(each.move),
            f"loses in {each.winner_moves}",
            coloured(wording.refutation_words(each, doom.position)),
        ]
        for each in doom.refutations
    ]
    legend = f'"in N" counts the moves that seat {doom.forced} needs at most'
    if any(move.drawn is not None for each in doom.refutations for move in (each.move, *each.line)):
        legend += "; a card in brackets is one example of a draw, and no draw helps"
    return [Text("How each move is refuted:"), Columns(rows), Text(legend, "dim")]


def _way_out(doom: Doom) -> Section:
    title = Text(f"{wording.way_out_title(doom)}:")
    if doom.witness is not None:
        return [title, Columns([[coloured(str(doom.witness))]])]
    return [title, line_rows(doom.position, doom.line)] if doom.line else []


def _every_seat(doom: Doom) -> Section:
    if not doom.seats:
        return []
    return [
        Text("Every seat:"),
        Columns([[f"Seat {fate.seat}", wording.FATES[fate.reason]] for fate in doom.seats]),
    ]


def _win_rates(doom: Doom) -> Section:
    if not doom.win_rates:
        return []
    return [
        Text("Estimated win rates, if each seat sees only its own hand:"),
        Columns([[f"Seat {each.seat}", rate_words(each)] for each in doom.win_rates]),
        Text(wording.rates_source(doom), "dim"),
    ]
