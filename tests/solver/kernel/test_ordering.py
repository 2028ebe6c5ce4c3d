"""The weights that rank moves."""

import random

import pytest

from solver.dealing import deal
from solver.game.variant import Variant
from solver.kernel.moves.weights import BASIC_ROLES, FOR_PLAY, LARGEST_ORDERING_WEIGHT, ORDERING_WEIGHTS
from solver.search.prover import Prover
from tests.support.provers import UNLIMITED, compiled_only

DEALS = {"basic": ("basic", 7, 2), "plain": ("advanced", 4, 2), "icons": ("expert", 3, 2)}
DEALS |= dict.fromkeys(BASIC_ROLES[1:], ("basic", 7, 3))


def searched(name, weights):
    """Who wins some deals within nine moves, and the nodes that this takes."""
    mode, hand_size, players = DEALS[name]
    prover = Prover(UNLIMITED)
    prover._kernel.adopt_ordering(ORDERING_WEIGHTS | {name: weights})
    settings = {"players": players, "variant": Variant(mode), "hand_size": hand_size, "known_deck": True}
    deals = (deal(2, n, **settings) for n in range(30))
    return [prover.wins_in(position, position.mover, 9) for position in deals], prover.nodes


@compiled_only
@pytest.mark.parametrize("signs", [(1,), (-1,), (1, -1)])
@pytest.mark.parametrize("name", ORDERING_WEIGHTS)
def test_the_largest_weights_change_no_answer(name, signs):
    rng = random.Random(0)
    extreme = {feature: rng.choice(signs) * LARGEST_ORDERING_WEIGHT for feature in ORDERING_WEIGHTS[name]}
    assert searched(name, extreme)[0] == searched(name, ORDERING_WEIGHTS[name])[0]


@compiled_only
@pytest.mark.parametrize("name", ORDERING_WEIGHTS)
def test_every_weight_bears_on_the_search(name):
    weights = ORDERING_WEIGHTS[name]
    _, nodes = searched(name, weights)
    for feature, weight in weights.items():
        assert searched(name, weights | {feature: -weight})[1] != nodes, feature


def test_a_weight_too_large_for_a_rank_is_refused():
    with pytest.raises(ValueError, match="at most 255"):
        searched("basic", {FOR_PLAY: -256})
