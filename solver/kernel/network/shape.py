"""The network's inputs, layers and outputs. Python imports this file too, even beside a compiled kernel.

An input is a row of weights, and a table is described by the rows that apply to it. Each constant
that ends in `_INPUTS` is the first row of a group. After any change, fit the weights again.
"""

from typing import Final

HAND_SIZES: Final = 9  # larger ones count as the last
PALETTE_SIZES: Final = 8
SHARES: Final = 8
CHANCES: Final = 32
POINT_BINS: Final = 32
POINT_BANDS: Final = 8

# Whose cards, or whose replies, an input speaks of.
ONLY_RIVAL: Final = 0
NEXT_OF_TWO: Final = 1
NEXT_OF_THREE: Final = 2
SECOND_RIVAL: Final = 3
THIRD_RIVAL: Final = 4
RIVAL_ROLES: Final = 5

# Where a card lies.
IN_OWN_HAND: Final = 0
IN_OWN_PALETTE: Final = 1
IN_NEXT_HAND: Final = 2
IN_NEXT_PALETTE: Final = 3
IN_OTHER_HAND: Final = 4
IN_OTHER_PALETTE: Final = 5
ON_TOP_OF_DECK: Final = 6
OUT_OF_SIGHT: Final = 7  # gone, or deeper in a known deck

# Row 0 is all zeros, and stands for nothing.
LEAD_INPUTS: Final = 1
PROSPECT_INPUTS: Final = LEAD_INPUTS + 7 * 6 * 3 * 2
THREAT_INPUTS: Final = PROSPECT_INPUTS + 7 * 6 * 7 * 2
LATER_THREAT_INPUTS: Final = THREAT_INPUTS + 7 * (SHARES + 1) * 8
RULE_POINT_INPUTS: Final = LATER_THREAT_INPUTS + 7 * SHARES * 2 * 2
PLACE_INPUTS: Final = RULE_POINT_INPUTS + 7 * POINT_BANDS * POINT_BANDS
DISCARD_INPUTS: Final = PLACE_INPUTS + 8 * 49
PLAY_INPUTS: Final = DISCARD_INPUTS + 7 * 6 * 3 * 3
OWN_SIZE_INPUTS: Final = PLAY_INPUTS + 7 * 7 * 2
RIVAL_HAND_INPUTS: Final = OWN_SIZE_INPUTS + HAND_SIZES * PALETTE_SIZES * 2
RIVAL_PALETTE_INPUTS: Final = RIVAL_HAND_INPUTS + RIVAL_ROLES * HAND_SIZES * HAND_SIZES
REPLY_INPUTS: Final = RIVAL_PALETTE_INPUTS + HAND_SIZES * PALETTE_SIZES
KNOWN_REPLY_INPUTS: Final = REPLY_INPUTS + RIVAL_ROLES * 3 * CHANCES
ANSWER_INPUTS: Final = KNOWN_REPLY_INPUTS + RIVAL_ROLES * 3 * 4
POINT_INPUTS: Final = ANSWER_INPUTS + 3 * CHANCES
DECK_INPUTS: Final = POINT_INPUTS + 2 * POINT_BINS
PAUSE_INPUTS: Final = DECK_INPUTS + 8
SWITCH_INPUTS: Final = PAUSE_INPUTS + 2 * 2 * 8
TABLE_INPUTS: Final = SWITCH_INPUTS + 5
INPUT_COUNT: Final = TABLE_INPUTS + 3 * 3 * 2 * 2
MOST_INPUTS: Final = 132  # that apply at once

FIRST_UNITS: Final = 128
SECOND_UNITS: Final = 32

WIN_OUTPUT: Final = 0  # the log of the odds of winning the round
WON_POINTS_OUTPUT: Final = 1  # the mean score if this seat wins, in POINTS_A_UNIT
LOST_POINTS_OUTPUT: Final = 2  # and if another does
WINNER_OUTPUTS: Final = 3  # if another wins, logs of the odds that it is each rival, in turn order
WON_BIN_OUTPUTS: Final = WINNER_OUTPUTS + 3  # logs of the odds of each score
LOST_BIN_OUTPUTS: Final = WON_BIN_OUTPUTS + POINT_BINS
OUTPUT_COUNT: Final = LOST_BIN_OUTPUTS + POINT_BINS
POINTS_A_UNIT: Final = 16

# Where each part begins in the weights.
SECOND_WEIGHTS: Final = INPUT_COUNT * FIRST_UNITS
SECOND_BIASES: Final = SECOND_WEIGHTS + SECOND_UNITS * FIRST_UNITS
LAST_WEIGHTS: Final = SECOND_BIASES + SECOND_UNITS
LAST_BIASES: Final = LAST_WEIGHTS + OUTPUT_COUNT * SECOND_UNITS
NETWORK_WEIGHTS: Final = LAST_BIASES + OUTPUT_COUNT

# Weights and units are stored times 2 ** FRACTION_BITS. With these limits no 32-bit sum overflows.
FRACTION_BITS: Final = 10
LARGEST_WEIGHT: Final = 2
LARGEST_UNIT: Final = 4

# An *outlook* is what a round is worth to one seat, as these numbers. Each is a mean over all endings.
CHANCE: Final = 0  # of winning the round
GAIN: Final = 1  # the points won, counting 0 where the round is lost
COST: Final = 2  # the points that another seat wins
MATCH_IF_WON: Final = 3  # the chance of winning this round and the match
MATCH_IF_LOST: Final = 4  # the chance of losing this round and winning the match
OUTLOOK_SIZE: Final = 5
STAGES: Final = 3  # of a rollout: a seat's outlooks at its next two turns, and at the end of the round

# A sample's targets begin with CHANCE, GAIN and COST.
SAMPLE_WEIGHT: Final = 3
SAMPLE_WINNER: Final = 4  # 0 for the seat itself, else the rival's place in turn order
SAMPLE_POINTS: Final = 5
SAMPLE_IS_IN: Final = 6
TARGET_COUNT: Final = 7
LONGEST_ROUND: Final = 200  # in moves: nearly each lowers twice the cards in hand plus the deck
