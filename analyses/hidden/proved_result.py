"""Proving win, loss or open when some cards of other hands are hidden: see docs/values.md.

These hold for every world. Nothing here counts worlds or estimates.
"""

from array import array
from collections.abc import Iterator
from itertools import chain, islice

from analyses.hidden.information_set_search import wins_against_every_world
from analyses.hidden.tiers import settle_every_world, suits_tiers
from analyses.hidden.worlds import (
    Hands,
    count_worlds,
    every_filling,
    every_world,
    sampled_fillings,
    with_hands,
)
from solver.game.move import Move
from solver.game.rules import after, is_stuck, possible_draws
from solver.kernel.constants import UNDECIDED
from solver.position import Position
from solver.search.budget import OutOfBudget
from solver.search.prover import Prover
from solver.search.searcher import NO_NODE_LIMIT

WITNESS_SAMPLES = 2000  # tried first, since neighbouring worlds are alike
WORLDS_A_SAMPLE = 30  # drawing one costs about as much as listing so many
LARGEST_BATCH = 256


def is_sure_win(prover: Prover, position: Position, move: Move | None, seat: int) -> bool:
    """Whether one strategy wins against every hand, after a move or from the position itself."""
    if move is None:
        return _is_sure_win(prover, position, seat)
    draws = possible_draws(position, move) if position.mover == seat else []  # it does not see another's
    return all(
        _is_sure_win(prover, after(position, named), seat)
        for named in (map(move.naming, draws) if draws else [move])
    )


def is_lost_in_every_world(
    prover: Prover, position: Position, move: Move | None, seat: int, seed: int, jobs: int | None = 1
) -> bool:
    if position.mover == seat and (is_stuck(position) if move is None else move.passes):
        return True
    worlds = count_worlds(position)
    samples = islice(sampled_fillings(position, seed), min(WITNESS_SAMPLES, worlds // WORLDS_A_SAMPLE))
    if not _are_lost(prover, position, move, seat, samples):
        return False
    if worlds > WITNESS_SAMPLES and suits_tiers(position, seat):
        return all(
            block.witness is None for block in settle_every_world(prover, position, seat, [move], jobs)
        )
    return _are_lost(prover, position, move, seat, every_filling(position))


def _are_lost(
    prover: Prover, position: Position, move: Move | None, seat: int, worlds: Iterator[Hands]
) -> bool:
    """The kernel takes them in growing batches, and asks whether another seat forces the win."""
    size, others = 1, [other for other in position.seats_in if other != seat]
    while batch := list(islice(worlds, size)):
        for other in others:
            hands = array("Q", chain.from_iterable(batch))
            verdicts = prover.decide_worlds(position, other, hands, [move], NO_NODE_LIMIT) if batch else b""
            if len(verdicts) < len(batch) or UNDECIDED in verdicts:
                raise OutOfBudget
            batch = [world for world, is_forced in zip(batch, verdicts, strict=True) if not is_forced]
        for world in (with_hands(position, hands) for hands in batch):
            if len(others) == 1:
                return False
            if (prover.move_result(world, move, seat) if move else prover.result(world, seat)) != "loss":
                return False
        size = min(4 * size, LARGEST_BATCH)
    return True


def _is_sure_win(prover: Prover, position: Position, seat: int) -> bool:
    if prover.forces_win(position, seat):
        return True
    # The kernel lets a hidden hand pass whenever its shown cards allow. Under pass=stuck the hidden
    # ones may forbid it, so only there can the kernel's no be too harsh.
    if not (position.variant.pass_stuck and len(position.seats_in) > 2 and position.has_hidden):
        return False
    return all(
        prover.forces_win(world, seat) for world in every_world(position)
    ) and wins_against_every_world(prover, position, seat)
