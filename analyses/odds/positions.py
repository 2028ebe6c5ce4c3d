"""The chance that the mover of a position is stuck, over every way to fill its `?`."""

from dataclasses import replace
from fractions import Fraction
from functools import cache

from analyses.odds.hands import Colours, Hands, colour_set, colours_of, count, holding, merge, share, subsets
from solver.errors import Red7Error
from solver.game.cards import COLOURS, Card, CardSet, cards_in, colour_of, number_of, of_number
from solver.game.rules import is_stuck
from solver.game.turn import Turn
from solver.position import Position
from solver.search.budget import Monitor

_EVERY_RULE = colour_set(COLOURS)


def position_odds(position: Position, monitor: Monitor | None = None) -> Fraction:
    from sympy import binomial

    if position.is_over:
        raise Red7Error(f"the round is over, and seat {position.winner} has won: nobody is to move")
    hands = binomial(position.unseen.bit_count(), position.hidden[position.mover])
    return share(count_stuck_hands(position, monitor), hands)


def count_stuck_hands(position: Position, monitor: Monitor | None = None) -> int:
    seat, unseen, monitor = position.mover, position.unseen, monitor or Monitor()
    hand, hidden = position.hands[seat], position.hidden[seat]
    chaining = of_number(5) if position.variant.icons else 0
    alone = _rules_led(Turn.begin(position))

    @cache
    def won_after(chain: CardSet, card: Card) -> Colours:
        return _won_after(position, chain, card)

    def won_with(card: Card, fives: CardSet) -> Colours:
        """Every rule, if the card and the 5s make a whole move."""
        wins = 0
        for chain in () if position.paused else subsets(fives):
            wins |= (led := won_after(chain, card))
            if led & (colours_of(fives ^ chain) | 1 << position.rule):
                return _EVERY_RULE
        return wins

    def stuck_hands(fives: CardSet) -> int:
        size = position.hand_size(seat) - fives.bit_count()
        if size == 0 or position.paused:
            hands = (*position.hands[:seat], fives, *position.hands[seat + 1 :])
            if not is_stuck(replace(position, hands=hands, hidden=(0,) * position.players)):
                return 0
        found: Hands = {} if alone & colours_of(fives) else {(0, alone): 1}
        for card in cards_in(hand & ~chaining):
            found = holding(found, 1 << colour_of(card), won_with(card, fives), position.rule, size)
        for card in cards_in(unseen & ~chaining) if size > (hand & ~chaining).bit_count() and found else ():
            merge(found, holding(found, 1 << colour_of(card), won_with(card, fives), position.rule, size))
        return count(found, size)

    choices = [more for more in subsets(unseen & chaining) if more.bit_count() <= hidden]
    stuck = 0
    for done, more in enumerate(choices):
        monitor.check_in("counting hands", done, len(choices))
        stuck += stuck_hands(hand & chaining | more)
    return stuck


def _won_after(position: Position, chain: CardSet, card: Card) -> Colours:
    """The rules that the mover can lead after playing these 5s and a card; all, if that is a move."""
    turn = Turn.begin(position)
    for each in (*cards_in(chain), card):
        turn.play(each)
    if turn.pauses:
        return _EVERY_RULE
    wins = 0
    for target in (targets := turn.targets_of(card)):
        acted = turn.copy()
        acted.move_target(target, to_canvas=False)
        led = _rules_led(acted)
        if number_of(card) == 7 and led >> colour_of(target) & 1:
            return _EVERY_RULE
        wins |= 0 if number_of(card) == 7 and position.variant.sevens_canvas else led
    wins = wins if targets else _rules_led(turn)
    drew_a_discard = len(turn.deck) < len(position.deck) and wins >> colour_of(position.deck[0]) & 1
    return _EVERY_RULE if drew_a_discard else wins


def _rules_led(turn: Turn[Position]) -> Colours:
    return colour_set(filter(turn.leads, COLOURS))
