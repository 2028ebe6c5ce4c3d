"""A puzzle, and how it is written as JSON."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import reduce
from typing import Any, Literal, TypeAlias, get_args

from solver.game.cards import Card, card_text
from solver.game.move import Move
from solver.game.pictures import draw
from solver.game.rules import after
from solver.position import Position

Kind: TypeAlias = Literal["win", "points", "blind"]
Line: TypeAlias = tuple[Move, ...]

FORMAT = 2  # format 1 is the same without "lapse"
KINDS: tuple[Kind, ...] = get_args(Kind)
MOST_MOVES = 5
FEWEST_CHOICES = 3  # legal moves besides passing, on the first turn
HARDEST = 5
DECK_SHOWN = 8  # cards drawn on the table, and all that a blind puzzle reveals


@dataclass(frozen=True, slots=True)
class Attempt:
    """A move of the solver's, and what follows it with best play."""

    move: Move  # names the worst card, if it draws an unknown one
    reply: Line
    value: Fraction | None = None  # points puzzles only

    @property
    def line(self) -> Line:
        return (self.move, *self.reply)

    def to_json(self, reply_name: str) -> dict[str, Any]:
        fields = {"move": str(self.move), reply_name: line_texts(self.reply)}
        return fields if self.value is None else fields | {"value": str(self.value)}


@dataclass(frozen=True, slots=True)
class Step:
    """One turn of the solver's. Every legal move is either accepted or refuted.

    Only the last step accepts several moves. The first of them is the main line's.
    """

    position: Position
    accepted: tuple[Attempt, ...]
    refuted: tuple[Attempt, ...] = ()

    @property
    def answer(self) -> Attempt:
        return self.accepted[0]

    @property
    def right_moves(self) -> list[Move]:
        return [attempt.move.naming(None) for attempt in self.accepted]


Steps: TypeAlias = tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class Origin:
    """How play reached a puzzle."""

    seed: int
    deal: int  # from 1, as `red7-solve deal` counts
    moves: Line


@dataclass(frozen=True, slots=True)
class Lapse:
    """The move of a played round that threw a forced win away."""

    record: str  # its file's name; empty if it had none
    round: int  # from 1
    number: int  # from 1, as `review` counts
    move: Move

    def to_json(self) -> dict[str, Any]:
        return {"record": self.record, "round": self.round, "number": self.number, "move": str(self.move)}


@dataclass(frozen=True, slots=True, kw_only=True)
class Puzzle:
    """A position with one solution for the seat to move.

    With a `lapse` it is an exercise instead, whose one step accepts every winning move.
    """

    kind: Kind
    steps: Steps
    themes: tuple[str, ...]
    difficulty: int  # from 1 to 5, a heuristic
    origin: Origin | None = None
    removed: tuple[Card, ...] = ()  # the idle cards that were trimmed from it
    lapse: Lapse | None = None
    explanation: tuple[str, ...] = field(default=(), compare=False)  # paragraphs, which `red7` fills in

    @property
    def position(self) -> Position:
        return self.steps[0].position

    @property
    def win_in(self) -> int | None:
        """The solver's own moves; None if the best move loses."""
        return moves_to_win(self.steps)

    @property
    def solution(self) -> Line:
        """The main line, with the moves of both sides."""
        return main_line(self.steps)

    @property
    def value(self) -> Fraction | None:
        """What the solution of a points puzzle is worth."""
        return self.steps[0].answer.value

    def to_json(self) -> dict[str, Any]:
        """The object that `red7-solve puzzle --json` prints."""
        fields: dict[str, Any] = {
            "format": FORMAT,
            "kind": self.kind,
            "position": str(self.position),
            "win_in": self.win_in,
            "solution": line_texts(self.solution),
            "themes": list(self.themes),
            "difficulty": self.difficulty,
        }
        if self.value is not None:
            fields["value"] = str(self.value)
        if origin := self.origin:
            fields["origin"] = {"seed": origin.seed, "deal": origin.deal, "moves": line_texts(origin.moves)}
        if self.removed:
            fields["removed"] = [card_text(card) for card in self.removed]
        if self.lapse:
            fields["lapse"] = self.lapse.to_json()
        return fields | {"explanation": list(self.explanation), "tree": _tree_json(self.steps)}

    def _repr_svg_(self) -> str | None:
        return draw(self.position)


def main_line(steps: Steps) -> Line:
    return tuple(move for step in steps for move in step.answer.line)


def moves_to_win(steps: Steps) -> int | None:
    """The solver's own turns on the main line; None if it does not end in their win."""
    start, line = steps[0].position, main_line(steps)
    if reduce(after, line, start).winner != start.turn:
        return None
    return 1 + sum(not before.paused for before, _ in own_moves(steps)[1:])


def own_moves(steps: Steps) -> list[tuple[Position, Move]]:
    """The solver's moves on the main line, each with the position in which it is made."""
    start = steps[0].position
    return [(before, move) for before, move in along(start, main_line(steps)) if before.mover == start.mover]


def line_texts(line: Iterable[Move]) -> list[str]:
    return [str(move) for move in line]


def along(position: Position, line: Line) -> Iterator[tuple[Position, Move]]:
    """Each move of a line, with the position in which it is made."""
    for move in line:
        yield position, move
        position = after(position, move)


def _tree_json(steps: Steps) -> dict[str, Any]:
    accepted = [attempt.to_json("defence") for attempt in steps[0].accepted]
    if steps[1:]:
        accepted[0]["then"] = _tree_json(steps[1:])
    return {"accepted": accepted, "refuted": [attempt.to_json("refutation") for attempt in steps[0].refuted]}
