"""The engine's kernel: compiled against interpreted, and its weights."""

from array import array
from itertools import count
from random import Random

import pytest

from solver.game.cards import ALL_CARDS, cards_in, colour_of, of_number, set_of
from solver.game.variant import MODES
from solver.kernel.constants import MATCH, WIN
from solver.kernel.core.strengths import Strengths, strength_under
from solver.kernel.network.advisor import Advisor as Interpreted
from solver.kernel.network.plays import Plays
from solver.kernel.network.shape import STAGES
from solver.search.kernel_choice import Advisor
from solver.search.matches import stakes
from solver.search.networks import network_weights
from solver.weights.files import WEIGHTS_DIRECTORY
from tests.support.differential import EDITIONS
from tests.support.positions import random_position
from tests.support.provers import compiled_only

TAGS = count(1)


def estimates(advisor, position):
    mode, scoring = position.variant.mode, position.variant.scoring
    table = stakes(mode, position.scores, 9) if scoring else None
    question = position, MATCH if scoring else WIN, table, position.hands[position.mover], 10**6, bool
    advisor.load(*question)
    hands = advisor.deal(3, position.unseen, 2, 1)
    picked = advisor.pick(5, 4, hands, array("d", [0.4, 1, 1]), array("Q", [0, 2, 2, 3, 3]), 1)
    codes = advisor.staying_moves(3)
    outlooks = advisor.assess(codes)
    advisor.load(*question)
    rolled = advisor.roll_out(None, array("Q", [0] * 8), 0, position.mover, STAGES, 2, next(TAGS))
    return [*codes, *hands, *picked, *outlooks, *rolled, advisor.nodes]


@compiled_only
@pytest.mark.parametrize("mode", MODES)
def test_compiled_and_interpreted_give_the_same_estimates(mode):
    compiled, interpreted = Advisor(network_weights(mode)), Interpreted(network_weights(mode))
    for seed in range(6):
        position = random_position(
            seed, mode, 2 + seed % 3, 3, 1, 2, 12, hidden=2, edition=EDITIONS[seed % 4]
        )
        assert estimates(compiled, position) == estimates(interpreted, position)


def test_all_plays_at_once_have_the_strengths_of_each_alone():
    rng, strengths, plays = Random(0), Strengths(), Plays(Strengths())
    for size in list(range(12)) * 10:
        palette = set_of(rng.sample(cards_in(ALL_CARDS), size))
        plays.fill(palette, False, False)
        for card in cards_in(ALL_CARDS & ~palette):
            strengths.measure(palette | 1 << card)
            for rule in range(7):
                strength = strength_under(strengths.even, strengths.odd, rule)
                at_once = plays.cards_below(rule, strength + 1) & ~plays.cards_below(rule, strength)
                assert at_once >> card & 1, (palette, card, rule)


@pytest.mark.parametrize("sevens_canvas", [False, True])
def test_a_seven_takes_the_place_of_the_card_that_leaves_the_most(sevens_canvas):
    rng, plays = Random(0), Plays(Strengths())

    def strength(palette, rule):
        plays.strengths.measure(palette)
        return strength_under(plays.strengths.even, plays.strengths.odd, rule)

    for size in list(range(1, 7)) * 10:
        cards = rng.sample(cards_in(ALL_CARDS), size + 3)
        palette, rival = set_of(cards[:size]), set_of(cards[size:])
        plays.fill(palette, True, sevens_canvas)
        plays.strengths.measure(rival)
        setting_the_rule = plays.canvas_sevens(plays.strengths.even, plays.strengths.odd)
        for seven in cards_in(of_number(7) & ~palette):
            left = [(palette ^ 1 << target | 1 << seven, colour_of(target)) for target in cards[:size]]
            leads = any(strength(each, rule) > strength(rival, rule) for each, rule in left)
            assert setting_the_rule >> seven & 1 == leads
            for rule in range(7):
                most = 0 if sevens_canvas else max(strength(each, rule) for each, _ in left)
                assert (plays.cards_below(rule, most + 1) & ~plays.cards_below(rule, most)) >> seven & 1


def test_the_weights_fit_in_ten_megabytes():
    assert sum(path.stat().st_size for path in WEIGHTS_DIRECTORY.glob("*.bin")) <= 10_000_000
