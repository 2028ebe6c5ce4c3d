"""Deals that the user brings, in place of seeded ones."""

from typing import NamedTuple

from solver.errors import Red7Error, quote
from solver.position import Position


class OwnDeal(NamedTuple):
    position: Position
    line: int | None = None  # of its file
    columns: tuple[tuple[str, str], ...] = ()  # the other cells of that line, with their names


def check_deal(position: Position, players: int | None) -> None:
    """Raises unless a survey of this many players can count it."""
    if position.has_hidden:
        fault = "has hidden cards in a hand: name them all, or give it to solve"
    elif len(position.seats_in) < position.players:
        fault = "has a seat that is out: leave that seat out of the text, or give it to solve"
    elif position.paused:
        fault = "is in the middle of a turn: give it to solve"
    elif not position.palettes[position.mover]:
        fault = "has no starting card: put one in the palette of the seat to move"
    elif players not in (None, position.players):
        fault = f"is for {position.players} players, and this survey for {players}: survey it apart"
    else:
        return
    raise Red7Error(f"{quote(str(position))} {fault}")
