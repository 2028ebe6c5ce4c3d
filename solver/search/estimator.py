"""The engine's Python face. It estimates, and proves nothing. Seats are indices from 0."""

import threading
from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import count, islice, permutations
from math import fsum, inf
from pathlib import Path
from time import monotonic
from typing import NamedTuple, TypeAlias

from solver.errors import TooManyMovesError
from solver.game.cards import CardSet, number_of
from solver.game.move import PASS, Move
from solver.game.rules import MOST_MOVES, losing_plays
from solver.game.variant import Objective
from solver.kernel.network.shape import OUTLOOK_SIZE
from solver.position import Position
from solver.search.budget import OutOfBudget
from solver.search.kernel_choice import Advisor, decode_move, encode_move
from solver.search.matches import stake_index, stakes
from solver.search.networks import network_weights
from solver.search.searcher import GOALS, NO_NODE_LIMIT
from solver.weights.files import WEIGHTS_DIRECTORY

# Four words a world: the hidden cards of each seat.
Worlds: TypeAlias = "array[int]"

TYPICAL_POINTS = 10  # of a round's winner
_LEAST_SWING = 0.01
_THREAD = threading.local()
_TAGS = count(1)


class Outlook(NamedTuple):
    """What a round is worth to one seat. Each is a mean over all the ways that it may end."""

    chance: float  # of winning the round
    gain: float  # the points won, counting 0 where the round is lost
    cost: float  # the points that another seat wins
    match_if_won: float  # the chance of winning this round and the match
    match_if_lost: float  # the chance of losing this round and winning the match

    def worth(self, objective: Objective) -> float:
        if objective == "points":
            return self.gain - self.cost
        return self.chance if objective == "win" else self.match_if_won + self.match_if_lost


class WeighedHands(NamedTuple):
    hands: "array[int]"  # one seat's after another
    levels: "array[float]"  # the share of its seat's weight that each hand and those before it have
    ends: "array[int]"  # 0, then where each of four seats' hands end


def mean_outlook(outlooks: Sequence[Outlook]) -> Outlook:
    return Outlook._make([fsum(figures) / len(outlooks) for figures in zip(*outlooks, strict=True)])


class Estimator:
    """For the positions of one round. Any thread may use it, since each has its own kernel."""

    def __init__(
        self,
        position: Position,
        objective: Objective,
        cards_scored: int = 0,
        is_cancelled: Callable[[], bool] = bool,
        networks: Path = WEIGHTS_DIRECTORY,
    ) -> None:
        self.objective, self._is_cancelled = objective, is_cancelled
        self._network = position.variant.mode, networks
        scoring = position.variant.scoring
        self._stakes = stakes(position.variant.mode, position.scores, cards_scored) if scoring else None
        self._tag = next(_TAGS)
        self.nodes = 0  # about one for each evaluation
        self.node_limit = NO_NODE_LIMIT
        self.deadline = inf

    def must_stop(self) -> bool:
        return self._is_cancelled() or monotonic() > self.deadline

    def stake(self, seat: int, winner: int, points: int) -> float:
        """A seat's chance of the match if the round ends so."""
        return 0.0 if self._stakes is None else self._stakes[stake_index(seat, winner, points)]

    def swing(self, position: Position, seat: int) -> float:
        """About what winning the round instead of losing it is worth, by the objective."""
        if self.objective != "match":
            return 1 if self.objective == "win" else 2 * TYPICAL_POINTS
        ends = [self.stake(seat, winner, TYPICAL_POINTS) for winner in position.seats_in]
        return max(max(ends) - min(ends), _LEAST_SWING)

    def assess(self, position: Position) -> list[tuple[Move, Outlook]]:
        """Every legal move, with the mover's outlook after it by one evaluation. Its hand must be shown."""
        advisor = self._advisor()
        advisor.load(position, GOALS[self.objective], self._stakes, 0, NO_NODE_LIMIT, bool)
        codes = advisor.staying_moves(MOST_MOVES + 1)
        may_go_out = not (codes and position.variant.pass_stuck)
        going_out = [*islice(losing_plays(position), MOST_MOVES), PASS] if may_go_out else []
        orders, room = [], MOST_MOVES - len(going_out)
        for moves in map(_orders, codes):
            orders.append(moves)
            room -= len(moves)
            if room < 0:
                break
        if room < 0:
            raise TooManyMovesError(
                f"there are more than {MOST_MOVES:,} legal moves, which is too many to advise on"
            )
        outlooks = list(_outlooks(advisor.assess([*codes, *map(encode_move, going_out)])))
        found = [(move, outlook) for moves, outlook in zip(orders, outlooks, strict=False) for move in moves]
        return [*found, *zip(going_out, outlooks[len(codes) :], strict=True)]

    def staying_moves(self, position: Position) -> list[Move]:
        """The legal moves besides going out, listed faster than the plain rules can."""
        codes = self._loaded(position, 0).staying_moves(NO_NODE_LIMIT)
        return [move for code in codes for move in _orders(code)]

    def best_chance(self, position: Position) -> float:
        """The mover's, by one evaluation of each move."""
        advisor = self._loaded(position, 0)
        codes = advisor.staying_moves(MOST_MOVES)
        self.nodes += len(codes)
        if self.nodes > self.node_limit:
            raise OutOfBudget
        return max(advisor.assess(codes)[::OUTLOOK_SIZE], default=0.0)

    def roll_out(
        self,
        position: Position,
        viewer: int,
        private: CardSet,
        move: Move | None,
        worlds: Worlds,
        stages: int,
        seed: int,
        first_world: int = 0,
    ) -> list[Outlook]:
        """The viewer's mean outlooks at its next turns after the move. The last of `STAGES` is the end.

        None leaves the move to the engine. The other seats do not see the `private` cards. Empty hands and
        draws depend on the seed and on the world's number, and worlds that follow on even out their luck.
        """
        advisor = self._loaded(position, private)
        totals = advisor.roll_out(move, worlds, first_world, viewer, stages, seed % 2**64, self._tag)
        self.nodes += advisor.nodes
        if totals is None:
            raise OutOfBudget
        world_count = len(worlds) // 4
        return list(_outlooks([total / world_count for total in totals]))

    def deal(self, hand_count: int, unseen: CardSet, size: int, seed: int) -> "array[int]":
        """So many random hands of a size."""
        hands: array[int] = self._advisor().deal(hand_count, unseen, size, seed % 2**64)
        return hands

    def pick(self, first: int, world_count: int, weighed: WeighedHands, seed: int) -> Worlds:
        """Worlds with a hand, by weight, for each seat that has some. Each depends on its number alone."""
        worlds: Worlds = self._advisor().pick(first, world_count, *weighed, seed % 2**64)
        return worlds

    def weigh(
        self,
        before: Position,
        private: CardSet,
        move: Move,
        care: float,
        slips: float,
        hands: "array[int]",
        weights: "array[float]",
        seed: int,
    ) -> None:
        """Take the mover's hidden hands back over a move, and scale each weight by the move's chance."""
        advisor = self._loaded(before, private)
        is_whole = advisor.weigh(move, care, slips, hands, weights, seed % 2**64)
        self.nodes += advisor.nodes
        if not is_whole:
            raise OutOfBudget

    def _loaded(self, position: Position, private: CardSet) -> Advisor:
        if self.must_stop():
            raise OutOfBudget
        advisor, limit = self._advisor(), self.node_limit - self.nodes
        advisor.load(position, GOALS[self.objective], self._stakes, private, limit, self.must_stop)
        return advisor

    def _advisor(self) -> Advisor:
        advisors: dict[object, Advisor] = vars(_THREAD).setdefault("advisors", {})
        if self._network not in advisors:
            advisors[self._network] = Advisor(network_weights(*self._network))
        return advisors[self._network]


@lru_cache(maxsize=1 << 14)
def _orders(code: int) -> list[Move]:
    """A move of the kernel's, with its 5s in every order."""
    move = decode_move(code)
    fives = [card for card in move.plays if number_of(card) == 5]
    if len(fives) < 2:
        return [move]
    return [replace(move, plays=order + move.plays[len(fives) :]) for order in permutations(fives)]


def _outlooks(numbers: Sequence[float]) -> Iterator[Outlook]:
    return map(Outlook._make, zip(*[iter(numbers)] * OUTLOOK_SIZE, strict=True))
