"""Taking a round so far: a position with moves after it, or a record."""

from collections.abc import Sequence
from os import PathLike
from typing import TypeAlias

from analyses.rounds.reading import parse_rounds, with_moves
from analyses.rounds.record import Record
from red7.api import as_position
from red7.formats.text import Source, read_text
from solver.errors import Red7Error
from solver.game.move import Move
from solver.game.view import View
from solver.position import Position

Moves: TypeAlias = str | Sequence[Move | str]


def as_rounds(record: Source) -> list[Record]:
    """From a path, or from the record itself: any text that holds a `|`."""
    if not isinstance(record, str | PathLike):
        raise Red7Error(f"a record must be text or a path, not {type(record).__name__}")
    return parse_rounds(str(record) if is_record_text(record) else read_text(record))


def is_record_text(record: Source) -> bool:
    return isinstance(record, str) and ("|" in record or "\n" in record)


def as_view(
    position: Position | str | None,
    moves: Moves = (),
    record: Source | None = None,
    blind: bool = False,
    is_open: bool = False,
    seat: int | None = None,
) -> View[Position]:
    """All that the text shows or, if `blind`, only what `seat` or else the mover could see of it.

    A saved game is `blind` unless it `is_open`, since its player may be about to go on with it.
    """
    if blind and is_open:
        raise Red7Error("blind hides the other hands and open shows them: choose one")
    if position is None and record is None:
        raise Red7Error('give a position, such as "R7O3G2/B4 | Y6I5V1/G5", or a record')
    if position is not None and record is not None:
        raise Red7Error("give a position or a record, not both")
    if position is not None and not moves and not blind:
        return View.at(as_position(position))
    played = as_rounds(record)[-1] if record is not None else Record.starting(as_position(position or ""))
    if not isinstance(moves, Sequence):
        raise Red7Error(f"moves must be text or a list, not {type(moves).__name__}")
    played = with_moves(played, moves if isinstance(moves, str) else " ".join(map(str, moves)))
    hides = blind or (played.heading.has_secrets and not is_open)
    return played.view(played.end.mover if seat is None else seat - 1, is_open=not hides)
