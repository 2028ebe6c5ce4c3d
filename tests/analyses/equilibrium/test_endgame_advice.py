"""Advice, `solve`, the engine and `review` use the equilibrium where it fits."""

from statistics import fmean

import pytest

import red7
from analyses.arena.bots import BUILT_IN
from analyses.hidden.worlds import every_world
from analyses.rounds.record import Record
from solver.game.view import View
from tests.analyses.equilibrium.test_equilibrium import THREE_AGAINST_TWO, all_gone_but
from tests.support.cli import run
from tests.support.provers import compiled_only

pytestmark = compiled_only

TWO = "B7G1/R7V6G3B4 | ??/G4R3O2Y2 rule=B turn=1 gone=G7V5B3R1"
THREE = "O5B4V1/G4Y2Y1 | ??/Y5Y4B2I1 rule=Y turn=1 " + all_gone_but("G4Y2Y1 Y5Y4B2I1 O5B4V1 R7G5B5I5B3G1")


def chances(moves):
    return {str(each.move): each.chance for each in moves}


def test_normal_advice_for_two_against_two_is_the_equilibrium():
    advice, found = red7.advise(TWO), red7.equilibrium(TWO)
    assert advice.best == found.best and chances(advice.moves) == pytest.approx(chances(found.moves))
    assert advice.to_json()["equilibrium"] == {"bounds": list(found.bounds), "strategy": {str(found.best): 1}}
    assert all(entry.interval is None for entry in advice.moves)
    assert red7.solve(TWO).advice.to_json() == advice.to_json()
    assert red7.advise(TWO, effort="instant").equilibrium is None


def test_more_cards_take_deep_or_a_reader_of_solve():
    found = red7.equilibrium(THREE)
    assert red7.advise(THREE).equilibrium is None
    deep = red7.advise(THREE, effort="deep", time=60)
    assert chances(deep.moves) == pytest.approx(chances(found.moves), abs=0.005)
    assert list(deep.equilibrium.strategy) == [play.move for play in found.own.played]
    text = " ".join(run("solve", THREE, "--exact").stdout.split())
    assert f"{deep.moves[0].chance:.1%} to win the round against equilibrium play" in text
    assert "winnable worlds" in text


def test_normal_advice_expects_the_reply_of_a_seat_that_reads_the_move():
    """Rollouts alone give B7 57%. The whole equilibrium gives it 28.3%, and B4 24.4%."""
    advice = red7.advise(THREE_AGAINST_TWO)
    for entry, figure in zip(advice.moves, (0.283, 0.244), strict=False):
        assert entry.chance == pytest.approx(figure, abs=0.01)
        assert entry.interval[0] < figure < entry.interval[1] and not entry.exact
    assert red7.doomed(THREE_AGAINST_TWO).chance == advice.moves[0].chance


def test_that_reply_is_the_one_that_the_engine_makes():
    """Played out in every world, with an open-handed solve for the last card."""
    position, best = red7.parse(THREE), red7.advise(THREE).moves[0]
    wins = []
    for world in every_world(position):
        record = Record(world).then(best.move, ())
        replies = BUILT_IN["normal"].move_probabilities(record.view(1))
        results = {row.move: row.result for row in red7.solve(record.end).moves}
        wins.append(sum(odds for move, odds in replies.items() if results[move] == "loss"))
    assert 0 < best.chance < 1 and best.chance == pytest.approx(fmean(wins), abs=0.005)


def test_playing_for_points_is_left_to_the_engine():
    position = TWO + " mode=advanced deck="
    assert red7.advise(position).equilibrium is None
    assert red7.advise(position, objective="win").equilibrium is not None


def test_only_a_proof_reads_as_certainty():
    for hand in ("R7O7", "V1I1", "Y6G2", "B2I3"):
        for entry in red7.advise(
            f"{hand}/V4O3 | ??/B5 rule=R turn=1 {all_gone_but('R7O7V1I1Y6G2B2I3V4O3B5')}"
        ).moves:
            assert (entry.chance == 1) == (entry.proved == "win")
            assert entry.chance > 0 or entry.proved == "loss"


def test_the_engine_mixes_as_the_equilibrium_does():
    text = "??/G7Y6Y5 | ??/O7Y7R1 rule=R turn=1 gone=V7R6R5O3B3O2"
    hand = next(each for each in red7.equilibrium(text, range=True).range if len(each.played) > 1)
    shown = red7.parse(text.replace("??", "".join(map(str, hand.cards)), 1))
    strategy = BUILT_IN["engine"].move_probabilities(View.at(shown))
    assert strategy == {play.move: play.probability for play in hand.played}


def test_a_review_judges_by_it():
    found = red7.equilibrium(TWO)
    (judged,) = red7.review(f"{TWO}\nB7\n").to_json()["moves"]
    assert judged["estimate"]["lost"] == pytest.approx(found.chance - chances(found.moves)["B7"], abs=1e-3)
