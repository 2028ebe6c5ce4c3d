"""The rollouts behind `normal` and `deep`: fair worlds, true figures, and the same ones everywhere."""

from array import array
from collections import Counter
from math import inf, sqrt
from random import Random

import pytest

import red7
from analyses.advice.knowledge import Knowledge
from analyses.advice.race import Aims, entrants
from analyses.advice.ranges import Ranges
from analyses.advice.trials import ERROR_VARIANCES, PRIOR_WORLDS, Terms, Trial
from analyses.advice.weighing import Weighing
from analyses.hidden.worlds import every_filling
from red7.api.rounds import as_view
from solver.game.cards import cards_in
from solver.game.variant import MODES
from solver.kernel.constants import WIN
from solver.kernel.network.shape import STAGES
from solver.notation.moves import parse_move
from solver.search.estimator import Estimator, Outlook
from solver.search.kernel_choice import Advisor
from solver.search.networks import network_weights
from tests.support.positions import random_position
from tests.support.provers import compiled_only

pytestmark = compiled_only
OPENING = "G6O4B3I3V3Y2B1/O3 | ???????/Y4"
TERMS = Terms("win", 1, 35, inf)


def at_chance(chance):
    return Outlook(chance, 0, 0, 0, 0)


def rolled_out(position, move, worlds, seed=0):
    estimator, hand = Estimator(position, "win"), position.hands[position.mover]
    return estimator.roll_out(position, position.mover, hand, parse_move(move), worlds, STAGES, seed)[
        -1
    ].chance


def test_a_square_of_hands_holds_each_card_equally_often():
    position = red7.parse(OPENING)
    unseen = cards_in(position.unseen)
    hands = Estimator(position, "win").deal(2 * len(unseen), position.unseen, 7, 3)
    assert len(set(hands)) == len(hands)
    assert Counter(card for hand in hands for card in cards_in(hand)) == dict.fromkeys(unseen, 14)


def test_dealt_worlds_come_to_the_mean_of_every_world():
    position = red7.parse("B7B4G1/R7V6G3 | ???/G4R3O2Y2 rule=B turn=1")
    every = array("Q", [hand for hands in every_filling(position) for hand in (0, hands[1], 0, 0)])
    exact = rolled_out(position, "B7", every)
    assert 0.1 < exact < 0.9
    assert rolled_out(position, "B7", array("Q", [0] * 4 * 20_000)) == pytest.approx(exact, abs=0.01)


@pytest.mark.parametrize("mode", MODES)
def test_an_evaluation_owes_nothing_to_those_before_it(mode):
    """The first layer and the rivals' replies are updated from one move to the next."""
    used, rng = Advisor(network_weights(mode)), Random(0)
    for seed in range(6):
        position = random_position(seed, mode, 2 + seed % 3, 4, 1, seed % 2, 9, hidden=3)
        question = position, WIN, array("d", [0.5] * 4096), 0, 10**6, bool
        used.load(*question)
        codes = used.staying_moves(40)
        in_turn = used.assess(codes)
        for at in rng.sample(range(len(codes)), min(len(codes), 4)):
            fresh = Advisor(network_weights(mode))
            fresh.load(*question)
            assert fresh.assess(codes[at : at + 1]) == in_turn[5 * at : 5 * at + 5]


def test_hands_dealt_by_favour_and_picked_by_weight_give_the_reads_of_every_hand():
    view = as_view("G6O4B3I3/O3 | ????/Y4", "G6 I7", None, False)
    knowledge, estimator = Knowledge(view, 0), Estimator(view.position, "win")
    ranges = Ranges(knowledge, estimator, 0, 60_000, 10**6)
    whole = Weighing(knowledge, estimator, ranges.evidence[1], 0)
    whole.weigh_all(inf)
    assert ranges.effective_size < whole.effective_size == inf
    worlds, total = ranges.worlds(0, 20_000)[1::4], sum(whole.weights.values())
    true = {
        card: sum(weight for hand, weight in whole.weights.items() if hand >> card & 1) / total
        for card in cards_in(view.position.unseen)
    }
    held = Counter(card for hand in worlds for card in cards_in(hand))
    assert max(true.values()) > 2 * min(true.values())
    assert {card: held[card] / len(worlds) for card in true} == pytest.approx(true, abs=0.015)


@pytest.mark.parametrize("batches", [0, 1, 3, 40])
def test_intervals_hold_the_truth_where_the_model_is_right(batches):
    rng, held = Random(batches), 0
    for _ in range(300):
        errors = [rng.gauss(0, sqrt(variance)) for variance in ERROR_VARIANCES]
        trial = Trial(at_chance(0.5), TERMS)
        for index in range(batches):
            chance, stages = 0.5, []
            for error, variance, worlds in zip(errors, ERROR_VARIANCES, PRIOR_WORLDS, strict=True):
                chance += rng.gauss(error, sqrt(variance * worlds / TERMS.batch_size))
                stages.append(at_chance(chance))
            trial.add([stages[: index + 1]])
        low, high = trial.estimate().interval
        held += low <= 0.5 + sum(errors) <= high
    assert 0.93 <= held / 300 < 1


def test_the_race_spends_on_close_moves_and_ends_when_they_part():
    truths, rng = {"first guess": 0.5, "best": 0.56, "hopeless": 0.1}, Random(0)
    trials = {
        move: Trial(at_chance(guess), TERMS) for move, guess in zip(truths, (0.55, 0.5, 0.2), strict=True)
    }
    truth_of = dict(zip(trials.values(), truths.values(), strict=True))
    beyond_the_limit = Trial(at_chance(0.15), TERMS)
    race = entrants([*truth_of, beyond_the_limit], -inf, Aims(3, 0.002, 0.01, 0, 2, 1, 3), lambda: 0)
    for turn, entered in enumerate(race):
        assert turn < 2000 and beyond_the_limit not in entered
        for trial in entered:
            trial.add([[at_chance(truth_of[trial])] * 2 + [at_chance(rng.gauss(truth_of[trial], 0.06))]])
    assert trials["best"].worth == pytest.approx(0.56, abs=0.015) and trials["best"].half_width <= 0.01
    assert trials["hopeless"].batches == 2 < trials["first guess"].batches < trials["best"].batches


def test_normal_sees_through_a_move_that_the_network_overrates():
    """Long rollouts give it 4 to 6%."""
    question = "O5Y5B5G3R1Y1V1/G2 | ???????/I2", "V4 O5 O3:I7"
    move, advice = parse_move("Y1:Y5"), red7.advise(*question)
    assert red7.advise(*question, effort="instant").of(move).chance > 0.2
    assert advice.best != move and advice.of(move).chance < 0.1
    assert advice.of(move).interval[0] < 0.05 < advice.of(move).interval[1]


def test_a_count_of_every_world_is_exact_only_at_a_last_card():
    longer = red7.advise("B7B4G1/R7V6G3 | ??/G4R3O2Y2 rule=B turn=1").moves[0]
    assert longer.interval and not longer.exact
    assert red7.advise("R6/B4I4 | ??/G5Y5 turn=1").moves[0].interval is None


@pytest.mark.parametrize(
    ("settings", "figures"),
    [
        ("", ("B3:B1", 0.10042851638931813, 156)),
        ("mode=advanced score=12,30", (":V3+", 0.2380645076818746, 585)),
    ],
)
def test_normal_gives_the_same_bits_on_every_platform(settings, figures):
    """Any change to the weights or to the search changes these."""
    best = red7.advise(f"{OPENING} {settings}", "G6 R6").moves[0]
    assert (str(best.move), best.chance, best.rollouts) == figures
