"""The weights that rank moves. They change how many nodes a search takes, and never an answer.

A move's rank is the sum of its features, each times its weight. `training/tune_ordering.py` tunes them.
"""

from collections.abc import Mapping
from functools import cache
from math import log2
from typing import Final

# Features that are counts, or else 0 or 1. *Kept* cards are those in the mover's hand after the move.
FOR_PLAY: Final = 0
FOR_PALETTE_CARD: Final = 1
FOR_CHAINED_FIVE: Final = 2
FOR_SEVEN_TO_CANVAS: Final = 3  # a 7 sets the rule, and no discard follows
FOR_DISCARD: Final = 4
FOR_DISCARD_NUMBER: Final = 5  # less one
FOR_DRAW: Final = 6
FOR_LEAVING_ONE: Final = 7  # on top of the deck, for the replier
FOR_LEAVING_ODD: Final = 8  # only odd cards have icons
FOR_LEAVING_EVEN: Final = 9
FOR_KEPT_CARD: Final = 10
FOR_KEPT_ONE: Final = 11
FOR_KEPT_THREE: Final = 12
FOR_KEPT_FIVE: Final = 13
FOR_KEPT_SEVEN: Final = 14
FOR_LED_RULE: Final = 15
FOR_CONTESTED_RULE: Final = 16  # that some reply would lead
FOR_PLAYED_NUMBER: Final = 17  # less one
FOR_LOST_COLOUR: Final = 18  # the discard is the hand's last card of its colour
# Features that are `scaled_logs` of counts.
FIRST_LOG_FEATURE: Final = 19
FOR_REPLIES: Final = 19
FOR_PLAIN_REPLIES: Final = 20  # a play with no discard
FOR_PLAIN_REPLIES_TO_ANY_RULE: Final = 21
FOR_DRAWING_REPLIES: Final = 22
FOR_LEADING_CARDS: Final = 23  # kept cards that set a rule which the mover leads now
FOR_SAFE_CARDS: Final = 24  # and which no reply can take
FOR_LASTING_CARDS: Final = 25  # or one that it leads when both hands are played out
FOR_THIRD_REPLIES: Final = 26  # of the hero's last foe, or of a foe's next ally
FOR_THIRD_PLAIN_REPLIES: Final = 27
ORDERING_FEATURES: Final = 28

LARGEST_ORDERING_WEIGHT: Final = 255  # so that a rank stays within its bits of a move

# The basic search has a set for duels, and with more seats in one for the hero, one for a foe that another
# foe follows, and one for the last foe. The general generator has a set without icons and one with them.
BASIC_ROLES = ("basic", "basic-hero", "basic-early-foe", "basic-last-foe")
ORDERING_WEIGHTS = {
    "basic": {
        FOR_PLAY: 46,
        FOR_DISCARD: -116,
        FOR_DISCARD_NUMBER: -15,
        FOR_REPLIES: -39,
        FOR_PLAIN_REPLIES: -9,
        FOR_LEADING_CARDS: 6,
        FOR_LASTING_CARDS: 15,
    },
    "basic-hero": {
        FOR_PLAY: 124,
        FOR_DISCARD: -175,
        FOR_DISCARD_NUMBER: -29,
        FOR_REPLIES: -35,
        FOR_PLAIN_REPLIES: -14,
        FOR_LEADING_CARDS: 10,
        FOR_LASTING_CARDS: 5,
        FOR_PLAYED_NUMBER: -18,
        FOR_LED_RULE: 22,
        FOR_CONTESTED_RULE: -29,
        FOR_SAFE_CARDS: 13,
        FOR_THIRD_REPLIES: -29,
        FOR_THIRD_PLAIN_REPLIES: -2,
        FOR_LOST_COLOUR: 44,
    },
    "basic-early-foe": {
        FOR_PLAY: 71,
        FOR_DISCARD: -255,
        FOR_DISCARD_NUMBER: -10,
        FOR_REPLIES: -49,
        FOR_PLAIN_REPLIES: 4,
        FOR_LEADING_CARDS: 12,
        FOR_LASTING_CARDS: 16,
        FOR_PLAYED_NUMBER: -21,
        FOR_LED_RULE: 28,
        FOR_CONTESTED_RULE: -45,
        FOR_SAFE_CARDS: -3,
        FOR_THIRD_REPLIES: -3,
        FOR_THIRD_PLAIN_REPLIES: 18,
        FOR_LOST_COLOUR: 25,
    },
    "basic-last-foe": {
        FOR_PLAY: 82,
        FOR_DISCARD: -104,
        FOR_DISCARD_NUMBER: -33,
        FOR_REPLIES: -55,
        FOR_PLAIN_REPLIES: -45,
        FOR_LEADING_CARDS: 4,
        FOR_LASTING_CARDS: 6,
        FOR_PLAYED_NUMBER: -14,
        FOR_LED_RULE: -12,
        FOR_CONTESTED_RULE: 25,
        FOR_SAFE_CARDS: 7,
        FOR_THIRD_REPLIES: 2,
        FOR_THIRD_PLAIN_REPLIES: 7,
        FOR_LOST_COLOUR: -18,
    },
    "plain": {
        FOR_PALETTE_CARD: 84,
        FOR_DISCARD: -70,
        FOR_DISCARD_NUMBER: -26,
        FOR_DRAW: 140,
        FOR_LEAVING_ONE: 80,
        FOR_KEPT_CARD: 96,
        FOR_KEPT_SEVEN: 92,
        FOR_REPLIES: -19,
        FOR_DRAWING_REPLIES: -10,
        FOR_LEADING_CARDS: 7,
        FOR_SAFE_CARDS: 5,
        FOR_LASTING_CARDS: 13,
    },
    "icons": {
        FOR_PALETTE_CARD: 135,
        FOR_CHAINED_FIVE: 43,
        FOR_SEVEN_TO_CANVAS: -44,
        FOR_DISCARD: -91,
        FOR_DISCARD_NUMBER: -5,
        FOR_DRAW: 213,
        FOR_LEAVING_ODD: -38,
        FOR_LEAVING_EVEN: 114,
        FOR_KEPT_CARD: 34,
        FOR_KEPT_ONE: 100,
        FOR_KEPT_THREE: 35,
        FOR_KEPT_FIVE: -56,
        FOR_KEPT_SEVEN: 86,
        FOR_LED_RULE: 46,
        FOR_CONTESTED_RULE: -40,
        FOR_REPLIES: -33,
        FOR_PLAIN_REPLIES: -11,
        FOR_PLAIN_REPLIES_TO_ANY_RULE: -4,
        FOR_DRAWING_REPLIES: -26,
        FOR_LEADING_CARDS: 2,
        FOR_SAFE_CARDS: -4,
        FOR_LASTING_CARDS: 7,
    },
}


@cache
def scaled_logs(count: int) -> list[int]:
    """Eight for each doubling."""
    return [round(8 * log2(1 + number)) for number in range(count)]


def weights_by_feature(weights: Mapping[int, int]) -> list[int]:
    if any(abs(weight) > LARGEST_ORDERING_WEIGHT for weight in weights.values()):
        raise ValueError(f"an ordering weight is at most {LARGEST_ORDERING_WEIGHT} in size")
    return [weights.get(feature, 0) for feature in range(ORDERING_FEATURES)]
