"""Refuting doom, or a forced win, by one world and one run of draws.

A strategy that forces the win does so against every hand and every draw. So a seat that cannot force it in
one world, with the deck in one order, cannot force it at all, and that search is far smaller.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice
from random import Random

from analyses import portions
from analyses.hidden.proved_result import is_sure_win
from analyses.hidden.tiers import settle_every_world, suits_tiers
from analyses.hidden.worlds import count_worlds, every_world, sample_deck, with_hands
from solver.game.cards import COLOURS, cards_in, colour_of, number_of, set_of
from solver.game.rules import is_stuck
from solver.position import Position
from solver.search.prover import Prover, Result
from solver.search.searcher import NO_NODE_LIMIT

# How many cases are tried, and the nodes for each. Hard ones are dropped, since any one will do.
FRIENDLY_TRIES = ((40, 5_000), (60, 25_000), (60, 125_000), (60, 600_000))
REFUTING_TRIES = (
    (3, 1_000),
    (6, 5_000),
    (6, 25_000),
    (4, 125_000),
    (3, 600_000),
    (3, 3_000_000),
    (3, 15_000_000),
)
FRIENDLY, HOSTILE = 1, -1
PROMPT_NODES = 200_000  # for a sure win, by default: it is rare, and the seat is known not to be doomed
FEW_WORLDS = 2000  # which are tried one by one


@dataclass(frozen=True, slots=True)
class Verdict:
    result: Result
    witness: Position | None = None  # a world in which the seat is not lost


def hidden_verdict(
    prover: Prover, position: Position, seat: int, seed: int = 0, jobs: int | None = 1
) -> Verdict:
    """Stops at the first worlds that settle the result. Out of budget, it is `unknown`."""
    if position.mover == seat and is_stuck(position):
        return Verdict("loss")
    witness = None
    with prover.portion():
        witness = _friendly_witness(prover, position, seat, seed) or _any_witness(
            prover, position, seat, jobs
        )
        if witness is None:
            return Verdict("loss")
        with prover.portion(nodes=PROMPT_NODES if prover.budget.is_default else NO_NODE_LIMIT):
            return Verdict("win" if forces_win(prover, position, seat, seed) else "open", witness)
    return Verdict("unknown", witness)


def forces_win(prover: Prover, position: Position, seat: int, seed: int) -> bool:
    """The whole search takes turns with single cases, any of which may refute it."""
    if position.has_hidden or position.has_chance:
        cases = (
            _with_draws(_stacked_world(position, HOSTILE, seed, index), seed, index) for index in count()
        )
        for tries, nodes in REFUTING_TRIES:
            with prover.portion(nodes=2 * nodes):
                return is_sure_win(prover, position, None, seat)
            for case in islice(cases, tries):
                with prover.portion(nodes=nodes):
                    if not prover.forces_win(case, seat):
                        return False
    return is_sure_win(prover, position, None, seat)


def _stacked_world(position: Position, mood: int, seed: int, index: int) -> Position:
    """Friendly hands are weak: low cards, of few colours, without icons. Hostile ones are the opposite.

    The blend varies from one index to the next.
    """
    rng, hands, left = Random(f"stacked {seed} {index}"), list(position.hands), position.unseen
    by_colour, by_icon = rng.random() * (mood == FRIENDLY), rng.random() * position.variant.icons
    by_luck = rng.random() ** 3
    for seat in sorted(position.seats_in, key=lambda seat: rng.random()):
        colours = [rng.random() for _ in COLOURS]
        strengths = {
            card: number_of(card) / 7
            + 1.5 * by_colour * colours[colour_of(card)]
            + 1.5 * by_icon * (number_of(card) % 2)
            + by_luck * rng.random()
            for card in cards_in(left)
        }
        cards = set_of(sorted(strengths, key=lambda card: mood * strengths[card])[: position.hidden[seat]])
        hands[seat], left = hands[seat] | cards, left ^ cards
    return with_hands(position, tuple(hands))


def _friendly_witness(prover: Prover, position: Position, seat: int, seed: int) -> Position | None:
    if count_worlds(position) <= FEW_WORLDS and not position.has_chance:
        return None
    indices = count()
    with prover.portion(portions.FRIENDLY_WORLDS):
        for tries, nodes in FRIENDLY_TRIES:
            for index in islice(indices, tries):
                if prover.is_spent:
                    return None
                world = _stacked_world(position, FRIENDLY, seed, index)
                with prover.portion(nodes=nodes):
                    if _is_alive(prover, _with_draws(world, seed, index), seat):
                        return world
    return None


def _any_witness(prover: Prover, position: Position, seat: int, jobs: int | None) -> Position | None:
    """None only if every world is lost."""
    witnesses: Iterator[Position | None]
    if count_worlds(position) > FEW_WORLDS and suits_tiers(position, seat):
        witnesses = (block.witness for block in settle_every_world(prover, position, seat, [None], jobs))
    else:
        witnesses = (world for world in every_world(position) if _is_alive(prover, world, seat))
    return next(filter(None, witnesses), None)


def _is_alive(prover: Prover, world: Position, seat: int) -> bool:
    """Whether its result is not a loss."""
    others = [other for other in world.seats_in if other != seat]
    if any(prover.forces_win(world, other) for other in others):
        return False
    return len(others) == 1 or prover.has_winning_line(world, seat)


def _with_draws(world: Position, seed: int, index: int) -> Position:
    return sample_deck(world, seed, index) if world.has_chance else world
