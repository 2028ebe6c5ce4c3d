"""The engine's kernel: compiled against interpreted, and its weights."""

from array import array

import pytest

from solver.game.variant import MODES
from solver.kernel.constants import MATCH, WIN
from solver.kernel.network.advisor import Advisor as Interpreted
from solver.search.kernel_choice import Advisor
from solver.search.matches import stakes
from solver.search.networks import network_weights
from solver.weights.files import WEIGHTS_DIRECTORY
from tests.support.differential import EDITIONS
from tests.support.positions import random_position
from tests.support.provers import compiled_only


def estimates(advisor, position):
    mode, scoring = position.variant.mode, position.variant.scoring
    table = stakes(mode, position.scores, 9) if scoring else None
    question = position, MATCH if scoring else WIN, table, position.hands[position.mover], 10**6, bool
    advisor.load(*question)
    world = array("Q", [0] * 4)
    advisor.deal(world, position.unseen, array("Q", [*position.hidden, 0, 0][:4]), 1)
    codes = advisor.staying_moves(3)
    outlooks = advisor.assess(codes)
    advisor.load(*question)
    return [*codes, *world, *outlooks, *advisor.roll_out([None], world, position.mover, 1, 2)]


@compiled_only
@pytest.mark.parametrize("mode", MODES)
def test_compiled_and_interpreted_give_the_same_estimates(mode):
    compiled, interpreted = Advisor(network_weights(mode)), Interpreted(network_weights(mode))
    for seed in range(6):
        position = random_position(
            seed, mode, 2 + seed % 3, 3, 1, 2, 12, hidden=2, edition=EDITIONS[seed % 4]
        )
        assert estimates(compiled, position) == pytest.approx(estimates(interpreted, position), abs=1e-9)


def test_the_weights_fit_in_five_megabytes():
    assert sum(path.stat().st_size for path in WEIGHTS_DIRECTORY.glob("*.bin")) <= 5_000_000
