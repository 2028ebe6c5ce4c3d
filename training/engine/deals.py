"""The rounds that the engine learns from: mostly real deals, and some of all that users may type."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from solver.dealing import deal
from solver.game.cards import ALL_CARDS, COLOURS, CardSet, cards_in, number_of, set_of
from solver.game.variant import HAND_SIZE, Mode, Variant
from solver.kernel.constants import MOST_SCORE, WIN
from solver.position import Position

FIRST_SEED = 1 << 40  # clear of the seeds that benchmarks and users deal from
PLAYER_SHARES = {2: 0.48, 3: 0.30, 4: 0.22}
SWITCH_SHARE = 0.05  # for each rule switch
LATER_ROUND_SHARE = 0.25
COMPOSED_SHARE = 0.08
OPEN_SHARE = 0.07
PARTLY_OPEN_SHARE = 0.03
FOR_THE_ROUND_SHARE = 0.12  # in a mode that scores
_EVERY_CARD = cards_in(ALL_CARDS)
_SCORED_ODDS = [number_of(card) + 2 for card in _EVERY_CARD]  # high cards win more rounds


class Round(NamedTuple):
    position: Position
    goal: int
    shown: CardSet  # the hand cards that everyone sees


def training_round(mode: Mode, rng: Random) -> Round:
    variant = _variant(mode, rng)
    (players,) = rng.choices(list(PLAYER_SHARES), list(PLAYER_SHARES.values()))
    gone = 0
    if variant.scoring and rng.random() < LATER_ROUND_SHARE:
        most = min(20, len(_EVERY_CARD) - players * (HAND_SIZE + 1))
        gone = set_of(rng.choices(_EVERY_CARD, _SCORED_ODDS, k=rng.randint(1, most)))
    openness = rng.random()
    known_deck = variant.uses_deck and rng.random() < (0.5 if openness < OPEN_SHARE else 0.01)
    position = deal(FIRST_SEED, rng.getrandbits(60), players, variant, known_deck=known_deck, gone=gone)
    if rng.random() < COMPOSED_SHARE:
        position = _composed(position, rng)
    shown = 0
    if openness < OPEN_SHARE:
        shown = ALL_CARDS
    elif openness < OPEN_SHARE + PARTLY_OPEN_SHARE:
        shown = rng.choice([rng.choice(position.hands), rng.getrandbits(56)])
    for_points = variant.scoring and rng.random() >= FOR_THE_ROUND_SHARE
    return Round(position, MOST_SCORE if for_points else WIN, shown)


def _variant(mode: Mode, rng: Random) -> Variant:
    variant = Variant(mode, start_left=rng.random() < SWITCH_SHARE, pass_stuck=rng.random() < SWITCH_SHARE)
    if variant.icons:
        ones = rng.random()
        variant = replace(
            variant,
            ones_limited=ones < SWITCH_SHARE,
            ones_spare=ones > 1 - SWITCH_SHARE,
            sevens_canvas=rng.random() < SWITCH_SHARE,
            losing_acts=rng.random() < SWITCH_SHARE,
        )
    return variant


def _composed(dealt: Position, rng: Random) -> Position:
    """A later position that play need not reach, at times with a short deck."""
    hands, palettes = [], []
    kept, played = rng.randint(1, HAND_SIZE - 1), rng.randint(0, 3)
    for hand, palette in zip(dealt.hands, dealt.palettes, strict=True):
        cards = rng.sample(cards_in(hand), HAND_SIZE)
        size = kept + rng.randint(-1, 1)
        hands.append(set_of(cards[:size]))
        palettes.append(palette | set_of(cards[size : size + played + rng.randint(0, 1)]))
    position = replace(dealt, hands=tuple(hands), palettes=tuple(palettes), rule=rng.choice(COLOURS))
    if rng.random() < 0.3:
        size = rng.randint(0, 4)
        position = replace(position, deck=dealt.deck[:size], deck_unknown=min(size, dealt.deck_unknown))
    return replace(position, mover=position.seat_after((position.leader or 0) - 1))
