"""Which nodes a tree has: breadth-first growth that merges transpositions and marks every cut."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from analyses.trees.model import Cut, Kind
from solver.game.move import Move
from solver.game.rules import after, outcomes
from solver.position import Position
from solver.search.budget import Monitor, OutOfBudget, Progress


@dataclass(slots=True)
class Site:
    """A node that has no value yet."""

    position: Position
    depth: int
    drawing: tuple[Position, Move] | None = None  # at a chance node: a position and move that lead here
    exits: list[tuple[Move, int]] = field(default_factory=list)  # with the index of each target
    cut: Cut | None = None

    @property
    def kind(self) -> Kind:
        if self.drawing is not None:
            return "chance"
        return "terminal" if self.position.is_over else "decision"


def grow(
    root: Position,
    kept_moves: Callable[[Position], list[Move]],
    depth: int | None,
    max_nodes: int | None,
    monitor: Monitor,
) -> list[Site]:
    """A site has all its kept moves or is cut, so that no list of moves is silently partial."""
    sites = [Site(root, 0)]
    indices = {root: 0}
    waiting = deque(sites)

    def expand(site: Site) -> bool:
        """False if the children do not fit."""
        if monitor.stop.is_set():
            raise OutOfBudget
        if site.drawing is not None:
            steps = outcomes(*site.drawing)
        else:
            steps = [(move, after(site.position, move)) for move in kept_moves(site.position)]
        if max_nodes is not None and len(sites) + len({c for _, c in steps if c not in indices}) > max_nodes:
            return False
        for move, child in steps:
            index = indices.setdefault(child, len(sites))
            if index == len(sites):
                add(child, site, move)
            site.exits.append((move, index))
        return True

    def add(child: Position, parent: Site, move: Move) -> None:
        site = Site(child, parent.depth + (parent.drawing is None))
        sites.append(site)
        if child.has_hidden:  # all hands were shown, so the move has drawn an unknown card
            site.drawing = parent.position, move
            waiting.appendleft(site)  # its children are as deep as it is
        elif not child.is_over:
            waiting.append(site)

    is_full = False
    while waiting:
        site = waiting.popleft()
        if site.drawing is None and depth is not None and site.depth >= depth:
            site.cut = "depth"
            continue
        try:
            is_full = is_full or not expand(site)
            site.cut = "max-nodes" if is_full else None
        except OutOfBudget:
            site.cut = "budget"
        if monitor.report:
            monitor.report(Progress("growing the tree", len(sites)))
    return sites
