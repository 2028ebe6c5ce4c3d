"""The guided search against the naive solver and the other searches, whatever its networks guess."""

import random
from array import array
from dataclasses import replace
from functools import partial
from itertools import permutations

import pytest

from solver.dealing import deal
from solver.game.rules import after
from solver.game.variant import Variant
from solver.kernel.guided.features import MOST_ROWS
from solver.kernel.guided.network import NETWORK_ROWS, OUTPUT_WEIGHTS, WEIGHT_BITS, WIDTH, fitted_guide
from solver.position import parse_position
from solver.search.budget import Budget, OutOfBudget
from solver.search.prover import Prover
from solver.search.searcher import Goal
from tests.support.differential import disagreements
from tests.support.positions import random_position
from tests.support.provers import UNLIMITED, Interpreted, compiled_only

TINY_MEMO = Budget(seconds=None, memory_mb=0.004)
LARGEST = 2 << WEIGHT_BITS
TABLES = [("icons", 2), ("expert", 2), ("advanced", 2), ("icons", 3), ("expert", 3), ("expert", 4)]
# By network: a mode and a number of players that use it, and the largest weight whose sums fit 16 bits.
USES = {
    "advanced-duel": ("advanced", 2, LARGEST),
    "icons-duel": ("expert", 2, LARGEST),
    "icons-crowd": ("expert", 3, 2**15 // MOST_ROWS),
}


def weight_count(name):
    return NETWORK_ROWS[name] * WIDTH + OUTPUT_WEIGHTS


# Guesses of no effort lead to probes alone, and guesses of great effort to best-first search alone.
POOR_NETWORKS = {
    "all is easy": lambda name: [0] * weight_count(name),
    "all is hard": lambda name: [0] * (weight_count(name) - 2) + [LARGEST, LARGEST],
    "largest sums": lambda name: [USES[name][2]] * weight_count(name),
    "noise": lambda name: random.Random(0).choices(range(-200, 201), k=weight_count(name)),
}


def guided_by(weights_of, budget=UNLIMITED, prover_type=Prover, names=NETWORK_ROWS):
    prover = prover_type(budget)
    for name in names:
        prover._kernel.adopt_guide(name, array("h", weights_of(name)))
    return prover


def wins_by_proof_search(prover, position, seat):
    """A limit on the moves keeps a question from the guided search, and no round is this long."""
    return prover.wins_in(position, seat, 100)


def check_against_proof_search(prover, position, reference=None):
    reference = reference or Prover(UNLIMITED)
    move = prover.winning_move(position)
    assert (move is not None) == wins_by_proof_search(reference, position, position.mover), position
    if move is not None:
        assert move in position.moves()
        assert wins_by_proof_search(reference, after(position, move), position.mover), position


@pytest.mark.parametrize("network", POOR_NETWORKS)
def test_a_poor_network_changes_no_answer(network):
    provers = [guided_by(POOR_NETWORKS[network], budget) for budget in (UNLIMITED, TINY_MEMO)]
    for mode, players in TABLES:
        for seed in range(100, 112 if players == 2 else 104):
            assert disagreements(provers, seed, mode, players, False) == []


@compiled_only
@pytest.mark.parametrize(("mode", "players"), TABLES)
def test_wins_agree_with_the_proof_search(mode, players):
    """Hands of one to three mostly ask whether a move strands, with every icon among the replies."""
    prover, reference = Prover(UNLIMITED), Prover(UNLIMITED)
    for seed in range(1000 if players == 2 else 400):
        position = random_position(seed, mode, players, hand=1 + seed % (6 - players), known=6)
        check_against_proof_search(prover, position, reference)
        seat = position.seat_after(position.mover)
        assert prover.forces_win(position, seat) == wins_by_proof_search(reference, position, seat), position


@compiled_only
@pytest.mark.parametrize("budget", [UNLIMITED, TINY_MEMO, Budget(seconds=None, memory_mb=0.1)])
@pytest.mark.parametrize(
    ("mode", "players", "hand"), [("expert", 2, 5), ("advanced", 2, 6), ("expert", 3, 3)]
)
def test_fresh_deals_agree_with_the_proof_search(mode, players, hand, budget):
    for index in range(12):
        position = deal(3, index, players, Variant(mode), hand_size=hand, known_deck=True)
        check_against_proof_search(Prover(budget), position)


@compiled_only
@pytest.mark.parametrize("network", [fitted_guide, POOR_NETWORKS["all is hard"]])
@pytest.mark.parametrize(
    ("mode", "players", "hand"), [("expert", 2, 2), ("advanced", 2, 4), ("expert", 3, 1)]
)
def test_points_agree_with_the_expectation(mode, players, hand, network):
    """With great efforts guessed, even small results are remembered, and answer for other levels."""
    prover, reference = guided_by(network), Prover(UNLIMITED)
    for seed in range(150):
        position = random_position(seed, mode, players, hand=hand + seed % 2, known=4)
        for seat in position.seats_in:
            low, high, _ = reference.expectation(position, seat, Goal.POINTS, horizon=0)
            assert low == high == prover.value(position, seat, "points"), position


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
@pytest.mark.parametrize(
    ("mode", "players", "seeds"), [("expert", 2, 100), ("advanced", 2, 50), ("expert", 3, 30)]
)
def test_the_memo_tells_near_twins_apart(mode, players, seeds):
    prover, reference = Prover(UNLIMITED), Prover(UNLIMITED)
    for seed in range(seeds):
        for position in near_twins(random_position(seed, mode, players, hand=2, known=6)):
            for seat in position.seats_in:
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
@pytest.mark.parametrize("network", [fitted_guide, POOR_NETWORKS["largest sums"], POOR_NETWORKS["noise"]])
@pytest.mark.parametrize("name", NETWORK_ROWS)
def test_compiled_and_interpreted_guess_alike(name, network):
    mode, players, _ = USES[name]
    provers = [guided_by(network, prover_type=kind, names=[name]) for kind in (Prover, Interpreted)]
    for index in range(3):
        position = deal(3, index, players, Variant(mode), hand_size=5 - players, known_deck=True)
        compiled, interpreted = ((prover.winning_move(position), prover.nodes) for prover in provers)
        assert compiled == interpreted


@pytest.mark.parametrize("name", NETWORK_ROWS)
def test_the_fitted_weights_cannot_overflow(name):
    weights = fitted_guide(name)
    assert len(weights) == weight_count(name)
    assert max(map(abs, weights[:-OUTPUT_WEIGHTS])) <= USES[name][2]
    assert max(map(abs, weights[-OUTPUT_WEIGHTS:])) <= LARGEST


def test_weights_of_the_wrong_number_are_refused():
    position = deal(1, variant=Variant("icons"), known_deck=True)
    with pytest.raises(ValueError, match=f"{weight_count('icons-duel')} weights, not 3"):
        guided_by(lambda _: [1, 2, 3]).forces_win(position, 0)


@compiled_only
@pytest.mark.parametrize("name", ["icons-duel", "icons-crowd"])
def test_fitting_makes_the_search_shorter(name):
    pytest.importorskip("torch")
    from training.guided.fit_network import fit

    mode, players, _ = USES[name]
    provers = [guided_by(partial(fit, rounds=rounds, seed=0), names=[name]) for rounds in (0, 12)]
    for index in range(12):
        position = deal(3, index, players, Variant(mode), hand_size=4, known_deck=True)
        assert len({prover.forces_win(position, position.mover) for prover in provers}) == 1
    assert provers[1].nodes < provers[0].nodes / 2
