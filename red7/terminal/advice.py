"""The plain output of `advise`."""

from rich.text import Text

from analyses.advice.model import Advice
from red7.terminal.cards import coloured
from red7.terminal.console import Look
from red7.terminal.move_table import move_table
from red7.terminal.page import Section, full_page
from red7.wording import advice as wording


def advice_page(
    advice: Advice, given: frozenset[str], line: str | None, *, look: Look, all_moves: bool
) -> str:
    columns = {title: list(map(cell, advice.moves)) for title, cell in wording.advice_columns(advice).items()}
    columns["95% interval"] = [wording.interval_words(entry, advice.objective) for entry in advice.moves]
    columns["proved"] = [entry.proved or "" for entry in advice.moves]
    marks = ["*", *[""] * (len(advice.moves) - 1)]
    reads = wording.read_sentences(advice)
    sections: list[Section] = [
        opening(advice),
        [
            Text(f"Seat {advice.seat}'s moves, best first:"),
            *move_table([entry.move for entry in advice.moves], marks, columns, all_moves),
        ],
        [Text("What the moves so far suggest:"), *map(coloured, reads)] if reads else [],
        [Text(words, "dim") for words in (wording.legend(advice), wording.footer(advice)) if words],
    ]
    return full_page(advice.position, given, line, sections, look)


def opening(advice: Advice) -> Section:
    return [
        coloured(wording.headline(advice), "bold"),
        coloured(wording.best_move_sentence(advice)),
        *map(coloured, wording.why_advised(advice)),
    ]
