"""The kernel against the naive solver, and compiled against interpreted."""

import random
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

from solver.dealing import deal
from solver.game.variant import Variant
from solver.kernel_build import source_digest
from solver.position import parse_position
from solver.search.budget import Budget
from solver.search.prover import Prover
from solver.search.searcher import Goal
from tests.support.differential import EDITIONS, KINDS, answers, disagreements, sample
from tests.support.naive import Naive
from tests.support.positions import random_position
from tests.support.provers import UNLIMITED, Interpreted, compiled_only


@compiled_only
def test_the_build_is_of_this_source():
    from solver._compiled import SOURCE_DIGEST

    assert source_digest() == SOURCE_DIGEST, (
        "solver/kernel changed since the build: run pip install -e . again"
    )


@pytest.mark.parametrize(("mode", "players", "chance"), KINDS)
def test_kernel_agrees_with_the_naive_solver(mode, players, chance):
    provers = [Prover(UNLIMITED), Prover(Budget(seconds=None, memory_mb=0.004))]
    for seed in range(33):
        assert disagreements(provers, seed, mode, players, chance) == []


@pytest.mark.parametrize(("mode", "players", "chance"), [kind for kind in KINDS if Variant(kind[0]).icons])
def test_kernel_agrees_with_the_naive_solver_in_other_editions(mode, players, chance):
    provers = [Prover(UNLIMITED)]
    for seed in range(1, 16):
        assert disagreements(provers, seed, mode, players, chance, EDITIONS[seed % len(EDITIONS)]) == []


@compiled_only
@pytest.mark.parametrize(("mode", "players", "chance"), KINDS)
def test_compiled_and_interpreted_search_the_same_nodes(mode, players, chance):
    compiled, interpreted = Prover(UNLIMITED), Interpreted(UNLIMITED)
    for seed in range(1, 7):
        position, _ = sample(seed, mode, players, chance)
        assert answers(compiled, position, seed) == answers(interpreted, position, seed)
        assert compiled.nodes == interpreted.nodes
        move = position.moves()[0]
        playouts = [
            e.playout_mean(position, move, position.mover, "points", 5, seed) for e in (compiled, interpreted)
        ]
        assert playouts[0] == playouts[1]


@compiled_only
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_basic_search_agrees_with_the_general_one_on_whole_deals(players):
    """With an empty deck, advanced play has the moves of basic play, but takes the general search."""
    prover = Prover(UNLIMITED)
    for index in range(40):
        basic = deal(3, index, players)
        general = parse_position(f"{basic} mode=advanced deck=")
        assert prover.forced(basic) == prover.forced(general)
        assert prover.turns(basic) == prover.turns(general)


@compiled_only
@pytest.mark.parametrize("players", [2, 3])
def test_what_one_move_limit_proved_answers_others_as_the_general_search_does(players):
    basic, general, answers_seen = Prover(UNLIMITED), Prover(UNLIMITED), set()
    for index in range(12):
        rng, start = random.Random(index), deal(4, index, players, hand_size=8 - players)
        twin = parse_position(f"{start} mode=advanced deck=")
        asked = [(move, seat, limit) for move in start.moves() for seat in (0, 1) for limit in range(9)]
        for move, seat, limit in rng.sample(asked, min(150, len(asked))):
            wins = basic.wins_in(start.play(move), seat, limit)
            assert wins == general.wins_in(twin.play(move), seat, limit), (start, move, seat, limit)
            answers_seen.add(wins)
    assert answers_seen == {False, True}


def test_a_pool_too_large_for_64_bits_still_gives_exact_fractions():
    position = parse_position("G7I5/R7V6V5O3Y3R2 | O7Y7/B7R6O6R4Y4I1 rule=V turn=2 mode=advanced")
    move = next(move for move in position.moves() if str(move) == ":O7+")
    assert Prover(UNLIMITED).move_value(position, move, 1, "points") == Fraction(-520, 33)


@pytest.mark.parametrize("seed", range(12))
def test_bounds_at_every_horizon_hold_the_true_value(seed):
    position = random_position(seed, ("advanced", "expert")[seed % 2], 2, hand=2, known=0, unknown=3, pool=4)
    value = Naive().value(position, position.mover, "points")
    prover = Prover(UNLIMITED)
    for horizon in range(4, -1, -1):
        low, high, _ = prover.expectation(position, position.mover, Goal.POINTS, horizon)
        assert low <= value <= high
    assert low == high


def test_moves_that_need_several_pages_are_all_searched():
    """Each 5 doubles the moves. The loser must have every one refuted, and the winner must find its one."""
    naive, prover = Naive(), Prover(UNLIMITED)
    for opponent in ("G7/R6", "O4/R1R2"):
        position = parse_position(f"R5O5Y5B7I4V2/G2I6 | {opponent} turn=1 mode=expert deck=")
        assert len(position.moves()) > 256
        assert prover.value(position, 0, "points") == naive.value(position, 0, "points")


@compiled_only
def test_two_threads_do_not_disturb_each_other():
    def solve(index):
        prover = Prover(UNLIMITED)
        position = deal(5, index, variant=Variant("advanced"), hand_size=6, known_deck=True)
        return prover.value(position, position.mover, "points"), prover.nodes

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(solve, range(16))) == list(map(solve, range(16)))
