"""Builds the tree of public moves, without the choices that cannot matter.

Below the root, three kinds of choice are left out. Each is worth no more than one that stays, against any
strategy over the hands that are listed, so the value and every best response stay as they are.

- A hand with a move that is sure to win against every listed hand is *settled*, and goes no further.
- A move after which every listed hand is sure to win is worth nothing.
- A move that empties the hand beats just the hands that are then stuck. It is left out if another move of
  that hand leaves them all stuck too.

Hands that these rules keep off a list lose nothing by it, so they gain nothing by a strategy's ignoring them.
Going out is never listed: in a duel it loses at once.
"""

from __future__ import annotations

from typing import Any, Final

import cython

from solver.kernel.core.meter import Meter
from solver.kernel.core.move_codes import bare_move, cards_spent
from solver.kernel.core.native import Buffer, Flag, Int, Real, Word
from solver.kernel.core.question import Question
from solver.kernel.core.setting import Setting
from solver.kernel.core.strengths import Strengths
from solver.kernel.core.table import Table
from solver.kernel.equilibrium.hand_list import (
    ABLE_HANDS,
    DOUBTFUL_HANDS,
    LISTED_HANDS,
    POSSIBLE_HANDS,
    THREATENED_HANDS,
    WON_HANDS,
    HandList,
)
from solver.kernel.equilibrium.layout import LABELLED_DEPTH, MOST_SLOTS
from solver.kernel.equilibrium.node_writer import (
    ACTION_WORDS,
    MOVE_CHILD,
    MOVE_HOLDERS,
    MOVE_IS_USED,
    MOVE_SLOT,
    MOVE_STUCK,
    NodeWriter,
)
from solver.kernel.equilibrium.replies import AbleHands
from solver.kernel.equilibrium.word_stack import WordStack
from solver.kernel.moves.generator import UNRANKED, Generator
from solver.kernel.moves.ordering import Ordering
from solver.kernel.moves.turns import Turns

SCRATCH_SHARE: Final = 4  # the pending moves may take one part in so many of what the tree may


@cython.final
@cython.cclass
class TreeBuilder:
    """For one tree. A node of its meter is a position after a move."""

    meter: Meter
    generator: Generator
    able: AbleHands
    tree: WordStack
    pending: WordStack
    writer: NodeWriter
    is_shallow: Flag
    part: Int
    parts: Int
    root_children: Int
    done: Real  # about how much of the tree is built

    def __init__(self, most_words: Int, is_shallow: Flag, part: Int, parts: Int) -> None:
        """In a shallow tree the second seat wins if it has any reply, which bounds the value from below.

        The root's children are dealt in turn to so many `parts`. Part -1 has none.
        """
        self.part, self.parts, self.root_children = part, parts, 0
        self.meter, self.is_shallow, self.done = Meter(), is_shallow, 0
        self.tree = WordStack(most_words, self.meter)
        self.pending = WordStack(most_words // SCRATCH_SHARE, self.meter)
        self.writer = NodeWriter(self.tree, self.pending)

    def progress(self) -> tuple[float, int, int, int, bool]:
        """The share that is done, the nodes, the words, the choices, and whether the words ran out."""
        is_full: Flag = self.tree.is_full or self.pending.is_full
        return self.done, self.meter.nodes, self.tree.size, self.writer.choices, bool(is_full)

    def build(self, position: Any, firsts: Buffer[Word], seconds: Buffer[Word], watcher: object) -> Any:
        """The words, the root's parent, the root, and the slots of the longest line. None if halted.

        Each seat's hands come highest first, and every list keeps that order.
        """
        setting, strengths = Setting(), Strengths()
        question = Question(setting)
        ordering, turns = Ordering(strengths, question), Turns(strengths, question)
        self.generator = Generator(strengths, ordering, turns, self.meter)
        self.able = AbleHands(self.generator, strengths, self.meter)
        setting.adopt(position)
        table: Table = Table(setting)
        last: Table = table
        most: Int = max(len(firsts), len(seconds))
        movers: HandList = HandList(most, HandList(most, None))
        for _ in range(table.load(position)):
            last.child = Table(setting)
            last, movers = last.child, HandList(most, movers)
        self.meter.start(1 << 62, watcher)
        parent: Int = 0
        root: Int = 0
        with cython.nogil:
            if self.list_hands(movers, firsts) and self.list_hands(movers.child, seconds):
                parent = self.writer.write_parent(movers)
                movers.take_turn(0)
                root = self.visit(table, movers, movers.child, 0, 1)
        self.meter.finish()
        slots: Int = 0
        while movers is not None:
            slots, movers = slots + movers.most_slots, movers.child
        return None if self.meter.halted else (self.tree.backing, parent, root, slots)

    @cython.nogil
    def list_hands(self, listed: HandList, hands: Buffer[Word]) -> Flag:
        index: Int
        for index in range(len(hands)):
            listed.hands[index] = hands[index]
        return self.writer.write_list(listed, len(hands))

    @cython.nogil
    def visit(self, table: Table, movers: HandList, waiting: HandList, depth: Int, share: Real) -> Int:
        """Returns the node's place. It marks the movers' won hands and the waiting threatened ones."""
        index: Int
        for index in range(movers.count):
            movers.wins[index] = movers.last_actions[index] = 0
        first: Int = self.pending.size
        stride: Int = MOVE_STUCK + waiting.width
        is_cut: Flag = self.is_shallow and depth > 0
        if is_cut:
            self.settle_the_able(table, movers)
        else:
            self.list_moves(table, movers, stride)
        end: Int = self.pending.size
        holders: Int = 0
        record: Int = first
        while record < end and not self.meter.halted:
            holders += self.look_at_replies(table, movers, waiting, record, depth)
            record += stride
        slots: Int = 1
        record = first
        while record < end and not self.meter.halted:
            if self.pending.words[record + MOVE_HOLDERS]:
                portion: Real = share * self.pending.words[record + MOVE_HOLDERS] / holders
                self.pending.words[record + MOVE_SLOT] = slots
                slots += self.descend(table, movers, waiting, record, depth, portion)
            record += stride
        waiting.threaten(LISTED_HANDS, movers, WON_HANDS)
        if slots > MOST_SLOTS:
            self.pending.is_full = self.meter.halted = True
        node: Int = 0
        if not self.meter.halted:
            is_labelled: Flag = depth <= LABELLED_DEPTH and not is_cut
            node = self.writer.write_node(movers, waiting, first, end, slots, depth, is_labelled)
        self.pending.size = first
        return node

    @cython.nogil
    def list_moves(self, table: Table, movers: HandList, stride: Int) -> cython.void:
        """Push a record for each move."""
        table.unseen = movers.unseen
        self.generator.first_page(table, 0, UNRANKED)
        index: Int
        while self.pending.has_room(stride * table.move_count):
            for index in range(table.move_count):
                self.pending.words[self.pending.size] = bare_move(table.moves[index])
                self.pending.words[self.pending.size + MOVE_HOLDERS] = 0
                self.pending.words[self.pending.size + MOVE_IS_USED] = 0
                self.pending.size += stride
            if not table.next_opening or self.meter.halted:
                break
            self.generator.next_page(table, 0, UNRANKED)

    @cython.nogil
    def settle_the_able(self, table: Table, movers: HandList) -> cython.void:
        self.able.find(table, movers)
        index: Int
        for index in range(movers.count):
            if movers.has(ABLE_HANDS, index):
                movers.settle(index)

    @cython.nogil
    def look_at_replies(
        self, table: Table, movers: HandList, waiting: HandList, record: Int, depth: Int
    ) -> Int:
        """Find the hands that a move leaves stuck. Returns how many hands can make it, if it needs a node."""
        move: Word = self.pending.words[record]
        spent: Word = cards_spent(move) & table.unseen
        count: Int = movers.choose(spent)
        if not count or not self.pending.has_room(ACTION_WORDS):
            return 0
        table.child.follow(table, move)
        waiting.take_turn(spent)
        self.able.find(table.child, waiting)
        index: Int
        for index in range(waiting.width):
            stuck: Word = waiting.part(POSSIBLE_HANDS, index) & ~waiting.part(ABLE_HANDS, index)
            self.pending.words[record + MOVE_STUCK + index] = stuck
        for index in range(count):
            if not waiting.can_face(ABLE_HANDS, movers.hands[movers.chosen[index]]):
                self.note_win(movers, movers.chosen[index], move, depth)
        if table.child.hands[table.mover] or table.child.hidden[table.mover]:
            self.pending.words[record + MOVE_HOLDERS] = count
            return count
        # The hand is empty, so it was the only one with this move, and any reply beats it.
        self.writer.add_action(movers, movers.chosen[0], record, 0)
        for index in range(waiting.width):
            waiting.include_part(THREATENED_HANDS, index, self.pending.words[record + MOVE_STUCK + index])
        return 0

    @cython.nogil
    def note_win(self, movers: HandList, index: Int, move: Word, depth: Int) -> cython.void:
        """The root keeps every move of every hand, so that each has a value."""
        if not movers.wins[index]:
            movers.wins[index] = move
        if depth:
            movers.settle(index)

    @cython.nogil
    def descend(
        self, table: Table, movers: HandList, waiting: HandList, record: Int, depth: Int, share: Real
    ) -> Int:
        """Build the tree after a move, and give the hands their actions. Returns the slots that it takes."""
        move: Word = self.pending.words[record]
        spent: Word = cards_spent(move) & table.unseen
        count: Int = movers.choose(spent)
        size: Int = self.tree.size
        choices: Int = self.writer.choices
        done: Real = self.done + share
        entry: Int
        self.root_children += depth == 0
        if depth == 0 and self.root_children % self.parts != self.part:
            return self.leave_to_another_part(movers, record, count)
        for entry in range(count):
            waiting.child.hands[entry] = movers.hands[movers.chosen[entry]] ^ spent
        if count and self.writer.write_list(waiting.child, count):
            table.child.follow(table, move)
            waiting.take_turn(spent)
            child: Int = self.visit(table.child, waiting, waiting.child, depth + 1, share)
            self.pending.words[record + MOVE_CHILD] = child
        self.done = done
        if not count or self.meter.halted or not self.pending.has_room(ACTION_WORDS * count):
            return 0
        waiting.threaten(DOUBTFUL_HANDS, waiting.child, LISTED_HANDS)
        before: Int = self.pending.size
        for entry in range(count):
            index: Int = movers.chosen[entry]
            if not waiting.child.has(THREATENED_HANDS, entry):
                self.note_win(movers, index, move, depth)
            has_hope: Flag = waiting.can_face(DOUBTFUL_HANDS, movers.hands[index])
            if not depth or (has_hope and movers.has(DOUBTFUL_HANDS, index)):
                self.writer.add_action(movers, index, record, self.pending.words[record + MOVE_SLOT] + entry)
        if self.pending.size > before:
            return count
        self.tree.size, self.writer.choices = size, choices
        return 0

    @cython.nogil
    def leave_to_another_part(self, movers: HandList, record: Int, count: Int) -> Int:
        """The chosen hands get their actions and slots, as in every part."""
        self.pending.words[record + MOVE_CHILD] = 0
        entry: Int
        for entry in range(count if self.pending.has_room(ACTION_WORDS * count) else 0):
            slot: Int = self.pending.words[record + MOVE_SLOT] + entry
            self.writer.add_action(movers, movers.chosen[entry], record, slot)
        return count
