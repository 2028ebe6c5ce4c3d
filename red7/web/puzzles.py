"""Puzzles as a page's data, and a pack as one page, to play and to print.

The script knows no rules. It gets every table that it can show, and the taps of every legal move.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from analyses.puzzles.model import Attempt, Puzzle, Step, along
from red7.web.cards import table_svg
from red7.web.entry import entry_tree
from red7.web.pages import render_page
from red7.web.tables import table_data
from red7.web.taps import taps_of
from red7.wording import puzzles as wording
from red7.wording.explanations import explanation
from red7.wording.switches import switch_sentences
from solver.game.cards import card_text
from solver.game.move import Move
from solver.game.rules import after
from solver.position import Position


def pack_page(puzzles: Sequence[Puzzle], title: str | None = None) -> str:
    return render_page(
        "puzzles.html",
        title=title or wording.DEFAULT_TITLE,
        puzzles=puzzles,
        along=along,
        wording=wording,
        explanation=explanation,
        themes=dict(theme for puzzle in puzzles for theme in wording.themes(puzzle)),
        picture=lambda position: Markup(table_svg(position, you=position.mover)),
        has_draws=any(puzzle.position.variant.scoring for puzzle in puzzles),
        has_icons=any(puzzle.position.variant.icons for puzzle in puzzles),
        data=[puzzle_data(puzzle) for puzzle in puzzles],
    )


def puzzle_data(puzzle: Puzzle) -> dict[str, Any]:
    return {
        "task": wording.task(puzzle),
        "instructions": " ".join([wording.instructions(puzzle), *switch_sentences(puzzle.position.variant)]),
        "difficulty": puzzle.difficulty,
        "mode": puzzle.position.variant.mode,
        "position": str(puzzle.position),
        "seat": puzzle.position.mover,
        "themes": wording.themes(puzzle),
        "explanation": explanation(puzzle),
        "steps": [_step_data(step) for step in puzzle.steps],
    }


def _step_data(step: Step) -> dict[str, Any]:
    """The accepted attempts come first."""
    attempts = (*step.accepted, *step.refuted)
    first_taps = taps_of(step.answer.move)
    return {
        "entry": entry_tree(step.position, [attempt.move.naming(None) for attempt in attempts], is_own=True),
        "accepted": len(step.accepted),
        "attempts": [_attempt_data(step, attempt) for attempt in attempts],
        "hint": card_text(first_taps[0].card) if first_taps else None,
    }


def _attempt_data(step: Step, attempt: Attempt) -> dict[str, Any]:
    frames = [
        {
            "seat": before.mover,
            "move": str(move),
            "words": move.in_words(),
            "table": table_data(_shown_after(before, move, step.position.mover)),
        }
        for before, move in along(step.position, attempt.line)
    ]
    return {
        "move": str(attempt.move.naming(None)),
        "frames": frames,
        "outcome": wording.outcome(step, attempt),
    }


def _shown_after(position: Position, move: Move, solver: int) -> Position:
    """A pass that settles the puzzle leaves the cards in view, so that the reader can see why."""
    end = after(position, move)
    if move.passes and (end.is_over or position.mover == solver):
        return replace(end, hands=position.hands, hidden=position.hidden, palettes=position.palettes)
    return end
