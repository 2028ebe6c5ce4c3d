"""The plain output of `arena`."""

from collections.abc import Callable

from rich.console import RenderableType
from rich.text import Text

from analyses.arena.standings import Arena, Difference, Standing
from red7.terminal.layout import Columns
from red7.wording.arena import bot_names, method_words, verdict_words
from red7.wording.deals import dealer_words
from red7.wording.numbers import approximate, counted, percent, span


def arena_page(arena: Arena) -> list[RenderableType]:
    dealer, names = arena.dealer, bot_names(arena)
    page: list[RenderableType] = [
        Text(f"{counted(arena.deals, 'deal')} of seed {dealer.seed}: {dealer_words(dealer)}", "bold")
    ]
    if arena.deals:
        heading = ["matches won" if arena.match else "rounds won", "95% interval"]
        heading += ["points a round", "95% interval"] * (arena.bots[0].points is not None)
        shares = [[name, *_cells(bot, percent)] for name, bot in zip(names, arena.bots, strict=True)]
        differences = [
            [" - ".join(names[bot] for bot in pair.bots), *_cells(pair, "{:+.1%}".format)]
            for pair in arena.differences
        ]
        page += [Columns(shares, ["bot", *heading]), Columns(differences, ["paired difference", *heading])]
        page += map(Text, verdict_words(arena))
    return [*page, Text(method_words(arena), "dim")]


def _cells(figures: Standing | Difference, style: Callable[[float], str]) -> list[str]:
    cells = [style(figures.share), " to ".join(map(style, figures.interval or ()))]
    if figures.points is not None:
        cells += [
            approximate(figures.points, "points"),
            span(figures.points_interval, "points") if figures.points_interval else "",
        ]
    return cells
