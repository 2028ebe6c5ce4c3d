"""The weights that rank moves. They change how many nodes a search takes, and never an answer.

A move's rank is the sum of its features, each times its weight. `training/tune_ordering.py` tunes them.
"""

from collections.abc import Mapping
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
# Features that are `scaled_logs` of counts.
FIRST_LOG_FEATURE: Final = 17
FOR_REPLIES: Final = 17
FOR_PLAIN_REPLIES: Final = 18  # a play with no discard
FOR_PLAIN_REPLIES_TO_ANY_RULE: Final = 19
FOR_DRAWING_REPLIES: Final = 20
FOR_LEADING_CARDS: Final = 21  # kept cards that set a rule which the mover leads now
FOR_SAFE_CARDS: Final = 22  # and which no reply can take
FOR_LASTING_CARDS: Final = 23  # or one that it leads when both hands are played out
ORDERING_FEATURES: Final = 24

LARGEST_ORDERING_WEIGHT: Final = 255  # so that a rank stays within its bits of a move

# For the basic search, and for the general generator without icons and with them.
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


def scaled_logs(count: int) -> list[int]:
    """Eight for each doubling."""
    return [round(8 * log2(1 + number)) for number in range(count)]


def weights_by_feature(weights: Mapping[int, int]) -> list[int]:
    if any(abs(weight) > LARGEST_ORDERING_WEIGHT for weight in weights.values()):
        raise ValueError(f"an ordering weight is at most {LARGEST_ORDERING_WEIGHT} in size")
    return [weights.get(feature, 0) for feature in range(ORDERING_FEATURES)]
