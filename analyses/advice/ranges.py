"""The worlds that the moves so far make likely.

A seat's moves depend on its own hand alone, so each seat's hands are weighed apart. A world is then
one hand for each seat, drawn by weight, with no card twice.
"""

from array import array
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from itertools import accumulate
from math import ceil, fsum, inf
from operator import attrgetter

from analyses.advice.knowledge import Knowledge
from analyses.advice.model import AdviceRequest, Reads
from analyses.advice.weighing import PRIOR_HANDS, Weighing
from solver.game.cards import cards_in
from solver.game.move import Move
from solver.game.named_cards import Card
from solver.position import Position
from solver.search.budget import OutOfBudget
from solver.search.estimator import Estimator, WeighedHands, Worlds
from solver.search.kernel_choice import COMPILED

MOST_MOVES_READ = 8  # of each seat, the latest
FEWEST_HANDS = 32  # weighed at once
MOST_HANDS = 4096
MOST_NODES_AT_ONCE = 300_000  # they are lost if the time ends first
OVERRUN_NODES = 100_000  # a composed hand can have thousands of moves
READ_WORLDS = 1024  # that give the chance of each card
NODES = {"instant": 8000, "normal": 180_000, "deep": 20_000_000}
MATCH_SHARE = 0.6
INTERPRETED_SHARE = 0.03
DEEP_NODES_A_SECOND = 250_000
ENOUGH_HANDS = {"instant": 1000, "normal": 1000, "deep": 30_000}  # by effective size


def node_share(request: AdviceRequest, estimator: Estimator) -> float:
    """Of the usual nodes for reading and for rollouts: less where a node takes longer."""
    share = request.search_share * (MATCH_SHARE if estimator.objective == "match" else 1)
    return share if COMPILED else INTERPRETED_SHARE * share


def ranges_for(knowledge: Knowledge, estimator: Estimator, request: AdviceRequest) -> "Ranges":
    """Play in bulk reads only as long as `instant` does, or reading would take most of its time."""
    effort = "instant" if request.search_share < 1 else request.effort
    nodes: float = NODES[effort]
    if effort == "deep":
        nodes = min(DEEP_NODES_A_SECOND * request.seconds, nodes)
    if effort != "instant":
        nodes *= node_share(request, estimator)
    return Ranges(knowledge, estimator, request.seed, ceil(nodes), ENOUGH_HANDS[effort])


class Ranges:
    """Nothing is weighed until it is needed, and then until `nodes` are spent or there are `enough` hands."""

    def __init__(
        self, knowledge: Knowledge, estimator: Estimator, seed: int, nodes: int, enough: int
    ) -> None:
        self._knowledge, self._estimator, self._position = knowledge, estimator, knowledge.position
        self._seed, self._nodes, self._enough = seed, nodes, enough

    @cached_property
    def evidence(self) -> dict[int, list[tuple[Position, Move]]]:
        """The moves of each seat that still has hidden cards, the latest first."""
        found: dict[int, list[tuple[Position, Move]]] = {}
        for before, move in reversed(self._knowledge.past):
            if self._position.hidden[before.mover]:
                found.setdefault(before.mover, []).append((before, move))
        return {seat: moves[:MOST_MOVES_READ] for seat, moves in found.items()}

    def worlds(self, first: int, count: int) -> Worlds:
        """From number `first` on. A seat with no moves to read has an empty hand, for the engine to deal."""
        if not self._ranges:
            return array("Q", [0]) * (4 * count)
        return self._estimator.pick(first, count, self._weighed_hands, self._seed)

    @property
    def effective_size(self) -> float:
        """Worlds repeat the weighed hands, so they never tell more than so many independent ones."""
        return _joint_size(self._ranges.values())

    def reads(self) -> Reads:
        """For each other seat that is in, the chance that it holds each unseen card."""
        position, unseen = self._position, cards_in(self._position.unseen)
        worlds = self.worlds(0, READ_WORLDS)
        found = {seat: self._read(seat, worlds[seat::4], unseen) for seat in self._ranges}
        # A seat with no moves to read holds a fair share of what the others do not.
        room = len(unseen) - sum(position.hidden[seat] for seat in found)
        left = [1 - fsum(read[at] for read in found.values()) for at in range(len(unseen))]
        for seat in position.seats_in:
            if seat not in found and seat != self._knowledge.viewer:
                found[seat] = [max(0.0, share) * position.hidden[seat] / max(room, 1) for share in left]
        return {seat + 1: dict(zip(map(Card, unseen), found[seat], strict=True)) for seat in sorted(found)}

    def _read(self, seat: int, hands: "array[int]", unseen: list[int]) -> list[float]:
        held = dict.fromkeys(unseen, 0)
        for hand, times in Counter(hands).items():
            for card in cards_in(hand):
                held[card] += times
        # The hands that tell nothing hold an even share: those of the prior, and those that did not fit.
        prior = len(hands) * PRIOR_HANDS / self.effective_size
        blank = (prior + hands.count(0)) * self._position.hidden[seat] / len(unseen)
        return [(held[card] + blank) / (len(hands) + prior) for card in unseen]

    @cached_property
    def _ranges(self) -> dict[int, Weighing]:
        """Without a seat if the budget ends first."""
        estimator, limit = self._estimator, self._estimator.node_limit
        ranges = {
            seat: Weighing(self._knowledge, estimator, moves, self._seed)
            for seat, moves in self.evidence.items()
        }
        estimator.node_limit = min(limit, estimator.nodes + self._nodes + OVERRUN_NODES)
        with suppress(OutOfBudget):
            self._weigh(list(ranges.values()))
        estimator.node_limit = limit
        return {seat: found for seat, found in ranges.items() if found.weights}

    def _weigh(self, ranges: list[Weighing]) -> None:
        """The seat that is least known gets the next hands."""
        began = self._estimator.nodes
        for each in ranges:
            each.weigh_more(FEWEST_HANDS)
        for each in ranges:
            each.weigh_all(min(self._nodes / len(ranges), MOST_NODES_AT_ONCE))
        while _joint_size(ranges) < self._enough and (spent := self._estimator.nodes - began) < self._nodes:
            least = min(ranges, key=attrgetter("effective_size"))
            affordable = least.dealt * (self._nodes - spent) // spent
            least.weigh_more(max(FEWEST_HANDS, min(least.dealt // 2, affordable, MOST_HANDS)))

    @cached_property
    def _weighed_hands(self) -> WeighedHands:
        """Sorted, so that worlds spread evenly over the list hold high and low cards evenly too."""
        found = WeighedHands(array("Q"), array("d"), array("Q", [0]))
        for seat in range(4):
            if seat in self._ranges:
                hands, weights = zip(*sorted(self._ranges[seat].weights.items()), strict=True)
                total = fsum(weights)
                found.hands.extend(hands)
                found.levels.extend([level / total for level in accumulate(weights)])
            found.ends.append(len(found.hands))
        return found


def _joint_size(ranges: Iterable[Weighing]) -> float:
    noise = fsum([1 / each.effective_size for each in ranges])
    return 1 / noise if noise else inf
