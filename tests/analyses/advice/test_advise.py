"""`advise`: its moves, its figures, its proofs, and what it may not see."""

from array import array
from fractions import Fraction

import pytest

import red7
from analyses.advice import search
from analyses.advice.knowledge import Knowledge
from analyses.hidden.worlds import every_world, sample_world
from solver.dealing import deal
from solver.game.rules import is_stuck
from solver.game.variant import MODES, Variant
from solver.game.view import View
from solver.kernel.network.shape import STAGES
from solver.search.estimator import Estimator
from tests.support.differential import EDITIONS
from tests.support.positions import FIRST, random_position
from tests.support.provers import compiled_only

pytestmark = compiled_only
OPENING = "G6O4B3I3V3Y2B1/O3 | ???????/Y4"


@pytest.fixture
def few_rollouts(monkeypatch):
    monkeypatch.setattr(search, "NODES", 15_000)
    monkeypatch.setattr(search, "NODES_WITH_ICONS", 30_000)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("effort", ["instant", "normal"])
def test_every_legal_move_gets_sound_figures_best_first(mode, effort, few_rollouts):
    for seed in range(24 if effort == "instant" else 9):
        edition = EDITIONS[seed % 4] if seed % 2 else None
        position = random_position(seed, mode, 2 + seed % 3, 5, 1, 3, 9, hidden=3, edition=edition)
        advice = red7.advise(position, effort=effort)
        assert sorted(str(entry.move) for entry in advice.moves) == sorted(map(str, position.moves()))
        figures = [entry.figure(advice.objective) for entry in advice.moves]
        assert figures == sorted(figures, reverse=True)
        for entry in advice.moves:
            assert (entry.chance == 1) == (entry.proved == "win")
            assert entry.chance > 0 or entry.proved == "loss"
            assert (entry.points is None) == (entry.match is None) == (not position.variant.scoring)
            assert 0 <= (entry.match or 0) <= 1 + 1e-9


def test_chains_of_fives_are_listed_in_every_order():
    position = red7.parse("R5O5Y5G2/B7 | ??/V1 mode=icons turn=1")
    listed = [str(entry.move) for entry in red7.advise(position, effort="instant").moves]
    assert sorted(listed) == sorted(map(str, position.moves()))
    assert {"R5.O5.Y5.G2", "Y5.O5.R5.G2"} <= set(listed)


@pytest.mark.parametrize("mode", MODES)
def test_what_is_called_proved_is_what_solve_says(mode):
    proofs = 0
    for seed in range(16):
        position = random_position(seed, mode, 2 + seed % 2, 2, 1, seed % 2, 3, hidden=seed % 3)
        results = {row.move: row.result for row in red7.solve(position, objective="win", exact=True).moves}
        for entry in red7.advise(position).moves:
            assert entry.proved in (None, results[entry.move]), (position, entry)
            proofs += entry.proved is not None and not entry.move.passes
    assert proofs


def test_a_proof_overrides_the_estimate():
    advice = red7.advise(FIRST)
    assert [(str(entry.move), entry.chance, entry.proved) for entry in advice.moves][0::5] == [
        ("R7", 1, "win"),
        ("pass", 0, "loss"),
    ]
    duel = "Y7Y3/V4O3O2 | G7Y6G5/V6Y5O4 rule=G turn=1 mode=advanced deck=I1G6B7"
    values = {row.move: row.value for row in red7.solve(duel).moves}
    assert {entry.move: entry.points for entry in red7.advise(duel).moves} == values


def test_a_small_endgame_is_counted_in_every_world():
    position = red7.parse("R6/B4I4 | ??/G5Y5 turn=1")
    worlds = [world.play("R6") for world in every_world(position)]
    stuck = Fraction(sum(map(is_stuck, worlds)), len(worlds))
    assert red7.advise(position).moves[0].chance == pytest.approx(stuck)


@pytest.mark.parametrize("mode", MODES)
def test_no_advice_changes_when_only_unseen_cards_change(mode, few_rollouts):
    """Two rounds that look alike to the starter, with other hidden hands and another deck."""
    dealt = deal(3, 0, 3, Variant(mode))
    seen = dealt.seen_by(dealt.mover)
    others = [sample_world(seen, seed, 0) for seed in (1, 2)]
    assert others[0].hands != others[1].hands
    for effort in ("instant", "normal"):
        first, second = (red7.advise(world, blind=True, effort=effort) for world in others)
        assert first == second == red7.advise(seen, effort=effort)


def test_nor_does_it_when_the_moves_so_far_are_read():
    rounds = [f"G6O4B3I3V3Y2B1/O3 | I7{rest}/Y4\nG6 I7" for rest in ("R7R6R5O7O6O5", "V1V2I1I2G1G2")]
    first, second = (red7.advise(record=text, blind=True) for text in rounds)
    assert first == second == red7.advise(OPENING, ["G6", "I7"])


def test_in_the_search_the_other_seat_does_not_see_the_movers_hand():
    """The last card is useless, and a seat that knew so would never fold."""
    position = red7.parse("R7V1/O3 | ???/Y4Y3 mode=advanced deck= turn=1")
    estimator, worlds = Estimator(position, "points"), array("Q", bytes(32 * 200))
    (move,) = (move for move in position.moves() if str(move) == "R7")
    unseen, seen = (
        estimator.roll_out(position, 0, private, move, worlds, STAGES, 0)[-1].worth("points")
        for private in (Knowledge(View.at(position), 0).private_in(position), 0)
    )
    assert unseen > seen


def test_normal_repeats_exactly_on_any_number_of_cores():
    assert red7.advise(f"{OPENING} mode=expert", jobs=1) == red7.advise(f"{OPENING} mode=expert", jobs=2)


def test_a_weak_hand_folds_for_points_but_not_for_the_round():
    position = "I3Y2B1/O3G6B3V3 | ???/Y4O6Y5I5 rule=Y turn=1 mode=advanced gone=O4Y3"
    folding = red7.advise(position)
    assert (str(folding.best), folding.moves[0].points) == ("pass", -9)
    assert not red7.advise(position, objective="win").best.passes


def test_with_a_score_it_plays_for_the_match():
    position = "Y3Y7/O3I4 | R3B2/G1Y5 rule=G turn=2 mode=advanced score=39,20"
    advice = red7.advise(position)
    assert (advice.objective, str(advice.best)) == ("match", ":R3+")
    assert advice.moves[0].match > advice.of(red7.parse(position).moves()[-1]).match == 0
    assert str(red7.advise(position, objective="points").best) == "pass"


@pytest.mark.parametrize("jobs", [1, 2])
def test_deep_stops_by_itself_once_the_moves_separate(jobs):
    advice = red7.advise("R7V2/B4 | ?????/G5", effort="deep", time=600, jobs=jobs)
    best, second = advice.moves[:2]
    assert str(best.move) == "R7" and best.rollouts >= 2000
    assert second.chance < best.interval[0] < best.chance < best.interval[1] < best.interval[0] + 0.05
    assert advice == red7.advise(advice.position, effort="deep", time=600, jobs=3 - jobs)


def test_deep_with_no_time_still_answers():
    advice = red7.advise(OPENING, effort="deep", time=1e-6)
    assert advice.best == red7.advise(OPENING, effort="instant").best
    assert not any(entry.rollouts for entry in advice.moves)


@pytest.mark.parametrize(
    ("position", "settings", "cause"),
    [
        ("??/B4 | R7/G5 turn=1", {}, "its hand has a ?"),
        (FIRST, {"objective": "points"}, "keeps no score"),
        (FIRST, {"effort": "hard"}, "effort must be instant, normal or deep"),
        (FIRST, {"moves": "R7 V1"}, 'move 2: "V1" is not legal'),
        (FIRST, {"moves": ["pass"]}, "the round is over"),
        (FIRST, {"record": FIRST}, "not both"),
        ("R5O5Y5G5B5I5V5R7O7R1/V1V2V3 | R6/V7I7 mode=expert turn=1", {}, "more than 20,000 legal moves"),
    ],
)
def test_what_cannot_be_advised_on_is_explained(position, settings, cause):
    with pytest.raises(red7.Red7Error, match=cause):
        red7.advise(position, **settings)
