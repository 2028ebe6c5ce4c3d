"""The numbers that the kernel and its Python callers share. A compiled install imports this file too."""

from typing import Final

# The goals of a question. The first three are the objectives; LINE asks whether any line wins.
WIN: Final = 0
MOST_SCORE: Final = 1
MATCH: Final = 2
LINE: Final = 3

NO_MOVE_LIMIT: Final = -120  # the level of a WIN question that may take any number of moves
UNDECIDED: Final = 2  # a world's verdict, beside 0 and 1, when its nodes ran out
MOST_POINTS: Final = 84  # every even card, under green

MOST_THREADS: Final = 8  # on one question: each copies what all the others prove
