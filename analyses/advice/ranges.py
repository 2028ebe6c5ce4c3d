"""The hands that the other seats may hold, weighted by how likely each makes the moves that they played.

A seat's moves depend on its own hand alone, so each seat's hands are weighed apart. A world is then
one hand for each seat, drawn by weight, with no card twice.
"""

import math
from array import array
from contextlib import suppress
from functools import cached_property
from random import Random
from typing import NamedTuple

from analyses.advice.knowledge import Knowledge
from analyses.advice.model import Reads
from solver.game.cards import CardSet, cards_in
from solver.game.move import Move
from solver.game.named_cards import Card
from solver.position import Position
from solver.search.budget import OutOfBudget
from solver.search.estimator import Estimator, Worlds

BATCH = 32  # worlds
CARE = 35  # a move's odds grow by a factor of e for each 1 / CARE of a round that it gains
SLIPS = 0.08  # the share of moves that a person picks with no care at all
PILOT_HANDS = 32  # they show what weighing one hand costs
MOST_MOVES_READ = 8  # of each seat, the latest
MOST_DRAWS_A_WORLD = 30  # with three hands from few cards, most draws clash
PRIOR_HANDS = 20  # a read from so many hands is half noise


class _Range(NamedTuple):
    hands: list[CardSet]
    weights: list[float]
    effective_size: float  # so many hands of equal weight would tell as much


class Ranges:
    """Nothing is weighed until it is needed. `nodes` is about what the weighing may cost."""

    def __init__(
        self, knowledge: Knowledge, estimator: Estimator, seed: int, nodes: int, worlds: int
    ) -> None:
        self._knowledge, self._estimator, self._position = knowledge, estimator, knowledge.position
        self._seed, self._nodes, self._most_worlds = seed, nodes, worlds

    @cached_property
    def evidence(self) -> dict[int, list[tuple[Position, Move]]]:
        """The moves of each seat that still has hidden cards, the latest first."""
        found: dict[int, list[tuple[Position, Move]]] = {}
        for before, move in reversed(self._knowledge.past):
            if self._position.hidden[before.mover]:
                found.setdefault(before.mover, []).append((before, move))
        return {seat: moves[:MOST_MOVES_READ] for seat, moves in found.items()}

    def batch(self, index: int) -> Worlds:
        """BATCH worlds, the same for the same index."""
        worlds = array("Q")
        for at in range(index * BATCH, (index + 1) * BATCH):
            worlds.extend(self._weighed_worlds[at % len(self._weighed_worlds)])
        self._estimator.deal(worlds, self._position.unseen, self._position.hidden, hash((self._seed, index)))
        return worlds

    def effective_worlds(self, count: int) -> float:
        """How many independent worlds so many are worth, since they repeat the weighed hands."""
        return 1 / (1 / count + sum(1 / each.effective_size for each in self._ranges.values()))

    def reads(self) -> Reads:
        """For each other seat that is in, the chance that it holds each unseen card."""
        position, unseen = self._position, cards_in(self._position.unseen)
        found = {seat: self._read(seat, unseen) for seat in range(4) if self._weighed_worlds[0][seat]}
        # A seat with no moves to read holds a fair share of what the others do not.
        room = len(unseen) - sum(position.hidden[seat] for seat in found)
        left = [1 - sum(read[at] for read in found.values()) for at in range(len(unseen))]
        for seat in position.seats_in:
            if seat not in found and seat != self._knowledge.viewer:
                found[seat] = [max(0.0, share) * position.hidden[seat] / max(room, 1) for share in left]
        return {seat + 1: dict(zip(map(Card, unseen), found[seat], strict=True)) for seat in sorted(found)}

    def _read(self, seat: int, unseen: list[int]) -> list[float]:
        held = dict.fromkeys(unseen, 0)
        for world in self._weighed_worlds:
            for card in cards_in(world[seat]):
                held[card] += 1
        count, even = len(self._weighed_worlds), self._position.hidden[seat] / len(unseen)
        size = self.effective_worlds(count)
        trust = size / (size + PRIOR_HANDS)
        return [trust * held[card] / count + (1 - trust) * even for card in unseen]

    @cached_property
    def _ranges(self) -> dict[int, _Range]:
        """Empty if the budget ends first."""
        with suppress(OutOfBudget):
            return {seat: self._range_of(seat) for seat in self.evidence}
        return {}

    @cached_property
    def _weighed_worlds(self) -> list[tuple[CardSet, ...]]:
        """A seat with no moves to read has an empty hand. So have all, if too few hands fit together."""
        if not self._ranges:
            return [(0, 0, 0, 0)]
        rng, wanted = Random(self._seed), self._most_worlds
        worlds: list[tuple[CardSet, ...]] = []
        for _ in range(MOST_DRAWS_A_WORLD):
            columns = [
                rng.choices(*self._ranges[seat][:2], k=wanted) if seat in self._ranges else [0] * wanted
                for seat in range(4)
            ]
            worlds += [
                (first, second, third, fourth)
                for first, second, third, fourth in zip(*columns, strict=True)
                if first + second + third + fourth == first | second | third | fourth
            ]
            if len(worlds) >= wanted:
                break
        return worlds if len(worlds) >= BATCH else [(0, 0, 0, 0)]

    def _range_of(self, seat: int) -> _Range:
        estimator, spent = self._estimator, self._estimator.nodes
        self._weighed(seat, PILOT_HANDS)
        nodes_a_hand = (estimator.nodes - spent) / PILOT_HANDS
        return self._weighed(
            seat, min(math.ceil(self._nodes / len(self.evidence) / nodes_a_hand), 4 * self._most_worlds)
        )

    def _weighed(self, seat: int, count: int) -> _Range:
        estimator, position, rng = self._estimator, self._position, Random(f"{self._seed} {seat}")
        dealt = array("Q", bytes(32 * count))
        estimator.deal(dealt, position.unseen, [position.hidden[seat], 0, 0, 0], rng.getrandbits(64))
        hands, weights = dealt[::4], array("d", [1.0]) * count
        for before, move in self.evidence[seat]:
            _thin_out(weights, rng)
            care, private = CARE / estimator.swing(before, seat), self._knowledge.private_in(before)
            estimator.weigh(before, private, move, care, SLIPS, hands, weights, rng.getrandbits(64))
        kept = [at for at, weight in enumerate(weights) if weight]
        size = sum(weights) ** 2 / sum([weight * weight for weight in weights])
        return _Range([dealt[4 * at] for at in kept], [weights[at] for at in kept], size)


def _thin_out(weights: "array[float]", rng: Random) -> None:
    """Drop light hands at random, and raise the survivors so that each keeps its expected weight."""
    floor = sum(weights) / sum(map(bool, weights)) / 2
    for at, weight in enumerate(weights):
        if 0 < weight < floor:
            weights[at] = floor if rng.random() * floor < weight else 0
