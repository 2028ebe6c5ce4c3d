"""One deal played over and over, by the engine in every seat, each from its own view and with small slips."""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import accumulate, takewhile
from random import Random

from analyses.fairness.rates import WinRate, WinRates
from analyses.players.engine import SLOPPINESS
from solver.game.cards import ALL_CARDS, Card, CardSet, set_of
from solver.game.move import PASS, Move, cards_spent
from solver.game.rules import after, possible_draws
from solver.game.view import View, hiding
from solver.position import Position
from solver.search.budget import OutOfBudget
from solver.search.estimator import Estimator

LEVEL = 3  # of `play`, whose slips these are
_MOST_KEPT = 300_000  # evaluations, which bounds the memory of a long run


@dataclass(slots=True)
class _Moment:
    """A point of a round. Most rounds of a deal begin alike, so each point is thought about only once."""

    position: Position
    secret: CardSet  # the cards that have never lain face up
    moves: list[Move] = field(default_factory=list)
    cumulative_odds: list[float] = field(default_factory=list)
    # By the move's index, which is far quicker to look up than the move.
    draws: dict[int, list[Card]] = field(default_factory=dict)
    sequels: dict[tuple[int, Card | None], "_Moment"] = field(default_factory=dict)


class Replays:
    """Every hand must be shown. All play to win the round, and pass only when stuck.

    A written deck is drawn in its order, which no seat sees. `key` settles every slip and other draw.
    """

    def __init__(self, view: View[Position], key: str, must_stop: Callable[[], bool] = bool) -> None:
        position = view.position
        seen = sum(view.start.palettes) | set_of(card for move in view.moves for card in move.plays)
        top = tuple(takewhile(lambda card: seen >> card & 1, position.deck))
        self._order = position.deck[len(top) :]
        self._start = replace(position, deck=top, deck_unknown=position.deck_size - len(top))
        self._secret = ALL_CARDS & ~(seen | position.gone | sum(position.palettes))
        self._root = _Moment(self._start, self._secret)
        self._estimator, self._dice, self._must_stop = Estimator(position, "win"), Random(key), must_stop
        self._wins: Counter[int | None] = Counter()
        self._forgotten = 0
        self.evaluations = 0

    @property
    def rounds(self) -> int:
        return self._wins.total()

    @property
    def rates(self) -> WinRates:
        """Empty before the first round."""
        seats = [seat + 1 for seat in self._start.seats_in if self.rounds]
        return tuple(WinRate(seat, self._wins[seat], self.rounds) for seat in seats)

    def play_round(self) -> None:
        """Raises `OutOfBudget` if told to stop, and `TooManyMovesError` as advice would."""
        if self.evaluations - self._forgotten > _MOST_KEPT:
            self._root, self._forgotten = _Moment(self._start, self._secret), self.evaluations
        moment = self._root
        while not moment.position.is_over:
            if not moment.moves:
                self._weigh_moves(moment)
            odds = moment.cumulative_odds
            moment = self._sequel(moment, bisect(odds, self._dice.random() * odds[-1], hi=len(odds) - 1))
        self._wins[moment.position.winner] += 1

    def _weigh_moves(self, moment: _Moment) -> None:
        if self._must_stop():
            raise OutOfBudget
        position = moment.position
        outlooks = self._estimator.assess(hiding(position, moment.secret & ~position.hands[position.mover]))
        self.evaluations += len(outlooks)
        chances = {move: outlook.chance for move, outlook in outlooks if not move.passes} or {PASS: 0.0}
        moment.moves = list(chances)
        moment.cumulative_odds = [
            *accumulate(math.exp(each / SLOPPINESS[LEVEL]) for each in chances.values())
        ]

    def _sequel(self, moment: _Moment, index: int) -> _Moment:
        move = moment.moves[index]
        if index not in moment.draws:
            possible = possible_draws(moment.position, move)
            moment.draws[index] = [card for card in self._order if card in possible][:1] or possible
        drawn = self._dice.choice(moment.draws[index]) if moment.draws[index] else None
        if (index, drawn) not in moment.sequels:
            position = after(moment.position, move.naming(drawn))
            moment.sequels[index, drawn] = _Moment(position, moment.secret & ~cards_spent(move))
        return moment.sequels[index, drawn]
