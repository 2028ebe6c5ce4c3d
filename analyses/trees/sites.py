"""The part of the game that has been looked at, from which a tree's nodes are chosen."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from analyses.trees.model import Kind
from solver.game.move import Move
from solver.game.rules import after, outcomes
from solver.position import Position
from solver.search.budget import Monitor, OutOfBudget


class Exit(NamedTuple):
    move: Move  # names its card below a chance site
    site: "Site"


@dataclass(slots=True, eq=False)
class Site:
    position: Position
    drawing: tuple[Position, Move] | None = None  # at a chance site: a position and move that lead here
    exits: list[Exit] | None = None  # None until it is opened
    parents: list["Site"] = field(default_factory=list, repr=False)

    @property
    def kind(self) -> Kind:
        if self.drawing is not None:
            return "chance"
        return "terminal" if self.position.is_over else "decision"

    @property
    def seat(self) -> int:
        """Who moves, draws or has won, from 0."""
        return (self.position if self.drawing is None else self.drawing[0]).mover


class Sites:
    """One site for each position, so that transpositions merge."""

    def __init__(self, root: Position, moves: Callable[[Position], Iterable[Move]], monitor: Monitor) -> None:
        self.root = Site(root)
        self._sites, self._moves, self._monitor = {root: self.root}, moves, monitor

    def open(self, site: Site) -> list[Exit]:
        """Its moves or draws. Raises OutOfBudget if they cannot be listed."""
        if site.exits is None:
            if self._monitor.stop.is_set():
                raise OutOfBudget
            position = site.position
            if site.drawing is not None:
                steps = outcomes(*site.drawing)
            else:
                steps = [(move, after(position, move)) for move in self._moves(position)]
            site.exits = [Exit(move, self._site(position, move, child)) for move, child in steps]
            for exit in site.exits:
                exit.site.parents.append(site)
        return site.exits

    def _site(self, position: Position, move: Move, child: Position) -> Site:
        # All hands were shown, so a hidden card is one that the move is drawing.
        return self._sites.setdefault(child, Site(child, (position, move) if child.has_hidden else None))
