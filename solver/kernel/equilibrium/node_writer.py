"""Turns a node's pending moves and actions into its words in the tree."""

from __future__ import annotations

from typing import Final

import cython

from solver.kernel.core.bits import FULL_WORD, bit, count_cards
from solver.kernel.core.native import Flag, Int, Word
from solver.kernel.equilibrium.hand_list import DOUBTFUL_HANDS, LISTED_HANDS, WON_HANDS, HandList, words_for
from solver.kernel.equilibrium.layout import (
    ENDS_HAND,
    HAS_ROW,
    NODE_CHOICES,
    NODE_EDGES,
    NODE_HANDS,
    NODE_HEADER,
    NODE_LABELS,
    NODE_LIST,
    NODE_SLOTS,
    ROW_START,
    SINGLE_CARDS,
    SLOT_BITS,
)
from solver.kernel.equilibrium.word_stack import WordStack

# The words of a pending move, after its code.
MOVE_HOLDERS: Final = 1  # how many hands can make it; 0 if it needs no node
MOVE_CHILD: Final = 2  # 0 if it is in another part of the tree
MOVE_SLOT: Final = 3  # its first
MOVE_IS_USED: Final = 4  # by an action that was written
MOVE_STUCK: Final = 5  # the set of waiting hands that have no reply
# The words of a pending action, after the place of its move.
ACTION_SLOT: Final = 1
ACTION_EARLIER: Final = 2  # the hand's action before this one, or 0
ACTION_WORDS: Final = 3


@cython.final
@cython.cclass
class NodeWriter:
    tree: WordStack
    pending: WordStack
    choices: Int

    def __init__(self, tree: WordStack, pending: WordStack) -> None:
        self.tree, self.pending, self.choices = tree, pending, 0

    @cython.nogil
    def add_action(self, movers: HandList, index: Int, record: Int, slot: Int) -> cython.void:
        earlier: Word = movers.last_actions[index]
        movers.last_actions[index] = self.pending.size
        self.pending.push(record)
        self.pending.push(slot)
        self.pending.push(earlier)

    @cython.nogil
    def write_list(self, listed: HandList, count: Int) -> Flag:
        """Of the first so many of its `hands`. False if there is no room."""
        if not self.tree.has_room(count + NODE_HEADER):
            return False
        listed.adopt(count)
        is_single: Flag = count_cards(listed.hands[0]) == 1
        listed.place = SINGLE_CARDS | listed.cards if is_single else self.tree.size
        index: Int
        for index in range(0 if is_single else count):
            self.tree.push(listed.hands[index])
        self.tree.meter.spend(count >> 4)
        return True

    @cython.nogil
    def write_parent(self, waiting: HandList) -> Int:
        """Begin a node. With no more than this, it can stand above the root."""
        node: Int = self.tree.size
        self.tree.words[node + NODE_LIST] = waiting.place
        self.tree.words[node + NODE_HANDS] = waiting.count
        self.tree.size += NODE_HEADER
        return node

    @cython.nogil
    def write_node(
        self,
        movers: HandList,
        waiting: HandList,
        first: Int,
        end: Int,
        slots: Int,
        depth: Int,
        is_labelled: Flag,
    ) -> Int:
        """Its moves are pending from `first` to `end`, and its actions after them."""
        actions: Int = (self.pending.size - end) // ACTION_WORDS
        if not self.tree.has_room(NODE_HEADER + movers.width + movers.count + end - first + 2 * actions):
            return 0
        movers.most_slots = max(movers.most_slots, slots + actions)
        node: Int = self.write_parent(waiting)
        self.tree.words[node + NODE_SLOTS] = slots
        self.tree.words[node + NODE_CHOICES] = self.choices
        is_first: Flag = depth & 1 == 0
        index: Int
        for index in range(movers.width):
            self.tree.push(movers.part(WON_HANDS if is_first else DOUBTFUL_HANDS, index))
        for index in range(movers.count):
            if movers.last_actions[index] and movers.has(DOUBTFUL_HANDS, index):
                count: Int = self.sift(movers, index, waiting.width, depth > 0)
                self.write_actions(movers, waiting, index, count, is_first)
                if count:  # a doubtful hand with no action has lost
                    self.tree.words[node + NODE_HEADER + (index >> 6)] &= ~bit(index & 63)
            else:
                movers.last_actions[index] = 0
        self.tree.words[node + NODE_EDGES] = self.tree.size
        record: Int = first
        while record < end:
            if self.pending.words[record + MOVE_IS_USED] and self.pending.words[record + MOVE_CHILD]:
                child: Word = self.pending.words[record + MOVE_CHILD]
                self.tree.push(child << SLOT_BITS | self.pending.words[record + MOVE_SLOT])
            record += MOVE_STUCK + waiting.width
        self.tree.words[node + NODE_LABELS] = self.tree.size
        if is_labelled:
            self.write_labels(movers)
        return node

    @cython.nogil
    def sift(self, movers: HandList, index: Int, width: Int, prunes: Flag) -> Int:
        """Unchain a hand's actions that others make needless. Returns how many are left."""
        count: Int = 0
        kept: Int = 0
        action: Int = movers.last_actions[index]
        while action:
            earlier: Int = self.pending.words[action + ACTION_EARLIER]
            is_last_move: Flag = self.pending.words[action + ACTION_SLOT] == 0
            if not (prunes and is_last_move and self.is_needless(action, movers.last_actions[index], width)):
                count, kept = count + 1, action
            elif kept:
                self.pending.words[kept + ACTION_EARLIER] = earlier
            else:
                movers.last_actions[index] = earlier
            action = earlier
        return count

    @cython.nogil
    def is_needless(self, action: Int, other: Int, width: Int) -> Flag:
        """Whether an action strands no hand, or none that one other action in the chain does not."""
        stuck: Int = self.pending.words[action] + MOVE_STUCK
        word: Int
        while other:
            others: Int = self.pending.words[other] + MOVE_STUCK
            beyond: Word = 0
            for word in range(width):
                covered: Word = 0 if other == action else self.pending.words[others + word]
                beyond |= self.pending.words[stuck + word] & ~covered
            if not beyond:
                return True
            other = self.pending.words[other + ACTION_EARLIER]
        return False

    @cython.nogil
    def write_actions(
        self, movers: HandList, waiting: HandList, index: Int, count: Int, is_first: Flag
    ) -> cython.void:
        self.choices += count if count > 1 else 0
        action: Int = movers.last_actions[index]
        while action:
            record: Int = self.pending.words[action]
            slot: Word = self.pending.words[action + ACTION_SLOT]
            earlier: Int = self.pending.words[action + ACTION_EARLIER]
            head: Word = index if earlier else index | ENDS_HAND
            if slot:
                self.tree.push(slot << ROW_START | head)
                self.pending.words[record + MOVE_IS_USED] = 1
            else:
                self.write_row(head | HAS_ROW, record, waiting, movers.hands[index], is_first)
            action = earlier

    @cython.nogil
    def write_row(
        self, head: Word, record: Int, waiting: HandList, hand: Word, is_first: Flag
    ) -> cython.void:
        word: Int
        for word in range(waiting.width):
            row: Word = self.pending.words[record + MOVE_STUCK + word]
            if not is_first:
                row ^= waiting.lacking(LISTED_HANDS, word, hand)
            self.tree.push(row << ROW_START & FULL_WORD | head)
            head = row >> 64 - ROW_START
        if words_for(ROW_START + waiting.count) > waiting.width:
            self.tree.push(head)

    @cython.nogil
    def write_labels(self, movers: HandList) -> cython.void:
        index: Int
        for index in range(movers.count):
            action: Int = movers.last_actions[index]
            while action:
                self.tree.push(self.pending.words[self.pending.words[action]])
                action = self.pending.words[action + ACTION_EARLIER]
        for index in range(movers.count):
            self.tree.push(movers.wins[index])
