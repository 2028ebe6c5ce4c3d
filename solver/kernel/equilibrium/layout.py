"""How the tree of public moves lies in one array of words. A compiled install imports this file too.

The *first* seat is the one to move at the root. A *hand* here is only the cards that are still hidden. Each
node has the list of hands with which the waiting seat gets there. Its mover's list is its parent's.

    header    the fields below
    settled   a bit for each of the mover's hands: the first seat wins, and nothing is left to choose
    actions   for each other hand that is still in doubt, its moves: one word each. A move that empties the
              hand needs no node, and is followed by a bit for each waiting hand: the first seat wins.
    edges     for each child, its place and its first slot. Each hand of its list has the next slot.
    labels    at the root and its children: each action's move, then each hand's sure win, or 0
"""

from typing import Final

NODE_LIST: Final = 0  # where the waiting hands lie
NODE_HANDS: Final = 1  # how many they are
NODE_SLOTS: Final = 2
NODE_CHOICES: Final = 3  # actions of hands that have several are numbered through the tree: the first here
NODE_EDGES: Final = 4
NODE_LABELS: Final = 5
NODE_HEADER: Final = 6

# An action is, from its lowest bit: the hand's index, a slot or 0, and how many actions the hand has.
HAND_INDEX_BITS: Final = 20
SLOT_BITS: Final = 26
SIBLINGS_SHIFT: Final = HAND_INDEX_BITS + SLOT_BITS
MOST_LISTED_HANDS: Final = (1 << HAND_INDEX_BITS) - 1
MOST_SLOTS: Final = (1 << SLOT_BITS) - 1
MOST_SIBLINGS: Final = (1 << 17) - 1

LABELLED_DEPTH: Final = 1
CHOICE_NUMBERS: Final = 2  # its regret, then its part of the average strategy
CARD_PLACES: Final = 56  # the bits of a set of cards
