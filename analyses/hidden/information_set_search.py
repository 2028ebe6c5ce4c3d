"""A search for one strategy against every hand, over the sets of worlds that the seat cannot rule out.

It is slow, and exact in every case. `proved_result` falls back on it for the one case that the kernel
cannot answer: a hidden hand under pass=stuck.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from analyses.hidden.worlds import every_world
from solver.game.move import Move
from solver.game.rules import legal_moves, outcomes
from solver.position import Position
from solver.search.budget import OutOfBudget
from solver.search.prover import Prover

MOST_POSITIONS = 200_000  # that the search may hold: about 100 MB


def wins_against_every_world(prover: Prover, position: Position, seat: int) -> bool:
    held = 0

    def split(worlds: Iterable[Position], only: Move | None) -> list[frozenset[Position]]:
        """The worlds after a turn, grouped by what the seat sees of it."""
        nonlocal held
        groups: defaultdict[Move, set[Position]] = defaultdict(set)
        for world in worlds:
            for move in prover.listing(legal_moves(world)) if only is None else [only]:
                for named, child in outcomes(world, move):
                    groups[move if only is None else named].add(child)
                    held += 1
                    prover.charge(1)
            if held > MOST_POSITIONS or prover.is_spent:
                raise OutOfBudget
        return [frozenset(group) for group in groups.values()]

    @cache
    def wins(worlds: frozenset[Position]) -> bool:
        if not all(prover.forces_win(world, seat) for world in worlds):
            return False
        any_world = next(iter(worlds))
        if any_world.is_over:
            return True
        if any_world.mover == seat:
            return any(all(map(wins, split(worlds, move))) for move in legal_moves(any_world))
        return all(map(wins, split(worlds, None)))

    return wins(frozenset(every_world(position)))
