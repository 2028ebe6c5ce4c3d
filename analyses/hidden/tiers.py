"""Every world of a basic duel, tier by tier: first against one hidden card, then two, and so on."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import comb

from analyses.hidden.worlds import with_hands
from analyses.parallel.threads import run_in_order
from solver.game.cards import CardSet
from solver.game.move import Move
from solver.game.rules import after
from solver.game.variant import HAND_SIZE
from solver.position import Position
from solver.search.budget import OutOfBudget
from solver.search.prover import Prover
from solver.search.searcher import TierBlock

STEMS_PER_BLOCK = 200_000  # a larger block shares more work, and a smaller one is easier to share out
TIERS_SHARE_OF_MEMORY = 0.25


@dataclass(frozen=True, slots=True)
class Settled:
    """What one block adds. Only a block of the top tier has worlds."""

    column: int
    winnable: int
    witness: Position | None  # one of the winnable worlds
    progress: float  # the share of all blocks' stems that is done


def suits_tiers(position: Position, seat: int) -> bool:
    if position.variant.mode != "basic" or len(position.seats_in) != 2:
        return False
    sizes = [position.hands[each].bit_count() + position.hidden[each] for each in position.seats_in]
    return max(sizes) <= HAND_SIZE and position.has_hidden and not position.hidden[seat]


def settle_every_world(
    prover: Prover, position: Position, seat: int, moves: Sequence[Move | None], jobs: int | None
) -> Iterator[Settled]:
    """A column for each of the seat's moves, where None is the position itself. Raises `OutOfBudget`."""
    foe = position.seat_after(seat)
    unseen, top = position.unseen.bit_count(), position.hidden[foe]
    starts = {
        column: position if move is None else after(position, move)
        for column, move in enumerate(moves)
        if move is None or not move.passes
    }
    stems = {hidden: comb(unseen, hidden - 1) for hidden in range(1, top + 1)}
    kept_bytes = 8 * sum(stems[hidden] for hidden in range(1, top)) + 1
    at_once = int(TIERS_SHARE_OF_MEMORY * prover.budget.memory_mb * 2**20 / kept_bytes)
    if not at_once:
        stems, at_once = {top: stems[top]}, len(moves)
    columns, done, total = list(starts), 0, len(starts) * sum(stems.values())
    for first in range(0, len(columns), at_once):
        tiers = {column: array("Q") for column in columns[first : first + at_once]}
        for hidden, count in stems.items():
            below = tiers
            tiers = {column: array("Q", [0]) * (count if hidden < top else 0) for column in below}
            blocks = [
                (column, TierBlock(hidden, ranks, below[column], tiers[column]))
                for column in tiers
                for ranks in _blocks_of(count)
            ]
            answers = run_in_order(prover, jobs, partial(_settle, starts, seat), blocks)
            for column, block in blocks:
                if (answer := next(answers, None)) is None:
                    raise OutOfBudget
                done += len(block.ranks)
                winnable, cards = answer if hidden == top else (0, 0)
                yield Settled(column, winnable, _world(position, foe, cards) if cards else None, done / total)


def _blocks_of(stems: int) -> Iterator[range]:
    blocks = -(-stems // STEMS_PER_BLOCK)
    return (range(stems * index // blocks, stems * (index + 1) // blocks) for index in range(blocks))


def _settle(
    starts: dict[int, Position], seat: int, worker: Prover, task: tuple[int, TierBlock]
) -> tuple[int, CardSet] | None:
    column, block = task
    with worker.portion():
        return worker.settle_tier(starts[column], seat, block)
    return None


def _world(position: Position, foe: int, cards: CardSet) -> Position:
    return with_hands(position, tuple(hand | cards * (at == foe) for at, hand in enumerate(position.hands)))
