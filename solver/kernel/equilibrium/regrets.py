"""One seat's pass over the tree: a step of CFR+, or an exact best response to the other's average strategy.

A vector has a number for each hand of a list. Going down, it is the other seat's *reach*: the hand's weight
times the probability of its moves. Coming up, it is the passing seat's counterfactual value: the reach of the
hands against which the first seat wins. For the second seat the reaches are negative, so both maximise.
"""

import cython

from solver.kernel.core.native import Buffer, Flag, Int, Real, Word
from solver.kernel.equilibrium.card_removal import WHOLE_LIST, CardRemoval
from solver.kernel.equilibrium.hand_list import words_for
from solver.kernel.equilibrium.layout import (
    CHOICE_NUMBERS,
    ENDS_HAND,
    HAS_ROW,
    MOST_LISTED_HANDS,
    MOST_SLOTS,
    NODE_CHOICES,
    NODE_EDGES,
    NODE_HANDS,
    NODE_HEADER,
    NODE_LABELS,
    NODE_SLOTS,
    ROW_START,
    SLOT_BITS,
)
from solver.kernel.equilibrium.subset_sums import SubsetSums


@cython.final
@cython.cclass
class RegretPasses:
    """`vectors` begin with one for the first seat's hands and one for the second's. The rest is a stack.

    A node of a pass is one action.
    """

    words: Buffer[Word]
    choices: Buffer[cython.float]  # any strategy gives true bounds, so these need less precision
    vectors: Buffer[Real]
    parent: Int  # of the root
    root: Int
    removal: CardRemoval
    sums: SubsetSums
    learns: Flag
    regret_weight: Real  # of this step
    average_weight: Real  # with the sign of the reaches
    nodes: Int

    def __init__(
        self,
        words: Buffer[Word],
        choices: Buffer[cython.float],
        vectors: Buffer[Real],
        scratch: Buffer[Real],
        parent: Int,
        root: Int,
    ) -> None:
        self.words, self.choices, self.vectors, self.parent, self.root = words, choices, vectors, parent, root
        self.removal = CardRemoval(words, vectors, scratch, len(scratch))
        self.sums = SubsetSums(words, vectors, scratch)

    def run(self, is_first: Flag, with_root: Flag, regret_weight: Real, average_weight: Real) -> int:
        """Add the seat's values to its vector, and return the nodes. With no weights it is a best response.

        The first seat's pass adds to the root's slots, and leaves the values of the root's actions after
        them. Without the root, it ends at those slots, and the second seat's pass begins from them.
        """
        seconds: Int = self.words[self.parent + NODE_HANDS]
        slots: Int = seconds + self.words[self.root + NODE_HANDS]
        self.regret_weight, self.average_weight = regret_weight, average_weight
        self.learns, self.nodes = regret_weight != 0, 0
        with cython.nogil:
            if with_root and is_first:
                self.choose(self.parent, self.root, 0, seconds, slots)
            elif with_root:
                self.wait(self.parent, self.root, 0, seconds, slots)
            elif is_first:
                self.follow_own_moves(self.root, seconds, slots)
            else:
                self.follow_other_moves(self.root, seconds, slots)
        return self.nodes

    def face(self) -> None:
        """Add to each of the first seat's hands the weight of the hands that it can face."""
        seconds: Int = self.words[self.parent + NODE_HANDS]
        with cython.nogil:
            self.removal.sources.load(self.root, WHOLE_LIST)
            self.removal.targets.load(self.parent, WHOLE_LIST)
            self.removal.add(seconds, 0)

    @cython.nogil
    def clear_slots(self, node: Int, slots: Int) -> Int:
        """Returns their end. The root's are the caller's."""
        end: Int = slots + self.words[node + NODE_SLOTS]
        slot: Int
        for slot in range(end if node == self.root else slots, end):
            self.vectors[slot] = 0
        return end

    @cython.nogil
    def follow_own_moves(self, node: Int, reaches: Int, slots: Int) -> cython.void:
        top: Int = slots + self.words[node + NODE_SLOTS]
        edge: Int
        for edge in range(self.words[node + NODE_EDGES], self.words[node + NODE_LABELS]):
            first_slot: Int = self.words[edge] & MOST_SLOTS
            self.wait(node, self.words[edge] >> SLOT_BITS, reaches, slots + first_slot, top)

    @cython.nogil
    def follow_other_moves(self, node: Int, values: Int, slots: Int) -> cython.void:
        """A move that no hand makes adds nothing, so it is not followed."""
        top: Int = slots + self.words[node + NODE_SLOTS]
        edge: Int
        for edge in range(self.words[node + NODE_EDGES], self.words[node + NODE_LABELS]):
            child: Int = self.words[edge] >> SLOT_BITS
            first_slot: Int = self.words[edge] & MOST_SLOTS
            if self.is_reached(slots + first_slot, self.words[child + NODE_HANDS]):
                self.choose(node, child, values, slots + first_slot, top)

    @cython.nogil
    def choose(self, parent: Int, node: Int, values: Int, reaches: Int, slots: Int) -> cython.void:
        """The passing seat is to move."""
        if self.removal.targets.load(parent, node + NODE_HEADER):
            self.removal.sources.load(node, WHOLE_LIST)
            self.removal.add(reaches, values)
        top: Int = self.clear_slots(node, slots)
        end: Int = self.words[node + NODE_EDGES]
        self.follow_own_moves(node, reaches, slots)
        width: Int = words_for(ROW_START + self.words[node + NODE_HANDS])
        choice: Int = CHOICE_NUMBERS * self.words[node + NODE_CHOICES]
        at: Int = node + NODE_HEADER + words_for(self.words[parent + NODE_HANDS])
        self.sums.load(reaches, self.words[node + NODE_HANDS])
        first: Int = top  # of the values of one hand's actions
        while at < end:
            action: Word = self.words[at]
            if action & HAS_ROW:
                self.vectors[top] = self.sums.sum_over(at)
                at += width
            else:
                self.vectors[top] = self.vectors[slots + (action >> ROW_START)]
                at += 1
            top += 1
            if action & ENDS_HAND:
                count: Int = top - first
                value: Real = self.decide(first, count, choice) if count > 1 else self.vectors[first]
                self.vectors[values + (action & MOST_LISTED_HANDS)] += value
                choice += CHOICE_NUMBERS * count if count > 1 else 0
                self.nodes += count
                first = top

    @cython.nogil
    def decide(self, values: Int, count: Int, choice: Int) -> Real:
        """What a hand's choice between its actions is worth. When learning, their regrets change."""
        value: Real = self.vectors[values]
        action: Int
        if not self.learns:
            for action in range(1, count):
                value = max(value, self.vectors[values + action])
            return value
        total: Real = self.total(choice, count)
        value = 0
        for action in range(count):
            odds: Real = self.choices[choice + CHOICE_NUMBERS * action] if total else 1
            value += odds * self.vectors[values + action]
        value /= total if total else count
        for action in range(count):
            at: Int = choice + CHOICE_NUMBERS * action
            regret: Real = self.regret_weight * (self.vectors[values + action] - value)
            self.choices[at] = max(0.0, self.choices[at] + regret)
        return value

    @cython.nogil
    def wait(self, parent: Int, node: Int, reaches: Int, values: Int, slots: Int) -> cython.void:
        """The other seat is to move."""
        if self.removal.sources.load(parent, node + NODE_HEADER):
            self.removal.targets.load(node, WHOLE_LIST)
            self.removal.add(reaches, values)
        self.clear_slots(node, slots)
        end: Int = self.words[node + NODE_EDGES]
        width: Int = words_for(ROW_START + self.words[node + NODE_HANDS])
        choice: Int = CHOICE_NUMBERS * self.words[node + NODE_CHOICES] + (not self.learns)
        at: Int = node + NODE_HEADER + words_for(self.words[parent + NODE_HANDS])
        self.sums.clear(self.words[node + NODE_HANDS])
        _action: Int
        while at < end:
            hand: Int = self.words[at] & MOST_LISTED_HANDS
            count: Int = self.count_actions(at, width)
            total: Real = self.total(choice, count) if count > 1 else 0
            for _action in range(count):
                reach: Real = self.vectors[reaches + hand]
                if count > 1:
                    reach *= self.choices[choice] / total if total else 1.0 / count
                    if self.learns:
                        self.choices[choice + 1] += self.average_weight * reach
                    choice += CHOICE_NUMBERS
                if self.words[at] & HAS_ROW:
                    if reach:
                        self.sums.add_to_each(at, reach)
                    at += width
                else:
                    slot: Int = self.words[at] >> ROW_START
                    self.vectors[slots + slot] = reach
                    at += 1
            self.nodes += count
        self.sums.unload(values)
        self.follow_other_moves(node, values, slots)

    @cython.nogil
    def count_actions(self, at: Int, width: Int) -> Int:
        """Of the hand whose first lies here."""
        count: Int = 1
        while not self.words[at] & ENDS_HAND:
            at += width if self.words[at] & HAS_ROW else 1
            count += 1
        return count

    @cython.nogil
    def total(self, choice: Int, count: Int) -> Real:
        total: Real = 0
        action: Int
        for action in range(count):
            total += self.choices[choice + CHOICE_NUMBERS * action]
        return total

    @cython.nogil
    def is_reached(self, reaches: Int, count: Int) -> Flag:
        index: Int
        for index in range(count):  # noqa: SIM110  (a generator would need the GIL)
            if self.vectors[reaches + index]:
                return True
        return False
