"""The hands that one seat may hold, weighted by how likely each makes the moves that it played."""

from array import array
from collections.abc import Sequence
from itertools import combinations
from math import comb, fsum, inf
from random import Random

from analyses.advice.knowledge import Knowledge
from solver.game.cards import CardSet, cards_in, set_of
from solver.game.move import Move
from solver.position import Position
from solver.search.estimator import Estimator

CARE = 35  # a move's odds grow by a factor of e for each 1 / CARE of a round that it gains
SLIPS = 0.08  # the share of moves that a person picks with no care at all
NODES_A_MOVE_READ = 12  # about, for a small hand
PRIOR_HANDS = 20  # a read from so many hands is half noise


class Weighing:
    """Most random hands would not have played so. Later hands therefore favour the cards found likely so far,
    and weigh less for it."""

    def __init__(
        self, knowledge: Knowledge, estimator: Estimator, moves: Sequence[tuple[Position, Move]], seed: int
    ) -> None:
        """`moves` are the seat's own, the latest first."""
        self._knowledge, self._estimator, self._moves = knowledge, estimator, moves
        self._seat = moves[0][0].mover
        self._size, self._unseen = knowledge.position.hidden[self._seat], cards_in(knowledge.position.unseen)
        self._rng = Random(f"{seed} {self._seat}")
        self._held = dict.fromkeys(self._unseen, 0.0)  # the weight of the hands with each card
        self._total = self._squares = 0.0
        self.weights: dict[CardSet, float] = {}
        self.effective_size = 0.0  # so many random hands of equal weight would tell as much
        self.dealt = 0

    def weigh_all(self, nodes: float) -> None:
        """Every hand, if that takes no more nodes and no draw leaves a hand's past in doubt."""
        may_have_drawn = any(move.draws or before.variant.icons for before, move in self._moves)
        count = comb(len(self._unseen), self._size)
        if not may_have_drawn and count * len(self._moves) * NODES_A_MOVE_READ <= nodes:
            hands = list(map(set_of, combinations(self._unseen, self._size)))
            weights = array("d", [1.0]) * count
            self._weigh(hands, weights, thins=False)
            self.weights, self.effective_size = dict(zip(hands, weights, strict=True)), inf

    def weigh_more(self, count: int) -> None:
        hands, weights = self._deal(count)
        self._weigh(hands, weights, thins=True)
        for hand, weight in zip(hands, weights, strict=True):
            if weight:
                self.weights[hand] = self.weights.get(hand, 0) + weight
                self._total += weight
                self._squares += weight * weight
                for card in cards_in(hand):
                    self._held[card] += weight
        self.dealt += count
        self.effective_size = self._total * self._total / self._squares

    def _deal(self, count: int) -> tuple[list[CardSet], "array[float]"]:
        """Hands whose chance goes with the product of their cards' odds, and weights that undo that."""
        even, trust = (
            self._size / len(self._unseen),
            self.effective_size / (self.effective_size + PRIOR_HANDS),
        )
        ways = [1.0] + [0.0] * self._size  # by size, the summed odds of the hands from the cards so far
        steps = []
        for card, held in self._held.items():
            chance = even + (trust * (held / self._total - even) if trust else 0)
            odds = chance / (1.01 - chance)
            taking = [0.0, *[odds * fewer for fewer in ways[:-1]]]
            ways = [without + taken for without, taken in zip(ways, taking, strict=True)]
            shares = [taken and taken / total for taken, total in zip(taking, ways, strict=True)]
            steps.append((1 << card, odds, shares))
        steps.reverse()
        hands, weights, random = [], array("d"), self._rng.random
        mean_odds = ways[-1] / comb(len(self._unseen), self._size)
        for _ in range(count):
            hand, missing, weight = 0, self._size, mean_odds
            for card_bit, odds, shares in steps:
                if random() < shares[missing]:
                    hand, missing, weight = hand | card_bit, missing - 1, weight / odds
            hands.append(hand)
            weights.append(weight)
        return hands, weights

    def _weigh(self, hands: Sequence[CardSet], weights: "array[float]", thins: bool) -> None:
        estimator, earlier = self._estimator, array("Q", hands)
        for before, move in self._moves:
            if thins:
                _thin_out(weights, self._rng)
            care, private = CARE / estimator.swing(before, self._seat), self._knowledge.private_in(before)
            estimator.weigh(before, private, move, care, SLIPS, earlier, weights, self._rng.getrandbits(64))


def _thin_out(weights: "array[float]", rng: Random) -> None:
    """Drop light hands at random, and raise the survivors so that each keeps its expected weight."""
    floor = fsum(weights) / (len(weights) - weights.count(0)) / 2
    for at, weight in enumerate(weights):
        if 0 < weight < floor:
            weights[at] = floor if rng.random() * floor < weight else 0
