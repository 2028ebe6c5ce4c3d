"""A seat's chance of winning the round, whoever is to move, and how its hand ranks."""

from contextlib import suppress
from dataclasses import replace

from analyses.advice.knowledge import Knowledge
from analyses.advice.ranges import Ranges
from solver.game.cards import CardSet
from solver.game.variant import Objective
from solver.game.view import View
from solver.position import Position
from solver.search.budget import OutOfBudget
from solver.search.estimator import Estimator, Outlook

WORLDS = 256  # for a seat that waits
READING_NODES = 12_000
WEIGHED_WORLDS = 512
MOST_NODES = 300_000  # a composed hand can have thousands of moves
RIVAL_HANDS = 400  # that the seat's own is ranked among
RIVAL_HANDS_WAITING = 80
WORLDS_A_RIVAL_HAND = 32
FEWEST_RIVAL_HANDS = 25


def waiting_outlook(view: View[Position], seat: int, objective: Objective, seed: int = 0) -> Outlook:
    """The seat's outlook once the engine has played through its next turn. Its hand must be shown.

    Raises `OutOfBudget` where the hands have far too many moves.
    """
    knowledge = Knowledge(view, seat)
    estimator = Estimator(view.position, objective, knowledge.cards_scored)
    estimator.node_limit = MOST_NODES
    return _played_on(knowledge, estimator, WORLDS, seed)


def hand_percentile(position: Position, seat: int, seed: int = 0) -> float | None:
    """The percentage of the hands of its size that would have a lower chance here; equals count half.

    They are dealt from the seat's own cards and the unseen ones. None if there is no other such hand,
    or if they have far too many moves.
    """
    hand, estimator = position.hands[seat], Estimator(position, "win")
    if not (hand and position.unseen):
        return None
    estimator.node_limit = MOST_NODES

    def chance(cards: CardSet, worlds: int) -> float:
        held = replace(position, hands=(*position.hands[:seat], cards, *position.hands[seat + 1 :]))
        if seat == position.mover:
            return estimator.best_chance(held)
        return _played_on(Knowledge(View.at(held), seat), estimator, worlds, seed).chance

    count = RIVAL_HANDS if seat == position.mover else RIVAL_HANDS_WAITING
    dealt = estimator.deal(count, hand | position.unseen, hand.bit_count(), seed)
    others: list[float] = []
    with suppress(OutOfBudget):
        own = chance(hand, WORLDS)
        others.extend(chance(cards, WORLDS_A_RIVAL_HAND) for cards in dealt)
    if len(others) < FEWEST_RIVAL_HANDS:
        return None
    return 50 * sum((other < own) + (other <= own) for other in others) / len(others)


def _played_on(knowledge: Knowledge, estimator: Estimator, worlds: int, seed: int) -> Outlook:
    position, ranges = knowledge.position, Ranges(knowledge, estimator, seed, READING_NODES, WEIGHED_WORLDS)
    private = knowledge.private_in(position)
    return estimator.roll_out(position, knowledge.viewer, private, None, ranges.worlds(0, worlds), 1, seed)[0]
