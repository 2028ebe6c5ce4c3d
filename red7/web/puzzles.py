"""A pack as one page, to play and to print.

The page's script knows no rules. It gets every table that it can show, and for each turn a tree of
the clicks that make up the legal moves.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from markupsafe import Markup

from analyses.puzzles.model import DECK_SHOWN, Attempt, Puzzle, Step, along
from analyses.puzzles.themes import THEMES
from red7.web.cards import seat_states, table_svg
from red7.web.pages import render_page
from red7.wording import puzzles as wording
from solver.game.cards import (
    CARD_TEXTS,
    COLOUR_LETTERS,
    COLOUR_NAMES,
    COLOURS,
    Card,
    card_text,
    card_words,
    number_of,
    set_text,
)
from solver.game.leading import RULE_NAMES, matching
from solver.game.move import Move
from solver.game.rules import after
from solver.position import Position


class _Click(NamedTuple):
    card: Card
    label: str
    so_far: Move


def pack_page(puzzles: Sequence[Puzzle]) -> str:
    rules = {COLOUR_LETTERS[c]: f"{COLOUR_NAMES[c].capitalize()}: {RULE_NAMES[c]}" for c in COLOURS}
    return render_page(
        "puzzles.html",
        puzzles=puzzles,
        wording=wording,
        picture=lambda position: Markup(table_svg(position)),
        rules=rules,
        has_draws=any(puzzle.position.variant.scoring for puzzle in puzzles),
        has_icons=any(puzzle.position.variant.icons for puzzle in puzzles),
        data={
            "rules": rules,
            "words": {text: card_words(card) for card, text in CARD_TEXTS.items()},
            "puzzles": [_puzzle_data(puzzle) for puzzle in puzzles],
        },
    )


def _puzzle_data(puzzle: Puzzle) -> dict[str, Any]:
    return {
        "task": wording.task(puzzle),
        "instructions": wording.instructions(puzzle),
        "difficulty": puzzle.difficulty,
        "mode": puzzle.position.variant.mode,
        "position": str(puzzle.position),
        "seat": puzzle.position.mover,
        "themes": [[name, THEMES[name].definition if name in THEMES else ""] for name in puzzle.themes],
        "steps": [_step_data(step) for step in puzzle.steps],
    }


def _step_data(step: Step) -> dict[str, Any]:
    """The accepted attempts come first, and the clicks end in an attempt's index."""
    attempts = (*step.accepted, *step.refuted)
    root = _node(step.position)
    for index, attempt in enumerate(attempts):
        move, node = attempt.move.naming(None), root
        for click in _clicks(move):
            choices = node["cards"].setdefault(card_text(click.card), {})
            if click.label not in choices:
                choices[click.label] = _node(_part_way(step.position, click.so_far))
            node = choices[click.label]
        node["endings"]["Pass" if move.passes else "Draw" if move.draws else "End turn"] = index
    first_click = next(_clicks(step.answer.move), None)
    return {
        "clicks": root,
        "accepted": len(step.accepted),
        "attempts": [_attempt_data(step, attempt) for attempt in attempts],
        "hint": None if first_click is None else card_text(first_click.card),
    }


def _node(position: Position) -> dict[str, Any]:
    return {"table": _table(position), "cards": {}, "endings": {}}


def _clicks(move: Move) -> Iterator[_Click]:
    for count, card in enumerate(move.plays, 1):
        yield _Click(card, "Play it", Move(move.plays[:count]))
    if move.target is not None:
        onto_deck = "Take it" if number_of(move.plays[-1]) == 1 else "Onto deck"
        label = "To canvas" if move.to_canvas else onto_deck
        yield _Click(move.target, label, Move(move.plays, move.target, move.to_canvas))
    if move.discard is not None:
        yield _Click(move.discard, "Discard it", replace(move, draws=False, drawn=None))


def _part_way(position: Position, so_far: Move) -> Position:
    return replace(after(position, so_far), mover=position.mover)


def _attempt_data(step: Step, attempt: Attempt) -> dict[str, Any]:
    frames = [
        {
            "seat": before.mover,
            "move": str(move),
            "words": move.in_words(),
            "table": _table(_shown_after(before, move, step.position.mover)),
        }
        for before, move in along(step.position, attempt.line)
    ]
    return {"frames": frames, "outcome": wording.outcome(step, attempt)}


def _shown_after(position: Position, move: Move, solver: int) -> Position:
    """A pass that settles the puzzle leaves the cards in view, so that the reader can see why."""
    end = after(position, move)
    if move.passes and (end.is_over or position.mover == solver):
        return replace(end, hands=position.hands, hidden=position.hidden, palettes=position.palettes)
    return end


def _table(position: Position) -> dict[str, Any]:
    """A page holds hundreds of these, so cards are run together as in notation."""
    seats = [
        [
            set_text(position.hands[seat]) + "?" * position.hidden[seat],
            set_text(palette),
            set_text(matching(palette, position.rule)),
            *seat_states(position, seat),
        ]
        for seat, palette in enumerate(position.palettes)
    ]
    table: dict[str, Any] = {"rule": COLOUR_LETTERS[position.rule], "seats": seats}
    if position.variant.uses_deck:
        top = "".join(map(card_text, position.deck)) + "?" * (position.deck_unknown > 0)
        table["deck"] = [position.deck_size, top[: 2 * DECK_SHOWN]]
    if position.has_hidden:
        table["gone"] = set_text(position.gone)
    return table
