"""A pack of puzzles, and reading one that was saved as JSON."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Any, TypeVar, overload

from analyses.checks import check_choice, check_whole
from analyses.puzzles.model import (
    FORMAT,
    HARDEST,
    KINDS,
    Attempt,
    Lapse,
    Line,
    Origin,
    Puzzle,
    Step,
    line_texts,
)
from solver.errors import Red7Error, quote
from solver.game.cards import CARD_TEXTS, Card
from solver.game.rules import legal_moves
from solver.notation.moves import parse_move
from solver.notation.spelling import without_invisibles
from solver.position import Position, parse_position

_Field = TypeVar("_Field")
_BETWEEN_OBJECTS = re.compile(r"(?:[\s,\[\]]|(?:#|//|```).*)*")
_TYPE_NAMES = {str: "text", list: "a list", dict: "an object", int: "a whole number"}


@dataclass(frozen=True, slots=True)
class Pack(Sequence[Puzzle]):
    """Puzzles in order."""

    puzzles: tuple[Puzzle, ...]
    shortfall: str | None = None  # why there are fewer than were asked for
    has_failed: bool = False  # the shortfall comes from a lost worker

    def __len__(self) -> int:
        return len(self.puzzles)

    @overload
    def __getitem__(self, index: int) -> Puzzle: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[Puzzle, ...]: ...

    def __getitem__(self, index: int | slice) -> Puzzle | tuple[Puzzle, ...]:
        return self.puzzles[index]

    def to_json(self) -> list[dict[str, Any]]:
        """The objects that `red7-solve puzzle --json` prints."""
        return [puzzle.to_json() for puzzle in self.puzzles]


class Repeats:
    """Contains each puzzle that asks for a move in a position where a known one does."""

    def __init__(self, known: Sequence[Puzzle] = ()) -> None:
        self._seen = {key for puzzle in known for key in self._keys(puzzle)}

    def __contains__(self, puzzle: Puzzle) -> bool:
        return not self._seen.isdisjoint(self._keys(puzzle))

    def add(self, puzzle: Puzzle) -> None:
        self._seen.update(self._keys(puzzle))

    @staticmethod
    def _keys(puzzle: Puzzle) -> list[object]:
        positions = [step.position for step in puzzle.steps]
        return [(at.hands, at.hidden, at.palettes, at.rule, at.mover, at.variant) for at in positions]


def is_printed_pack(text: str) -> bool:
    return re.match(r"\s*Puzzle 1: .*\(difficulty \d of \d\)", text) is not None


def read_puzzles(text: str, name: str) -> list[Puzzle]:
    """Reads JSON lines, also when indented or made into an array. Replays every line, but proves nothing."""
    text = without_invisibles(text)
    if text.lstrip().startswith("<"):
        raise Red7Error(f"{name} is a page, which cannot be read back: give a pack that was saved as JSON")
    if is_printed_pack(text):
        raise Red7Error(
            f"{name} is a pack as text, which cannot be read back: give one that was saved as JSON"
        )
    puzzles, decoder, at = [], json.JSONDecoder(parse_float=_number), 0
    while (at := _after_gap(text, at)) < len(text):
        try:
            fields, end = decoder.raw_decode(text, at)
            puzzles.append(_puzzle(fields))
        except (ValueError, RecursionError) as error:
            reason = error if isinstance(error, Red7Error) else "this is not a whole JSON object"
            line = text.count("\n", 0, at) + 1
            raise Red7Error(f"{name}, line {line}: {reason}") from error
        at = end
    return puzzles


def _number(text: str) -> float:
    """Data frames write 3 as 3.0 in a column that has a null."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _after_gap(text: str, at: int) -> int:
    gap = _BETWEEN_OBJECTS.match(text, at)
    return gap.end() if gap else at


def _puzzle(fields: Any) -> Puzzle:
    if isinstance(fields, dict) and fields.get("kind") not in KINDS and not {"tree", "win_in"} & set(fields):
        raise Red7Error(
            "this is JSON, but no puzzle: give a pack that puzzle saved as .jsonl. "
            "To make a pack of positions, use puzzle --check --file F --out pack.jsonl"
        )
    version = _field(fields, "format", int)
    if version > FORMAT:
        raise Red7Error(
            f"this puzzle has format {version}, and {FORMAT} is the newest known: upgrade red7-solve"
        )
    check_whole("format", version, 1)
    check_choice("kind", fields.get("kind"), KINDS)
    check_whole("difficulty", fields.get("difficulty"), 1, HARDEST)
    position = parse_position(_field(fields, "position", str))
    if position.hidden[position.mover]:
        raise Red7Error("the hand of the seat to move has a ?")
    puzzle = Puzzle(
        kind=fields["kind"],
        steps=tuple(_steps(position, _field(fields, "tree", dict), fields["kind"] == "points")),
        themes=tuple(_texts(fields, "themes")),
        difficulty=fields["difficulty"],
        origin=None if fields.get("origin") is None else _origin(fields["origin"]),
        removed=() if fields.get("removed") is None else _cards(fields, "removed"),
        lapse=None if fields.get("lapse") is None else _lapse(fields["lapse"]),
    )
    if _moves(fields, "solution") != puzzle.solution:
        raise Red7Error(f'"solution" is not the main line of "tree", {" ".join(line_texts(puzzle.solution))}')
    if fields.get("win_in") != puzzle.win_in:
        raise Red7Error(f'"win_in" must be {json.dumps(puzzle.win_in)}, to agree with "solution"')
    wrong_moves = (attempt.move.naming(None) for attempt in puzzle.steps[0].refuted)
    if puzzle.lapse and puzzle.lapse.move not in wrong_moves:
        raise Red7Error(f'the move of "lapse", {puzzle.lapse.move}, is not one that "tree" refutes')
    return puzzle


def _steps(position: Position, tree: dict[str, Any], has_values: bool) -> Iterator[Step]:
    accepted = [_attempt(position, each, "defence", has_values) for each in _field(tree, "accepted", list)]
    refuted = [_attempt(position, each, "refutation", has_values) for each in _field(tree, "refuted", list)]
    listed = [str(attempt.move.naming(None)) for attempt, _ in accepted + refuted]
    if not accepted or sorted(listed) != sorted(line_texts(islice(legal_moves(position), len(listed) + 1))):
        raise Red7Error(f'"tree" must accept a move, and list each legal one once, in {position}')
    yield Step(position, tuple(attempt for attempt, _ in accepted), tuple(attempt for attempt, _ in refuted))
    first, end = tree["accepted"][0], accepted[0][1]
    if "then" in first and not end.is_over and end.mover == position.mover:
        yield from _steps(end, _field(first, "then", dict), has_values)
    elif not end.is_over:
        raise Red7Error(f'the main line of "tree" breaks off at {end}')


def _attempt(position: Position, fields: Any, reply_name: str, has_value: bool) -> tuple[Attempt, Position]:
    attempt = Attempt(
        parse_move(_field(fields, "move", str)),
        _moves(fields, reply_name),
        _value(_field(fields, "value", str)) if has_value else None,
    )
    for move in attempt.line:
        position = position.play(move)
    return attempt, position


def _value(text: str) -> Fraction:
    if not re.fullmatch(r"-?[0-9]{1,3}", text):
        raise Red7Error(f'"value" must be a number of points, not {quote(text)}')
    return Fraction(text)


def _origin(fields: Any) -> Origin:
    return Origin(_field(fields, "seed", int), _field(fields, "deal", int), _moves(fields, "moves"))


def _lapse(fields: Any) -> Lapse:
    if not (record := _field(fields, "record", str)).isprintable():
        raise Red7Error('"record" must be plain text')
    move = parse_move(_field(fields, "move", str))
    return Lapse(record, _field(fields, "round", int), _field(fields, "number", int), move)


def _cards(fields: Any, name: str) -> tuple[Card, ...]:
    texts = _texts(fields, name)
    if not set(texts) <= set(CARD_TEXTS.values()):
        raise Red7Error(f'"{name}" must be a list of cards, such as "R7"')
    return tuple(card for card, text in CARD_TEXTS.items() if text in texts)


def _moves(fields: Any, name: str) -> Line:
    return tuple(map(parse_move, _texts(fields, name)))


def _texts(fields: Any, name: str) -> list[str]:
    texts = _field(fields, name, list)
    if not all(isinstance(text, str) and text.isprintable() for text in texts):
        raise Red7Error(f'"{name}" must be a list of plain texts')
    return texts


def _field(fields: Any, name: str, kind: type[_Field]) -> _Field:
    if not isinstance(fields, dict) or name not in fields:
        raise Red7Error(f'"{name}" is missing: give puzzles as red7-solve puzzle --json writes them')
    found = fields[name]
    if not isinstance(found, kind):
        raise Red7Error(f'"{name}" must be {_TYPE_NAMES[kind]}, not {quote(json.dumps(found))}')
    return found
