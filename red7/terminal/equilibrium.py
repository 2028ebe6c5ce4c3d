"""The plain output of `equilibrium`."""

from rich.console import RenderableType
from rich.text import Text

from analyses.equilibrium.model import Equilibrium
from red7.terminal.cards import cards_label, coloured
from red7.terminal.console import Look
from red7.terminal.layout import Columns
from red7.terminal.move_table import move_table
from red7.terminal.page import Section, effort, full_page
from red7.wording import equilibrium as wording
from red7.wording.numbers import percent

MOST_REPLIES_SHOWN = 8


def equilibrium_page(
    found: Equilibrium, given: frozenset[str], line: str | None, *, look: Look, all_moves: bool
) -> str:
    sentences = [*wording.hand_sentences(found), *wording.range_sentences(found)]
    against = found.against
    sections: list[Section] = [
        [coloured(wording.headline(found), "bold"), *map(coloured, sentences)],
        [Text(wording.gain_sentence(gain, against.bot)) for gain in against.gains] if against else [],
        _moves(found, all_moves),
        _replies(found, all_moves),
        _range(found),
        [
            Text(wording.MODEL, "dim"),
            Text(f"{wording.footer(found)}, {effort(found.nodes, found.seconds)}", "dim"),
        ],
    ]
    return full_page(found.position, given, line, sections, look)


def _moves(found: Equilibrium, all_moves: bool) -> Section:
    if found.moves is None:
        return []
    columns = {
        "how often": [wording.odds_words(play.probability) for play in found.moves],
        "chance": [wording.chance_words(play.chance) for play in found.moves],
    }
    marks = ["*" * bool(play.probability) for play in found.moves]
    table = move_table([play.move for play in found.moves], marks, columns, all_moves)
    return [Text(f"Seat {found.seat}'s moves:"), *table]


def _replies(found: Equilibrium, all_moves: bool) -> Section:
    title = wording.replies_title(found)
    parts: list[RenderableType] = [coloured(title)] if title else []
    shown = found.replies if all_moves else found.replies[:MOST_REPLIES_SHOWN]
    if shown:
        rows = [list(map(coloured, wording.reply_cells(reply, all_moves))) for reply in shown]
        parts.append(Columns(rows, ["reply", "how often", "holding"]))
    if rest := found.replies[len(shown) :]:
        share = percent(sum(reply.probability for reply in rest))
        parts.append(Text(f"  and {len(rest):,} more, {share} together, which --all lists"))
    return parts


def _range(found: Equilibrium) -> Section:
    if found.range is None:
        return []
    rows = [
        (cards_label(hand.hand), wording.chance_words(hand.chance), coloured(wording.strategy_words(hand)))
        for hand in found.range
    ]
    return [Text(f"Seat {found.seat}'s range:"), Columns(rows, ["hand", "chance", "strategy"])]
