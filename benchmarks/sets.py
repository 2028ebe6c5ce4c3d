"""The fixed seeded sets of fresh deals, and what the prover spends on each deal."""

import time
from dataclasses import dataclass
from fractions import Fraction

from solver.dealing import deal
from solver.game.variant import Variant
from solver.position import Position
from solver.search.budget import Budget
from solver.search.prover import Prover

SEED = 1


@dataclass(frozen=True)
class Cost:
    answer: bool | Fraction
    nodes: int
    seconds: float


@dataclass(frozen=True)
class DealSet:
    """Each deal asks whether the starter forces the win or, with `points`, its exact score."""

    name: str
    players: int
    mode: str
    size: int
    signed: int  # so many of the first deals make the signature
    most_nodes: int  # the target for the mean
    points: bool = False

    def deals(self, count: int) -> list[Position]:
        variant = Variant(self.mode)
        known_deck = self.mode != "basic"
        return [deal(SEED, index, self.players, variant, known_deck=known_deck) for index in range(count)]

    def costs(self, count: int) -> list[Cost]:
        """Every deal starts with an empty memo."""
        prover = Prover(Budget(seconds=None))
        costs = []
        for position in self.deals(count):
            began = time.perf_counter()
            prover.restart()
            answer = self._ask(prover, position)
            costs.append(Cost(answer, prover.nodes, time.perf_counter() - began))
        return costs

    def signature(self) -> int:
        return sum(cost.nodes for cost in self.costs(self.signed))

    def _ask(self, prover: Prover, position: Position) -> bool | Fraction:
        if self.points:
            return prover.value(position, position.mover, "points")
        return prover.forces_win(position, position.mover)


DUELS = DealSet("2 players, basic", 2, "basic", size=100_000, signed=500, most_nodes=1200)
SETS = (
    DUELS,
    DealSet("3 players, basic", 3, "basic", size=5000, signed=100, most_nodes=12_000),
    DealSet("4 players, basic", 4, "basic", size=5000, signed=100, most_nodes=22_000),
    DealSet("2 players, advanced", 2, "advanced", size=500, signed=5, most_nodes=100_000),
    DealSet("the same, points", 2, "advanced", size=300, signed=3, most_nodes=400_000, points=True),
)
