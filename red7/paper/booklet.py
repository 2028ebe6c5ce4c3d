"""A pack of puzzles as a booklet: how to read it, the puzzles, and the solutions at the back."""

from collections.abc import Sequence
from typing import Any

from analyses.puzzles.model import HARDEST, Puzzle, along
from analyses.puzzles.themes import THEMES
from red7.paper.typesetting import typeset
from red7.web.cards import bare, rule_svg, table_drawing
from red7.wording import puzzles as wording
from red7.wording.explanations import explanation
from red7.wording.numbers import counted
from red7.wording.paper import THEMES_NOTE, reading_guide
from solver.game.cards import COLOUR_NAMES, COLOURS
from solver.game.leading import RULE_NAMES


def booklet_pdf(puzzles: Sequence[Puzzle], title: str | None) -> bytes:
    used = {name for puzzle in puzzles for name in puzzle.themes}
    content = {
        "title": title or wording.DEFAULT_TITLE,
        "subtitle": f"{counted(len(puzzles), 'puzzle')} for the card game Red7",
        "rules": [
            {"svg": rule_svg(rule), "colour": COLOUR_NAMES[rule].capitalize(), "name": RULE_NAMES[rule]}
            for rule in COLOURS
        ],
        "guide": reading_guide([puzzle.position for puzzle in puzzles]),
        "hardest": HARDEST,
        "puzzles": [_puzzle_content(puzzle) for puzzle in puzzles],
        "themes": [(name, theme.definition) for name, theme in THEMES.items() if name in used],
        "themes_note": THEMES_NOTE,
    }
    return typeset("booklet.typ", content)


def _puzzle_content(puzzle: Puzzle) -> dict[str, Any]:
    position = puzzle.position
    table = table_drawing(position, you=position.mover)
    return {
        "task": wording.task(puzzle),
        "instructions": wording.instructions(puzzle),
        "difficulty": puzzle.difficulty,
        "grade": wording.grade(puzzle),
        "svg": bare(table, wording.task(puzzle)),
        "width": table.width,
        "line": [
            {"move": str(move), "is_yours": before.mover == position.mover}
            for before, move in along(position, puzzle.solution)
        ],
        "explanation": explanation(puzzle),
        "themes": puzzle.themes,
    }
