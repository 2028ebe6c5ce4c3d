"""A habit is named when it is there, and only then."""

import random

import pytest

from analyses.coach.accounts import Account, Place, Slip
from analyses.coach.coach import coach
from analyses.coach.habits import OPPOSITES, Evidence
from analyses.coach.report import Ledger
from analyses.players.engine import EnginePlayer
from red7.wording.coach import _HABITS
from solver.game.move import PASS
from solver.position import parse_position
from tests.support.habit_bots import INSTANT, PLANTED, HabitBot, rounds_of
from tests.support.positions import FIRST


@pytest.mark.parametrize("name", PLANTED)
def test_a_planted_habit_is_named_and_no_other(name):
    bot = HabitBot(name)
    found = coach(rounds_of(bot, 100, bot.mode), effort="instant")
    (habit,) = found.habits
    assert habit.name == name and habit.cost == pytest.approx(found.lost, rel=0.15)
    assert [slip.lost for slip in habit.examples] == sorted(
        (slip.lost for slip in habit.examples), reverse=True
    )
    assert not coach(rounds_of(bot, 2, bot.mode), effort="instant").habits


@pytest.mark.parametrize("level", [4, 5])
def test_the_engine_has_none_even_when_it_slips(level):
    found = coach(rounds_of(EnginePlayer(INSTANT.request, level), 100), effort="instant")
    assert found.habits == () and (found.lost > 0) == (level < 5)


def test_large_slips_that_lean_either_way_are_seldom_a_habit():
    position, named = parse_position(FIRST), 0
    for seed in range(200):
        rng, evidence = random.Random(seed), Evidence()
        for _ in range(30):
            played, best = rng.sample([PASS, position.moves()[0]], 2)
            evidence.add(Slip(Place("", 1), 1, 1, position, played, best, 0.1 + rng.expovariate(8), True))
        named += bool(evidence.habits(30))
    assert named <= 4


def test_every_habit_has_words():
    assert _HABITS.keys() == OPPOSITES.keys()


def summed(losses):
    ledger = Ledger()
    for decisions, lost in losses:
        ledger.add(Account(decisions, lost, 0, None, 0.5, False, ()))
    return ledger.coaching("instant")


@pytest.mark.parametrize("rounds", [5, 40])
def test_the_interval_covers_the_true_loss(rounds):
    """One decision in eight loses 24% on average, so the mean is 3%."""
    covered = 0
    for seed in range(400):
        rng = random.Random(seed)
        sizes = [rng.randint(1, 6) for _ in range(rounds)]
        low, high = summed(
            (size, sum(rng.uniform(0, 0.48) for _ in range(size) if rng.random() < 1 / 8)) for size in sizes
        ).interval
        covered += low <= 0.03 <= high
    assert covered >= 372


def test_the_trend_follows_the_order_of_the_rounds():
    careless, careful = list(rounds_of(HabitBot("discarding-too-early"), 40)), list(rounds_of(INSTANT, 40))
    mixed = [each for pair in zip(careless, careful, strict=True) for each in pair]
    trends = [
        coach(rounds, effort="instant").trend for rounds in (careless + careful, careful + careless, mixed)
    ]
    assert trends == ["improving", "worsening", "unclear"]


@pytest.mark.parametrize("rounds", [1, 7, 41, 1000])
def test_the_stretches_hold_every_round_once(rounds):
    stretches = summed([(2, 0.1)] * rounds).stretches
    assert [number for each in stretches for number in range(each.first, each.last + 1)] == [
        *range(1, rounds + 1)
    ]
    assert len(stretches) <= 8 and all(each.loss == pytest.approx(0.05) for each in stretches)
