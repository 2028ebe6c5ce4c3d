"""The plain output of `arena`."""

from rich.console import RenderableType
from rich.text import Text

from analyses.arena.standings import Arena, Standing
from red7.terminal.layout import Columns
from red7.wording.deals import dealer_words
from red7.wording.numbers import approximate, counted, percent, span


def arena_page(arena: Arena) -> list[RenderableType]:
    dealer = arena.dealer
    heading = ["bot", "rounds won", "95% interval"] + [
        "points a round",
        "95% interval",
    ] * dealer.variant.scoring
    return [
        Text(f"{counted(arena.deals, 'deal')} of seed {dealer.seed}: {dealer_words(dealer)}", "bold"),
        Columns(list(map(_row, arena.bots)), heading),
        Text(
            f"Each deal was played from every seat. An even share is {percent(1 / dealer.players)}."
            + " Interrupted." * arena.interrupted,
            "dim",
        ),
    ]


def _row(bot: Standing) -> list[str]:
    row = [bot.name, percent(bot.share), span(bot.interval, "win") if bot.interval else ""]
    if bot.points is not None:
        row += [
            approximate(bot.points, "points"),
            span(bot.points_interval, "points") if bot.points_interval else "",
        ]
    return row
