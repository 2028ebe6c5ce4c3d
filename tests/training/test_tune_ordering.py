"""The tuner of the ordering weights."""

import pytest

from solver.kernel.moves.weights import ORDERING_WEIGHTS
from tests.support.provers import compiled_only
from training.tune_ordering import Tuner

pytestmark = compiled_only


@pytest.mark.parametrize("name", ORDERING_WEIGHTS)
def test_each_set_of_weights_orders_its_own_workload(name):
    tuner, fitted = Tuner(name, seed=0), ORDERING_WEIGHTS[name]
    deals = tuner.fresh_deals(12)
    assert sum(tuner.nodes(fitted, deals)) < sum(tuner.nodes(dict.fromkeys(fitted, 0), deals))


def test_tuning_from_zero_lowers_the_nodes_of_other_deals():
    tuner = Tuner("basic", seed=0)
    held_out = tuner.fresh_deals(40)
    start = dict.fromkeys(ORDERING_WEIGHTS["basic"], 0)
    tuned = tuner.tune(start, steps=8)
    assert sum(tuner.nodes(tuned, held_out)) < 0.8 * sum(tuner.nodes(start, held_out))


def test_a_seed_repeats_its_run():
    first, again, other = (Tuner("basic", seed).tune(ORDERING_WEIGHTS["basic"], 5) for seed in (1, 1, 2))
    assert first == again != other
