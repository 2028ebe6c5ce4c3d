"""`equilibrium`: from a view to the answer."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from time import monotonic

from analyses.equilibrium.converging import Convergence
from analyses.equilibrium.game import public_view, why_no_equilibrium
from analyses.equilibrium.mixing import TRACE, Mixing
from analyses.equilibrium.model import Equilibrium, EquilibriumRequest, HandStrategy, Play, Reply, SolvedGame
from solver.errors import Red7Error
from solver.game.cards import number_of
from solver.game.move import PASS, Move
from solver.game.rules import MOST_MOVES, legal_moves
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Monitor
from solver.search.kernel_choice import decode_move

_decoded = lru_cache(maxsize=1 << 12)(decode_move)


def equilibrium(
    view: View[Position], request: EquilibriumRequest, monitor: Monitor | None = None
) -> Equilibrium:
    position, monitor = view.position, monitor or Monitor()
    if reason := why_no_equilibrium(position):
        raise Red7Error(reason)
    solved = SolvedRange(public_view(view), request, monitor, position)
    convergence, mixing, tree = solved.convergence, solved.mixing, solved.convergence.tree
    is_measured = not (convergence.is_shallow or monitor.stop.is_set())
    hand = solved.index_of(position)
    mixing_gain = solved.mixing_gain if hand is not None and not convergence.is_shallow else None
    range_mixing_gain = mixing.gain_of_range() if is_measured else None
    own = None if hand is None else with_every_move(solved.strategy_of(hand), position)
    return Equilibrium(
        position,
        convergence.bounds,
        request.gap,
        own,
        mixing_gain,
        range_mixing_gain,
        mixed_share=sum(tree.shares[each] for each in mixing.mixed_hands()),
        untested_share=sum(tree.shares[each] for each in mixing.untested_hands()),
        replies=() if hand is None or own is None else solved.replies(hand, own.moves[0].move),
        range=solved.every_strategy() if request.with_range else None,
        moves_read=convergence.moves_read,
        steps=tree.steps,
        nodes=tree.nodes,
        seconds=monotonic() - convergence.began,
        interrupted=monitor.stop.is_set(),
        game=solved.game,
    )


class SolvedRange:
    """Every hand's strategy in a public view. If `shown` shows the mover's hand, its mix gets a test."""

    def __init__(
        self, view: View[Position], request: EquilibriumRequest, monitor: Monitor, shown: Position
    ) -> None:
        self._position = view.position
        self.convergence = convergence = Convergence(view, request, monitor)
        self._tree = tree = convergence.tree
        convergence.run()
        self._chances = tree.chances()
        self.game = SolvedGame(view, tree.hands, convergence.weights, tree.hand_values())
        self.mixing = Mixing(convergence, self._chances)
        self.mixing_gain = self.mixing.simplify(self.index_of(shown), request.with_range)

    def index_of(self, position: Position) -> int | None:
        """Of the mover's hand, if this position shows it."""
        if position.hidden[position.mover]:
            return None
        return self._tree.hands[0].index(position.hands[position.mover] & self._position.unseen)

    def strategy_of(self, hand: int) -> HandStrategy:
        """With the moves that stay in, and each chain of 5s in one order. A stuck hand has the pass."""
        tree, is_known = self._tree, not self.convergence.is_shallow
        options = tree.options[hand]
        plays = [
            Play(_decoded(code), odds, 1.0, True)
            if code == options.sure_win
            else Play(_decoded(code), odds, min(max(chance, 0.0), 1.0) if is_known else None)
            for code, odds, chance in zip(
                options.moves, self.mixing.strategy[hand], self._chances[hand], strict=True
            )
        ]
        cards = tree.hands[0][hand] | self._position.hands[self._position.mover]
        return HandStrategy(cards, tree.shares[hand], _ranked(plays[::-1] or [Play(PASS, 1.0, 0.0)]))

    def every_strategy(self) -> tuple[HandStrategy, ...]:
        return tuple(map(self.strategy_of, range(len(self._tree.options))))

    def replies(self, hand: int, move: Move) -> tuple[Reply, ...]:
        """The likeliest first."""
        tree, moves = self._tree, [*map(_decoded, self._tree.options[hand].moves)]
        if move.passes or self.convergence.is_shallow:
            return ()
        known = self._position.hands[self._position.seat_after(self._position.mover)]
        weights: dict[int, float] = defaultdict(float)
        hands = defaultdict(list)
        for held, weight, choices in tree.replies(hand, moves.index(move)):
            for code, odds in choices.items():
                weights[code] += weight * odds
                if odds >= TRACE:
                    hands[code].append(held | known)
        total = sum(weights.values())
        ranked = sorted(hands, key=lambda code: -weights[code])
        return tuple(
            Reply(_decoded(code) if code else None, weights[code] / total, tuple(hands[code]))
            for code in ranked
        )


def with_every_move(strategy: HandStrategy, position: Position) -> HandStrategy:
    """Also the ways of going out, and the other orders of 5s. The strategy makes none of them."""
    plays = {play.move: play for play in strategy.moves}
    for move in islice(legal_moves(position), MOST_MOVES):
        if move not in plays:
            alike = Play(move, 0.0, 0.0) if move.passes else plays[_fives_rising(move)]
            plays[move] = alike._replace(move=move, probability=0.0)
    return strategy._replace(moves=_ranked(plays.values()))


def _fives_rising(move: Move) -> Move:
    fives = sorted(card for card in move.plays if number_of(card) == 5)
    return replace(move, plays=(*fives, *move.plays[len(fives) :]))


def _ranked(plays: Iterable[Play]) -> tuple[Play, ...]:
    return tuple(
        sorted(plays, key=lambda play: (-play.probability, -round(play.chance or 0, 9), play.move.passes))
    )
