"""The exact chance that a player has no legal move, without icons.

Give each card the rules under which its owner would lead after playing it. A hand is stuck when no
card wins the current rule, and no card has the colour of a rule won by the palette alone or by
another card. So a hand in the making is summed up by two sets of colours, those it holds and those
it wins, and one pass over the cards counts every stuck hand.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from sympy import Rational, binomial

from analyses.deals import Dealer, Start
from solver.errors import Red7Error
from solver.game.cards import ALL_CARDS, COLOURS, RED, Card, CardSet, Colour, cards_in, colour_of
from solver.game.leading import leader_of, matching
from solver.position import Position
from solver.search.budget import Monitor

_Colours: TypeAlias = int  # one bit for each colour, or rule

# (colours held, rules won) -> how many such hands there are of each size. The counts are the
# coefficients of a polynomial, packed into one integer so that adding a card is a shift.
_Hands: TypeAlias = dict[tuple[_Colours, _Colours], int]
_DIGIT_BITS = 64  # far above any count


@dataclass(frozen=True, slots=True)
class Odds:
    """`stuck` is over all the deals of `dealer`, or else over the mover's hands in `position`."""

    stuck: Fraction
    dealer: Dealer | None = None
    position: Position | None = None

    @property
    def one_in(self) -> float | None:
        return float(1 / self.stuck) if self.stuck else None

    def to_json(self) -> dict[str, Any]:
        """The object that `red7-solve odds --json` prints."""
        fields: dict[str, Any] = {}
        if self.dealer is not None:
            fields = {name: getattr(self.dealer, name) for name in ("players", "hand", "start")}
        if self.position is not None:
            fields = {"position": str(self.position), "turn": self.position.turn}
        percent = float(100 * self.stuck)
        return fields | {"stuck": str(self.stuck), "percent": percent, "one_in": self.one_in}


def find_odds(
    position: Position | None,
    players: int | None = None,
    hand: int | None = None,
    start: Start | None = None,
    monitor: Monitor | None = None,
) -> Odds:
    """The odds for a position or, without one, over all deals. None is a setting's default."""
    settings: dict[str, Any] = {"players": players, "hand": hand, "start": start}
    given = {name: value for name, value in settings.items() if value is not None}
    if position is None:
        return deal_odds(Dealer(**given), monitor)
    if given:
        raise Red7Error(f"a position settles {' and '.join(given)} by itself: give one or the other")
    return position_odds(position)


def position_odds(position: Position) -> Odds:
    """The share of the ways to fill the mover's `?` that leave no move but passing."""
    if position.variant.icons:
        mode = position.variant.mode
        raise Red7Error(
            f"odds counts hands without icons, and mode={mode} has them:"
            f" leave the mode out, or estimate the chance with `survey --mode {mode}`"
        )
    if position.is_over:
        raise Red7Error(f"the round is over, and seat {position.winner} has won: nobody is to move")
    seat, hidden = position.mover, position.hidden[position.mover]

    def won_with(cards: CardSet) -> _Colours:
        palettes = list(position.palettes)
        palettes[seat] |= cards
        return _colours(rule for rule in COLOURS if leader_of(palettes, rule) == seat)

    hands: _Hands = {(0, won_with(0)): 1}
    for card in cards_in(position.hands[seat]):
        hands = _holding(hands, card, won_with(1 << card), position.rule, position.hand_size(seat))
    for card in cards_in(position.unseen):
        _merge(hands, _holding(hands, card, won_with(1 << card), position.rule, position.hand_size(seat)))
    stuck = _count(hands, position.hand_size(seat))
    return Odds(_share(stuck, binomial(position.unseen.bit_count(), hidden)), position=position)


def deal_odds(dealer: Dealer, monitor: Monitor | None = None, cards: CardSet = ALL_CARDS) -> Odds:
    """The share of all deals from `cards` in which the starter has no first move, in basic play."""
    monitor, size, stuck = monitor or Monitor(), cards.bit_count(), 0
    for done, first in enumerate(cards_in(cards)):
        monitor.check_in("counting deals by starting card", done, size)
        stuck += _stuck_deals(first, dealer, cards)
    # The seat after the highest card is equally likely to show any of the other palette cards.
    starters = dealer.players - 1 if dealer.variant.start_left else 1
    deals = binomial(size, dealer.players) * starters * binomial(size - dealer.players, dealer.hand)
    return Odds(_share(stuck, deals), dealer=dealer)


def _stuck_deals(first: Card, dealer: Dealer, cards: CardSet) -> int:
    """How many pairs of opposing palette cards and a hand leave a starter who shows `first` stuck.

    Against palettes of one card, two matching cards always lead, and one leads unless a higher
    opposing card matches too. Cards are therefore handed out from the highest down, and all that
    matters of the opposing ones is how many there are and which rules they block.
    """
    groups: dict[tuple[int, _Colours], _Hands] = {(0, 0): {(0, 0): 1}}
    for card in cards_in(cards):
        alone, paired = _rules_matching(1 << card), _rules_matching(1 << card | 1 << first)
        if card == first:
            # The starter never shows the highest card, so some opposing card must have come.
            groups = {key: _winning(hands, alone & ~key[1]) for key, hands in groups.items() if key[0]}
            continue
        may_oppose = dealer.variant.start_left or card > first
        following: dict[tuple[int, _Colours], _Hands] = defaultdict(dict)
        for (opposing, blocked), hands in groups.items():
            _merge(following[opposing, blocked], hands)
            wins = paired | alone & ~blocked
            _merge(following[opposing, blocked], _holding(hands, card, wins, RED, dealer.hand))
            if may_oppose and opposing < dealer.players - 1:
                _merge(following[opposing + 1, blocked | alone], hands)
        groups = following
    return sum(_count(hands, dealer.hand) for key, hands in groups.items() if key[0] == dealer.players - 1)


def _holding(hands: _Hands, card: Card, wins: _Colours, rule: Colour, most: int) -> _Hands:
    """The hands of up to `most` cards that are still stuck after taking a card that `wins` those rules."""
    larger: _Hands = defaultdict(int)
    if wins >> rule & 1:
        return larger
    colour, with_room = 1 << colour_of(card), (1 << _DIGIT_BITS * most) - 1
    for (held, won), counts in hands.items():
        if not (colour & won or wins & held) and counts & with_room:
            larger[held | colour, won | wins] += (counts & with_room) << _DIGIT_BITS
    return larger


def _winning(hands: _Hands, wins: _Colours) -> _Hands:
    """The hands that are still stuck if the palette alone wins these rules."""
    kept: _Hands = defaultdict(int)
    for (held, won), counts in hands.items():
        if not wins & held:
            kept[held, won | wins] += counts
    return kept


def _merge(into: _Hands, hands: _Hands) -> None:
    for key, counts in hands.items():
        into[key] = into.get(key, 0) + counts


def _count(hands: _Hands, most: int) -> int:
    return sum(counts >> _DIGIT_BITS * most for counts in hands.values())


def _rules_matching(cards: CardSet) -> _Colours:
    """The rules under which every one of these cards matches."""
    return _colours(rule for rule in COLOURS if matching(cards, rule) == cards)


def _colours(colours: Iterable[Colour]) -> _Colours:
    return sum(1 << colour for colour in colours)


def _share(count: int, total: Any) -> Fraction:
    share = Rational(count, total)
    return Fraction(int(share.p), int(share.q))
