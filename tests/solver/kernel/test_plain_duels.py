"""The search of plain duels against the naive solver, and against the general expectation on larger ones."""

import random
from dataclasses import replace

import pytest

from solver.game.cards import ALL_CARDS, cards_in, set_of
from solver.game.variant import OBJECTIVES
from solver.position import parse_position
from solver.search.budget import Budget
from solver.search.prover import Prover
from solver.search.searcher import GOALS
from tests.support.naive import Naive, TooLarge
from tests.support.positions import random_position
from tests.support.provers import UNLIMITED, Interpreted, compiled_only

TINY_MEMO = Budget(seconds=None, memory_mb=0.004)
SMALL_MEMO = Budget(seconds=None, memory_mb=0.1)
NO_PLAIN_DUELS = -1
LONG_DUELS = [
    "R7O3/B4 | Y6I5/G5",
    "O6Y6G6V5/R5R4O3G3 | G7B7I7O4/G4V4Y2R1 rule=V turn=2",
    "R6I1/R7 | G6V5/V2 rule=B",
]


def drawing_duel(seed, hand, pool, palette=1):
    """High cards go to the hands and the pool, so that draws are many. Some seeds start with a third seat."""
    rng = random.Random(f"plain {seed}")
    stock = sorted(cards_in(ALL_CARDS), key=lambda card: card + rng.uniform(0, 60))
    position = random_position(seed, "advanced", 3 if seed % 7 == 0 else 2, known=0)

    def dealt(size, end):
        return tuple(
            set_of(stock.pop(end) for _ in range(size - (rng.random() < 0.2)))
            if seat in position.seats_in
            else 0
            for seat in range(position.players)
        )

    hands = dealt(hand if len(position.seats_in) == 2 else min(hand, 2), -1)
    palettes = dealt(palette + rng.randint(0, 1), 0)
    deck = (stock.pop(),) if seed % 11 == 0 else ()
    pool = min(pool, len(stock))
    return replace(
        position,
        hands=hands,
        palettes=palettes,
        variant=replace(position.variant, pass_stuck=seed % 13 == 0),
        deck=deck,
        deck_unknown=rng.randint(1, pool) if seed % 4 == 0 else pool,
        gone=set_of(stock[: len(stock) - pool]),
    )


def question(position, seed):
    """A seat and an objective. Points are asked most, as they take the most search."""
    seat = position.seat_after(position.mover) if seed % 5 == 0 else position.mover
    return seat, OBJECTIVES[seed // 2 % 3] if seed % 2 else "points"


def values(solver, position, seed):
    asked = question(position, seed)
    return [
        solver.value(position, *asked),
        *(solver.move_value(position, m, *asked) for m in position.moves()),
    ]


def prover_with_plain_hands_up_to(hand):
    prover = Prover(UNLIMITED)
    prover._kernel.limit_plain_duels(hand)
    return prover


@pytest.mark.parametrize(("hand", "pool", "seeds"), [(1, 6, 60), (2, 4, 24), (3, 2, 6)])
def test_values_agree_with_the_naive_solver(hand, pool, seeds):
    provers = [Prover(UNLIMITED), Prover(TINY_MEMO)]
    compared = 0
    for seed in range(seeds):
        position = drawing_duel(seed, hand, pool, palette=hand)
        try:
            expected = values(Naive(2000), position, seed)
        except TooLarge:
            continue
        compared += 1
        assert [values(prover, position, seed) for prover in provers] == [expected] * 2, position
    assert compared >= seeds // 2


@compiled_only
@pytest.mark.parametrize(
    ("hand", "pool", "palette", "seeds"),
    [(1, 12, 1, 200), (2, 8, 1, 60), (2, 49, 5, 40), (3, 6, 3, 30), (4, 4, 4, 20), (5, 2, 4, 6)],
)
def test_values_agree_with_the_general_expectation(hand, pool, palette, seeds):
    general = prover_with_plain_hands_up_to(NO_PLAIN_DUELS)
    provers = [Prover(UNLIMITED), Prover(SMALL_MEMO), prover_with_plain_hands_up_to(hand - 1)]
    compared = 0
    for seed in range(seeds):
        position = drawing_duel(seed, hand, pool, palette)
        expected = None
        with general.portion(nodes=150_000):
            expected = values(general, position, seed)
        if expected:
            compared += 1
            assert [values(prover, position, seed) for prover in provers] == [expected] * 3, position
    assert compared >= seeds // 2
    assert provers[0].nodes != general.nodes


@compiled_only
def test_bounds_hold_the_value_at_every_horizon_and_wherever_the_nodes_run_out():
    general, prover = prover_with_plain_hands_up_to(NO_PLAIN_DUELS), Prover(UNLIMITED)
    cut_short = 0
    for seed in range(40):
        position = drawing_duel(seed, 2 + seed % 2, pool=5, palette=2)
        seat, objective = question(position, seed)
        value = general.value(position, seat, objective)
        prover.restart()
        for horizon in range(5, -1, -1):
            for nodes in (3, 20, 150, 10**9):  # the memo keeps what each halted search left
                with prover.portion(nodes=nodes):
                    low, high, _ = prover.expectation(position, seat, GOALS[objective], horizon)
                assert low <= value <= high, position
                cut_short += low < high
        assert low == high
    assert cut_short > 100


@compiled_only
@pytest.mark.parametrize("budget", [UNLIMITED, TINY_MEMO])
def test_compiled_and_interpreted_search_the_same_nodes(budget):
    compiled, interpreted = Prover(budget), Interpreted(budget)
    for seed in range(1, 7):
        position = drawing_duel(seed, 2, pool=3, palette=2)
        assert values(compiled, position, seed) == values(interpreted, position, seed)
        assert compiled.nodes == interpreted.nodes


@compiled_only
def test_a_limit_on_nodes_gives_the_same_bounds_whatever_was_searched_before():
    budget = Budget(seconds=None, nodes=50_000)
    used = Prover(budget)
    for position in (parse_position(f"{cards} mode=advanced") for cards in LONG_DUELS):
        used.restart()
        found = [e.expectation(position, position.mover, GOALS["points"], 0) for e in (used, Prover(budget))]
        assert found[0] == found[1]
        assert used.nodes == budget.nodes
