"""Counting stuck hands, a card at a time.

Give each card the rules under which its owner would lead after playing it. A hand is stuck when no
card wins the current rule, and no card has the colour of a rule won by the palette alone or by
another card. So a hand in the making is summed up by two sets of colours, those it holds and those
it wins, and one pass over the cards counts every stuck hand.

With icons, any of a hand's 5s may be played before the card. So each set of 5s gets a pass of its own.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any, TypeAlias

from solver.game.cards import CardSet, Colour, cards_in, colour_of

Colours: TypeAlias = int  # one bit for each colour, or rule

# (colours held, rules won) -> how many such hands there are of each size. The counts are the
# coefficients of a polynomial, packed into one integer so that adding a card is a shift.
Hands: TypeAlias = dict[tuple[Colours, Colours], int]
_DIGIT_BITS = 64  # far above any count


def holding(hands: Hands, holds: Colours, wins: Colours, rule: Colour, most: int) -> Hands:
    """The hands of up to `most` cards that are still stuck after taking a card that `holds` and `wins` so."""
    larger: Hands = defaultdict(int)
    if wins >> rule & 1:
        return larger
    with_room = (1 << _DIGIT_BITS * most) - 1
    for (held, won), counts in hands.items():
        if not (holds & won or wins & held) and counts & with_room:
            larger[held | holds, won | wins] += (counts & with_room) << _DIGIT_BITS
    return larger


def winning(hands: Hands, wins: Colours) -> Hands:
    """The hands that are still stuck if these rules are won whichever card is added."""
    kept: Hands = defaultdict(int)
    for (held, won), counts in hands.items():
        if not wins & held:
            kept[held, won | wins] += counts
    return kept


def merge(into: Hands, hands: Hands) -> None:
    for key, counts in hands.items():
        into[key] = into.get(key, 0) + counts


def count(hands: Hands, most: int) -> int:
    return sum(counts >> _DIGIT_BITS * most for counts in hands.values())


def colour_set(colours: Iterable[Colour]) -> Colours:
    return sum(1 << colour for colour in set(colours))


def colours_of(cards: CardSet) -> Colours:
    return colour_set(map(colour_of, cards_in(cards)))


def subsets(cards: CardSet) -> Iterator[CardSet]:
    """From the empty one up."""
    subset = 0
    while True:
        yield subset
        if not (subset := (subset - cards) & cards):
            return


def share(part: int, total: Any) -> Fraction:
    from sympy import Rational  # slow to load, and the reasons for a move only count

    found = Rational(part, total)
    return Fraction(int(found.p), int(found.q))
