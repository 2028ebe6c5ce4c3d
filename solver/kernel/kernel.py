"""The kernel's door: takes positions from Python, and searches them without the GIL."""

from __future__ import annotations

from array import array
from collections.abc import Mapping, Sequence
from typing import Any

import cython

from solver.game.move import Move
from solver.kernel.basic.deal import BasicDeal
from solver.kernel.basic.search import BasicSearch
from solver.kernel.chance.expectation import Expectation
from solver.kernel.chance.playouts import Playouts
from solver.kernel.constants import MOST_POINTS, MOST_SCORE, NO_MOVE_LIMIT, WIN
from solver.kernel.core.bits import count_cards
from solver.kernel.core.exchange import Exchange
from solver.kernel.core.memo import Memo
from solver.kernel.core.meter import Meter
from solver.kernel.core.move_codes import decode_move, encode_move
from solver.kernel.core.native import Buffer, Flag, Int, Matrix, Wide, Word, high_half, low_half
from solver.kernel.core.proof_memo import ProofMemo
from solver.kernel.core.question import Question
from solver.kernel.core.setting import Setting
from solver.kernel.core.strengths import Strengths
from solver.kernel.core.table import Table
from solver.kernel.guided.network import fitted_guide
from solver.kernel.guided.samples import GuidedSamples
from solver.kernel.guided.search import GuidedSearch
from solver.kernel.hidden.family import Family
from solver.kernel.hidden.tiers import TierSearch
from solver.kernel.hidden.worlds import NO_MOVE, WorldSearch
from solver.kernel.moves.generator import Generator
from solver.kernel.moves.ordering import Ordering
from solver.kernel.moves.turns import Turns
from solver.kernel.proof.choice import BASIC_SEARCH, search_for
from solver.kernel.proof.search import ProofSearch


@cython.cfunc
def to_python_int(number: Wide) -> Any:
    if number < 0:
        return -to_python_int(-number)
    high: Any = high_half(number)
    return high << 64 | low_half(number)


@cython.final
@cython.cclass
class Kernel:
    """One thread's search. Each entry runs until the node count is `limit` or `watcher()` is true."""

    setting: Setting
    question: Question
    memo: Memo
    meter: Meter
    exchange: Exchange
    root: Table
    last: Table
    depth: Int
    basic: BasicSearch
    proof: ProofSearch
    worlds: WorldSearch
    tiers: TierSearch
    expectation: Expectation
    playouts: Playouts
    guides: Any  # the names of the guided search's networks
    own_guides: dict[str, Any]

    def __init__(self, memo_bytes: int) -> None:
        self.setting = Setting()
        self.question = Question(self.setting)
        self.memo = Memo(memo_bytes)
        self.meter = Meter()
        self.exchange = Exchange(self.memo, self.meter)
        self.root = self.last = Table(self.setting)
        self.depth = 0
        self.guides, self.own_guides = (), {}
        strengths = Strengths()
        turns = Turns(strengths, self.question)
        generator = Generator(strengths, Ordering(strengths, self.question), turns, self.meter)
        proofs = ProofMemo(self.exchange, self.question)
        self.basic = BasicSearch(BasicDeal(strengths), self.memo, self.meter)
        self.proof = ProofSearch(self.question, generator, proofs, self.basic)
        self.worlds = WorldSearch(self.proof, self.memo)
        self.tiers = None  # type: ignore[assignment]  # until it is needed
        self.expectation = Expectation(self.question, strengths, generator, self.memo, self.meter)
        self.playouts = Playouts(self.question, strengths, generator, self.meter)

    @property
    def nodes(self) -> int:
        return self.meter.nodes

    def best_move(self) -> Move | None:
        """The move that the last search with `wants_move` found."""
        return decode_move(self.root.best_move) if self.root.best_move else None

    def release_memo(self) -> None:
        self.memo.release()

    def divide_memo(self, parts: int) -> None:
        self.memo.divide(parts)

    def restart(self) -> None:
        """Forget all, so that what follows takes the same nodes as in a new kernel."""
        self.meter.nodes = 0
        self.memo.release()
        self.setting.terms = None
        self.basic.deal.forget()
        self.expectation.widest = 0

    def decide(
        self, position: Any, hero: Int, goal: Int, level: Int, wants_move: Flag, limit: Int, watcher: object
    ) -> bool | None:
        """The answer to a `Question`, or None if the search was halted."""
        self.load(position, limit, watcher)
        self.question.pose(hero, goal, level, self.root.has_hidden() or position.face_down)
        verdict: Flag
        with cython.nogil:
            verdict = self.proof.decide_root(self.root, wants_move)
        self.meter.finish()
        return None if self.meter.halted else bool(verdict)

    def can_share(self) -> bool:
        """Whether other kernels could help with the last question of `decide`."""
        return search_for(self.question, self.root, self.question.level, True) != BASIC_SEARCH

    def open_exchange(self, position: Any, partners: Sequence[Kernel]) -> None:
        """Until each closes it, these kernels may only `decide` one question about the position."""
        self.load(position, 0, None)
        self.exchange.start(1 + len(partners))
        partner: Kernel
        for thread, partner in enumerate(partners, 1):
            if partner.setting.follow(self.setting, position):
                partner.memo.clear()
            partner.exchange.join(self.exchange, thread)

    def close_exchange(self) -> None:
        """Once no thread searches: take in what the others proved last."""
        if self.exchange.is_open:
            self.exchange.next_visit = 0
            self.exchange.visit_if_due()
            self.exchange.is_open = False

    def interrupt(self) -> None:
        """From another thread: halt the search at its next node."""
        self.meter.limit = 0

    def bound(
        self, position: Any, hero: Int, goal: Int, horizon: Int, wants_move: Flag, limit: Int, watcher: object
    ) -> tuple[Any, Any, Any, bool]:
        """Bounds on the expected payoff, their denominator, and whether a lower horizon could help."""
        self.load(position, limit, watcher)
        self.question.pose(hero, goal, 0, False)
        if self.expectation.choose_scales(self.root):
            self.memo.clear()
        deepest: Int = self.expectation.deepest
        self.expectation.horizon = max(horizon, deepest)
        scale: Wide = self.expectation.scales[count_cards(self.root.unseen)]
        beyond: Wide = scale * (MOST_POINTS + 1)
        with cython.nogil:
            self.expectation.search(self.root, -beyond, beyond, wants_move)
        self.meter.finish()
        return (
            to_python_int(self.root.low),
            to_python_int(self.root.high),
            to_python_int(scale),
            horizon > deepest,
        )

    def play_out(
        self,
        position: Any,
        hero: Int,
        goal: Int,
        first: Move,
        count: Int,
        seed: Word,
        limit: Int,
        watcher: object,
    ) -> int | None:
        """The total payoff of random lines that start with a move."""
        move: Word = encode_move(first)
        self.load(position, limit, watcher)
        self.question.pose(hero, goal, 0, False)
        self.playouts.dice.state = seed
        total: Int = 0
        _line: Int
        with cython.nogil:
            for _line in range(count):
                total += self.playouts.payoff_after(self.root, move)
        self.meter.finish()
        return None if self.meter.halted else total

    def self_play_guided(
        self, position: Any, hero: Int, level: Int, seed: Word, samples: Matrix[cython.int], start: Int
    ) -> int:
        """Play a round for points out, and write samples for the network. Returns where they end."""
        self.load(position, 0, None)
        self.question.pose(hero, MOST_SCORE, level, False)
        self.playouts.dice.state = seed
        return GuidedSamples(self.proof.guided, self.playouts.dice, samples).play(self.root, start)

    def adopt_guide(self, name: str, weights: Any) -> None:
        """Guide the search by other weights than a network's fitted ones."""
        self.own_guides[name] = weights
        self.guides = ()

    def adopt_ordering(self, weights: Mapping[str, Mapping[int, int]]) -> None:
        """Rank moves by other weights than `ORDERING_WEIGHTS`."""
        self.basic.moves.adopt(weights)
        self.proof.generator.ordering.adopt(weights["plain"], weights["icons"])

    def limit_plain_duels(self, hand: Int) -> None:
        """Leave duels with a larger hand to the general expectation, so that the two can be compared."""
        self.expectation.largest_plain_hand = min(hand, self.expectation.largest_plain_hand)

    def decide_worlds(
        self,
        position: Any,
        hero: Int,
        worlds: Buffer[Word],
        moves: Sequence[Move | None],
        verdicts: Buffer[cython.uchar],
        nodes_each: Int,
        limit: Int,
        watcher: object,
    ) -> int:
        """`WorldSearch.decide`, where a move of None asks about the world itself."""
        self.load(position, limit, watcher)
        self.question.pose(hero, WIN, NO_MOVE_LIMIT, False)
        codes: Buffer[Word] = array("Q", [NO_MOVE if move is None else encode_move(move) for move in moves])
        begun: Int
        with cython.nogil:
            begun = self.worlds.decide(self.root, worlds, codes, verdicts, nodes_each)
        self.meter.finish()
        return begun

    def settle_tier(
        self, position: Any, hero: Int, block: Any, limit: Int, watcher: object
    ) -> tuple[int, int] | None:
        """`TierSearch.settle` for a `TierBlock`: its `won` and `example`, or None if it was halted."""
        self.load(position, limit, watcher)
        if self.tiers is None:
            self.tiers = TierSearch(self.proof.strengths, self.meter, self.memo.capacity)
        hidden: Int = block.hidden
        shown: Int = count_cards(self.root.hands[self.root.seat_after(hero)])
        family: Family = self.tiers.family_of(shown + hidden)
        start: Int = block.ranks.start
        stop: Int = block.ranks.stop
        below: Buffer[Word] = block.below
        tier: Buffer[Word] = block.tier
        with cython.nogil:
            self.tiers.settle(self.root, hero, family, hidden, start, stop, below, tier)
        self.meter.finish()
        return None if self.meter.halted else (self.tiers.won, self.tiers.example)

    @cython.cfunc
    def load_guides(self, names: Any) -> cython.void:
        if names != self.guides:
            guided: GuidedSearch = GuidedSearch(self.question, self.proof.generator, self.proof.proofs)
            for name in names:
                own = self.own_guides.get(name)
                guided.moves.network.adopt(name, fitted_guide(name) if own is None else own)
            self.proof.guided, self.guides = guided, names

    @cython.cfunc
    def load(self, position: Any, limit: Int, watcher: object) -> cython.void:
        if self.setting.adopt(position):
            self.memo.clear()
        if self.setting.icons:
            self.load_guides(("icons-duel", "icons-crowd") if self.setting.players > 2 else ("icons-duel",))
        elif self.setting.scoring and not position.deck_unknown:
            self.load_guides(("advanced-duel",))
        longest_line: Int = self.root.load(position)
        while self.depth < longest_line:
            self.last.child = Table(self.setting)
            self.last = self.last.child
            self.depth += 1
        self.meter.start(limit, watcher)
