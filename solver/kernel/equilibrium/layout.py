"""How the tree of public moves lies in one array of words. A compiled install imports this file too.

The *first* seat is the one to move at the root. A *hand* here is only the cards that are still hidden. Each
node has the list of hands with which the waiting seat gets there. Its mover's list is its parent's.

    header    the fields below
    settled   a bit for each of the mover's hands: the first seat wins, and nothing is left to choose
    actions   for each other hand that is still in doubt, its moves: one word each. A move that empties the
              hand needs no node. It has a *row*, with a bit for each waiting hand: the first seat wins.
    edges     for each child, its place and its first slot. Each hand of its list has the next slot.
    labels    at the root and its children: each action's move, then each hand's sure win, or 0
"""

from typing import Final

NODE_LIST: Final = 0  # where the waiting hands lie; or SINGLE_CARDS and the set of them, taken from the top
NODE_HANDS: Final = 1  # how many they are
NODE_SLOTS: Final = 2
NODE_CHOICES: Final = 3  # actions of hands that have several are numbered through the tree: the first here
NODE_EDGES: Final = 4
NODE_LABELS: Final = 5
NODE_HEADER: Final = 6
SINGLE_CARDS: Final = 1 << 62

# An action is, from its lowest bit: the hand's index, whether it is the hand's last, whether it has a row,
# and its slot or its row. A long row runs on into further words.
MOST_LISTED_HANDS: Final = (1 << 20) - 1
ENDS_HAND: Final = 1 << 22
HAS_ROW: Final = 1 << 23
ROW_START: Final = 24
SLOT_BITS: Final = 26  # of an edge
MOST_SLOTS: Final = (1 << SLOT_BITS) - 1

LABELLED_DEPTH: Final = 1
CHOICE_NUMBERS: Final = 2  # its regret, then its part of the average strategy
CARD_PLACES: Final = 56  # the bits of a set of cards
