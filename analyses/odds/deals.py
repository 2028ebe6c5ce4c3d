"""The share of all deals in which the starter has no first move.

Against palettes of one card, two matching cards always lead, and one leads unless a higher opposing
card matches too. Cards are therefore handed out from the highest down, and all that matters of the
opposing ones is how many there are and which rules they block.
"""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from sympy import binomial

from analyses.deals import Dealer
from analyses.odds.hands import (
    Colours,
    Hands,
    colour_set,
    colours_of,
    count,
    holding,
    merge,
    share,
    subsets,
    winning,
)
from solver.game.cards import (
    ALL_CARDS,
    COLOURS,
    RED,
    Card,
    CardSet,
    cards_in,
    colour_of,
    number_of,
    of_number,
)
from solver.game.leading import matching
from solver.game.variant import Variant
from solver.search.budget import Monitor

_A_MOVE = 1 << RED  # a fresh deal is under red, so winning that rule is a whole move
# Two more colours, for what a 5 needs to lead under red. It "wins" one that its follower "holds".
_KEEPS_THE_RULE = 1 << 7  # the 5 is the highest card, and another must follow it
_ROBS = 1 << 8  # a 1 must take the only higher card


class _Opposition(NamedTuple):
    size: int = 0
    blocked: Colours = 0  # for any lower card
    blocked_twice: Colours = 0  # even after a 1 has taken one card
    won_by_robbing: Colours = 0  # with the starter's palette card


def deal_odds(dealer: Dealer, monitor: Monitor | None = None, cards: CardSet = ALL_CARDS) -> Fraction:
    """Over the deals from `cards`, with an unknown deck."""
    monitor, size, stuck = monitor or Monitor(), cards.bit_count(), 0
    chaining = cards & of_number(5) if dealer.variant.icons else 0
    for done, first in enumerate(cards_in(cards)):
        for fives in subsets(chaining & ~(1 << first)):
            monitor.check_in("counting deals by starting card", done, size)
            if fives.bit_count() <= dealer.hand:
                stuck += _stuck_deals(first, fives, dealer, cards)
    # The seat after the highest card is equally likely to show any of the other palette cards.
    starters = dealer.players - 1 if dealer.variant.start_left else 1
    deals = binomial(size, dealer.players) * starters * binomial(size - dealer.players, dealer.hand)
    return share(stuck, deals)


def _stuck_deals(first: Card, fives: CardSet, dealer: Dealer, cards: CardSet) -> int:
    """How many opposing palettes and hands with these 5s leave a starter who shows `first` stuck."""
    variant, size, spare = dealer.variant, dealer.hand - fives.bit_count(), colours_of(fives)
    robbing = variant.icons and not (variant.ones_limited or variant.ones_spare)
    paired = {card: _won_by_pairs(first, fives, card, variant) for card in cards_in(cards & ~(1 << first))}
    if sum(not wins & _A_MOVE for wins in paired.values()) < size:
        return 0
    groups: dict[_Opposition, Hands] = {_Opposition(): {(0, 0): 1}}
    for card in cards_in(cards):
        alone, robs = _rules_with(1 << card, 1), robbing and number_of(card) == 1
        must_set_rule = variant.icons and variant.sevens_canvas and number_of(card) == 7
        holds = 1 << colour_of(card) | _KEEPS_THE_RULE * (not must_set_rule) | _ROBS * robs
        following: dict[_Opposition, Hands] = defaultdict(dict)
        for against, hands in groups.items():
            singly = alone & ~against.blocked
            if card == first:
                if against.size and not singly & spare:  # the starter never shows the highest card
                    by_robbing = alone & ~against.blocked_twice if robbing else 0
                    merge(following[against._replace(won_by_robbing=by_robbing)], winning(hands, singly))
            elif fives >> card & 1:
                if size or against.size:
                    merge(following[against], winning(hands, (_KEEPS_THE_RULE, _ROBS, 0, 0)[against.size]))
            else:
                merge(following[against], hands)
                if robs:
                    singly = alone & ~against.blocked_twice | against.won_by_robbing
                elif must_set_rule:
                    singly = _A_MOVE * bool(singly & (spare | 1 << colour_of(first)))
                wins = _A_MOVE if singly & spare else paired[card] | singly
                merge(following[against], holding(hands, holds, wins, RED, size))
                if (variant.start_left or card > first) and against.size < dealer.players - 1:
                    twice = against.blocked_twice | against.blocked & alone if robbing else 0
                    larger = _Opposition(
                        against.size + 1, against.blocked | alone, twice, against.won_by_robbing
                    )
                    merge(following[larger], hands)
        groups = following
    return sum(count(hands, size) for against, hands in groups.items() if against.size == dealer.players - 1)


def _won_by_pairs(first: Card, fives: CardSet, card: Card, variant: Variant) -> Colours:
    """The rules that a card wins with two matching cards or more, after any of the 5s."""
    icon = number_of(card) if variant.icons else 0
    if icon in (3, 5):  # a 3 may always draw, and the hand's 5s are settled already
        return _A_MOVE
    wins = 0
    for chain in subsets(fives):
        palette = 1 << first | chain | 1 << card
        led = 0 if icon == 7 else _rules_with(palette, 2)
        for target in cards_in(palette ^ 1 << card) if icon == 7 else ():
            rules = _rules_with(palette ^ 1 << target, 2)
            if rules >> colour_of(target) & 1:
                return _A_MOVE
            led |= 0 if variant.sevens_canvas else rules
        if led & colours_of(fives ^ chain):
            return _A_MOVE
        wins |= led
    return wins


@lru_cache(maxsize=1 << 14)
def _rules_with(cards: CardSet, least: int) -> Colours:
    """The rules under which at least so many of these cards match."""
    return colour_set(rule for rule in COLOURS if matching(cards, rule).bit_count() >= least)
