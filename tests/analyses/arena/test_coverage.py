"""The arena's intervals and its sequential test, against simulated deals whose truth is known."""

from random import Random

import pytest

from analyses.arena.bots import bot_from
from analyses.arena.contest import WIN, Contest, Outcome
from analyses.arena.tally import Tally
from analyses.deals import Dealer
from solver.game.variant import Variant

BOTS = [bot_from("greedy"), bot_from("random")]


def duel(wins, points=0):
    return Outcome((WIN * wins, WIN * (2 - wins)), (points, -points), 2, "")


def holds(interval, truth):
    return interval[0] <= truth <= interval[1]


# The chances that the first bot wins none, one and both of a deal's rounds.
@pytest.mark.parametrize("chances", [(0.08, 0.72, 0.2), (0, 0.95, 0.05), (0.01, 0.24, 0.75), (0.5, 0, 0.5)])
@pytest.mark.parametrize("deals", [2, 8, 30])
def test_intervals_cover_the_truth_on_few_deals(chances, deals):
    rng, runs, covered = Random(1), 400, [0, 0, 0]
    share, contest = chances[1] / 2 + chances[2], Contest(BOTS, Dealer(variant=Variant("advanced")))
    for _ in range(runs):
        tally = Tally(contest)
        for wins in rng.choices(range(3), chances, k=deals):
            tally.add(duel(wins, sum(rng.randint(2, 24) * (1 if at < wins else -1) for at in range(2))))
        found = tally.results()
        covered[0] += holds(found.bots[0].interval, share)
        covered[1] += holds(found.differences[0].interval, 2 * share - 1)
        covered[2] += holds(found.bots[0].points_interval, 13 * (2 * share - 1))
    assert min(covered) >= 0.94 * runs


def test_intervals_are_no_wider_than_usual_on_many_deals():
    tally = Tally(Contest(BOTS, Dealer()))
    for wins in [0, 1, 1, 2] * 250:
        tally.add(duel(wins))
    low, high = tally.results().bots[0].interval
    assert (high - low) / 2 == pytest.approx(1.96 * (0.125 / 1000) ** 0.5, rel=0.05)


def stopped(chances, rng, most):
    tally = Tally(Contest(BOTS, Dealer(), until_decided=True))
    while not tally.is_decided and tally.deals < most:
        tally.add(duel(rng.choices(range(3), chances)[0]))
    return tally.results().differences[0]


def test_looking_after_every_deal_seldom_parts_equal_bots():
    rng = Random(2)
    found = [stopped((0.3, 0.4, 0.3), rng, 100) for _ in range(120)]
    assert sum(pair.verdict is not None for pair in found) <= 6  # a plain 95% test would part about 40


def test_a_real_lead_is_found_and_its_interval_allows_for_the_stop():
    rng = Random(3)
    found = [stopped((0.1, 0.6, 0.3), rng, 2000) for _ in range(60)]
    assert {pair.verdict for pair in found} == {"ahead"}
    assert sum(holds(pair.interval, 0.2) for pair in found) >= 57
