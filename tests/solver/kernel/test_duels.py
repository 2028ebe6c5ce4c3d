"""The duel search against the naive solver and the kernel's other searches, whatever its network guesses."""

import random
from array import array
from dataclasses import replace
from itertools import permutations

import pytest

from solver.dealing import deal
from solver.game.rules import after
from solver.game.variant import Variant
from solver.kernel.duel.network import OUTPUT_BIASES, WEIGHT_BITS, WEIGHT_COUNT, fitted_duel_weights
from solver.position import parse_position
from solver.search.budget import Budget, OutOfBudget
from solver.search.prover import Prover
from solver.search.searcher import Goal
from tests.support.differential import disagreements
from tests.support.positions import random_position
from tests.support.provers import UNLIMITED, Interpreted, compiled_only

TINY_MEMO = Budget(seconds=None, memory_mb=0.004)
LARGEST = 2 << WEIGHT_BITS
MODES = ("icons", "expert")


def random_weights(spread):
    rng = random.Random(spread)
    return [rng.randint(-spread, spread) for _ in range(WEIGHT_COUNT)]


# Guesses of no effort lead to probes alone, and guesses of great effort to best-first search alone.
POOR_NETWORKS = {
    "all is easy": lambda: [0] * WEIGHT_COUNT,
    "all is hard": lambda: [0] * OUTPUT_BIASES + [0, LARGEST, LARGEST],
    "largest sums": lambda: [LARGEST] * WEIGHT_COUNT,
    "noise": lambda: random_weights(200),
}


def guided_by(weights, budget=UNLIMITED, prover_type=Prover):
    prover = prover_type(budget)
    prover._kernel.adopt_weights(array("h", weights))
    return prover


def wins_by_proof_search(prover, position, seat):
    """A limit on the moves keeps a question from the duel search, and no round is this long."""
    return prover.wins_in(position, seat, 100)


def check_against_proof_search(prover, position):
    reference = Prover(UNLIMITED)
    move = prover.winning_move(position)
    assert (move is not None) == wins_by_proof_search(reference, position, position.mover), position
    if move is not None:
        assert move in position.moves()
        assert wins_by_proof_search(reference, after(position, move), position.mover), position


@pytest.mark.parametrize("network", POOR_NETWORKS)
@pytest.mark.parametrize("mode", MODES)
def test_a_poor_network_changes_no_answer(mode, network):
    weights = POOR_NETWORKS[network]()
    provers = [guided_by(weights), guided_by(weights, TINY_MEMO)]
    for seed in range(100, 112):
        assert disagreements(provers, seed, mode, 2, False) == []


@compiled_only
@pytest.mark.parametrize("mode", MODES)
def test_wins_agree_with_the_proof_search(mode):
    """Hands of one to three mostly ask whether a move strands, with every icon among the replies."""
    prover = Prover(UNLIMITED)
    for seed in range(1500):
        check_against_proof_search(prover, random_position(seed, mode, hand=1 + seed % 4, known=6))


@compiled_only
@pytest.mark.parametrize("budget", [UNLIMITED, TINY_MEMO, Budget(seconds=None, memory_mb=0.1)])
def test_fresh_deals_agree_with_the_proof_search(budget):
    for index in range(12):
        position = deal(3, index, variant=Variant("expert"), hand_size=5, known_deck=True)
        check_against_proof_search(Prover(budget), position)


@compiled_only
def test_points_agree_with_the_expectation():
    prover, reference = Prover(UNLIMITED), Prover(UNLIMITED)
    for seed in range(300):
        position = random_position(seed, "expert", hand=2 + seed % 2, known=4)
        low, high, _ = reference.expectation(position, position.mover, Goal.POINTS, horizon=0)
        assert low == high == prover.value(position, position.mover, "points"), position


def near_twins(position):
    """Positions that share a memo with this one, and differ from it in one thing."""
    deck = position.deck
    yield position
    yield replace(position, mover=position.seat_after(position.mover))
    yield replace(position, rule=(position.rule + 1) % 7)
    for drawn in range(1, len(deck)):
        yield replace(position, deck=deck[drawn:])
    for top in permutations(deck[:3]):
        yield replace(position, deck=top + deck[3:])


@compiled_only
def test_the_memo_tells_near_twins_apart():
    prover, reference = Prover(UNLIMITED), Prover(UNLIMITED)
    for seed in range(150):
        for position in near_twins(random_position(seed, "expert", hand=2, known=6)):
            for seat in (0, 1):
                value, _, _ = reference.expectation(position, seat, Goal.POINTS, horizon=0)
                for level in range(9, 0, -2):
                    assert prover.decide(position, seat, Goal.POINTS, level) == (value >= level), position


@compiled_only
@pytest.mark.parametrize(
    "text",
    [
        "R1O1Y1G7B7I7V7/V2I4B6 | G1B1I1V1R7O7Y7/R2O4Y6 turn=1 mode=icons deck=G2",  # many cards go back
        "R5O5Y5G5B5I7V7/V1V2V3V4V6I1I2I3I4I6 | R6O6/R1R2R3R4O1O2O3O4Y1Y2Y3Y4 turn=1 mode=expert deck=G6G4",
        "R2O2Y2G2B2I2V2V4/V1 | R4O4/R1 turn=1 mode=expert deck=G6",  # too large a hand, at first
    ],
)
def test_extreme_positions_agree_with_the_proof_search(text):
    check_against_proof_search(Prover(UNLIMITED), parse_position(text))


@compiled_only
def test_a_search_that_is_halted_again_and_again_gives_the_same_answer():
    halts = 0
    for index in range(12):
        position = deal(3, index, variant=Variant("expert"), hand_size=5, known_deck=True)
        prover, verdict, nodes = Prover(UNLIMITED), None, 50
        while verdict is None:
            with prover.portion(nodes=nodes):
                verdict = prover.forces_win(position, position.mover)
            halts += verdict is None
            nodes += nodes // 2
        assert verdict == wins_by_proof_search(Prover(UNLIMITED), position, position.mover)
    assert halts > 12


def test_a_spent_budget_gives_no_answer():
    position = deal(1, 3, variant=Variant("expert"), known_deck=True)
    prover = Prover(Budget(seconds=None, nodes=200))
    with pytest.raises(OutOfBudget):
        prover.forces_win(position, position.mover)
    assert prover.nodes == 200


@compiled_only
@pytest.mark.parametrize(
    "weights", [fitted_duel_weights, POOR_NETWORKS["largest sums"], POOR_NETWORKS["noise"]]
)
def test_compiled_and_interpreted_guess_alike(weights):
    provers = [guided_by(weights(), prover_type=prover_type) for prover_type in (Prover, Interpreted)]
    for index in range(4):
        position = deal(3, index, variant=Variant("expert"), hand_size=3, known_deck=True)
        compiled, interpreted = ((prover.winning_move(position), prover.nodes) for prover in provers)
        assert compiled == interpreted


def test_the_fitted_duel_weights_cannot_overflow():
    assert len(fitted_duel_weights()) == WEIGHT_COUNT
    assert max(map(abs, fitted_duel_weights())) <= LARGEST


def test_weights_of_the_wrong_number_are_refused():
    with pytest.raises(ValueError, match=f"{WEIGHT_COUNT} weights, not 3"):
        guided_by([1, 2, 3])


@compiled_only
def test_fitting_makes_the_search_shorter():
    pytest.importorskip("torch")
    from training.duel.fit_network import fit

    provers = [guided_by(fit(rounds, seed=0)) for rounds in (0, 12)]
    for index in range(12):
        position = deal(3, index, variant=Variant("expert"), hand_size=4, known_deck=True)
        assert len({prover.forces_win(position, position.mover) for prover in provers}) == 1
    assert provers[1].nodes < provers[0].nodes / 2
