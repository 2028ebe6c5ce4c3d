"""`red7.solve` with hidden hands."""

from collections import Counter

import pytest

import red7
from analyses.doom.witnesses import hidden_verdict
from analyses.hidden.information_set_search import wins_against_every_world
from analyses.hidden.proved_result import is_sure_win
from analyses.hidden.worlds import count_worlds, every_world, sample_world
from solver.game.variant import MODES
from solver.search.budget import Budget
from solver.search.prover import COMPILED, Prover
from tests.support.hidden_differential import HIDDEN_KINDS, hidden_reference
from tests.support.naive import Naive
from tests.support.positions import random_position

compiled_only = pytest.mark.skipif(not COMPILED, reason="too slow without the compiled kernel")
MIDDLE_GAME = "B6R4G3/R2V2Y1 | ???/I7B4 rule=I turn=1 gone=R7O7B7O6Y6G6I6V6G5B5V5O4G4I4R3B3B2V1"


def small(seed, mode, players):
    unknown = int(mode != "basic" and seed % 2)
    return random_position(
        seed, mode, players, 3 if players == 2 else 2, 1, unknown, pool=2, hidden=4 - players
    )


@compiled_only
@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("mode", MODES)
def test_counts_means_and_results_agree_with_the_naive_solver(mode, players):
    for seed in range(10):
        naive, position = Naive(), small(seed, mode, players)
        seat, worlds = position.mover, list(every_world(position))
        answer = red7.solve(position, exact=True, jobs=2)
        assert answer.exact and answer.worlds == len(set(worlds))
        assert answer.winnable == sum(naive.forces_win(world, seat) for world in worlds)
        assert (answer.result == "loss") == all(naive.result(world, seat) == "loss" for world in worlds)
        assert hidden_verdict(Prover(), position, seat).result == answer.result
        for row in answer.moves:
            results = [naive.move_result(world, row.move, seat) for world in worlds]
            assert row.wins == results.count("win")
            assert (row.result == "loss") == (set(results) == {"loss"})
            if answer.objective == "points" or position.has_chance:
                values = [naive.move_value(world, row.move, seat, answer.objective) for world in worlds]
                assert row.mean == float(sum(values) / len(values))


@compiled_only
@pytest.mark.parametrize(("mode", "players"), HIDDEN_KINDS)
def test_every_world_is_counted_as_by_the_naive_solver_with_any_memo(mode, players):
    provers = [Prover(Budget(seconds=None, memory_mb=size)) for size in (16, 4 / 1024)]
    for seed in range(4):
        expected = hidden_reference(seed, mode, players)
        assert [expected.faults_of(prover) for prover in provers] == [[], []]


@compiled_only
@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("mode", MODES)
def test_the_kernels_hidden_hand_agrees_with_a_search_over_sets_of_worlds(mode, players):
    prover, verdicts = Prover(Budget(seconds=None)), Counter()
    for seed in range(120):
        position = small(seed, mode, players)
        expected = wins_against_every_world(prover, position, position.mover)
        assert is_sure_win(prover, position, None, position.mover) == expected, position
        verdicts[expected] += 1
    assert min(verdicts[True], verdicts[False]) >= 3


def test_worlds_are_sampled_uniformly():
    position = random_position(2, players=3, pool=2, hidden=1)
    worlds, draws = count_worlds(position), 6000
    seen = Counter(sample_world(position, 0, index) for index in range(draws))
    assert set(seen) == set(every_world(position))
    assert all(abs(count - draws / worlds) < 4 * (draws / worlds) ** 0.5 for count in seen.values())


@compiled_only
def test_sampled_intervals_cover_the_truth_about_95_times_in_100():
    truth = {row.move: row.share for row in red7.solve(MIDDLE_GAME, exact=True).moves if row.result == "open"}
    covered = [
        row.interval[0] <= truth[row.move] <= row.interval[1]
        for seed in range(200)
        for row in red7.solve(MIDDLE_GAME, samples=100, seed=seed, nodes=10**7).moves
        if row.move in truth
    ]
    assert 0.92 <= sum(covered) / len(covered) <= 0.98


@compiled_only
def test_a_sampled_answer_is_labelled_and_the_same_on_any_number_of_threads():
    opening = "G7Y5O4O3O2G2I1/B3 | ?x7/B6"
    first, second = (red7.solve(opening, nodes=2_000_000, jobs=jobs).to_json() for jobs in (1, 2))
    assert first | {"seconds": 0} == second | {"seconds": 0}
    assert (first["worlds"], first["winnable"], first["exact"], first["value"]) == (
        18_643_560,
        None,
        False,
        None,
    )
    assert first["nodes"] <= 2_000_000
    assert {move["samples"] for move in first["moves"]} == {first["samples"]}
    assert first["best"] == [move["move"] for move in first["moves"] if move["tied"]]
    assert not first["moves"][-2]["tied"]


def test_the_view_falls_to_a_shown_hand_and_lists_no_moves():
    answer = red7.solve("?/B4 | Y6I5V1/G5 turn=1")
    assert (answer.seat, answer.moves, answer.best, answer.worlds) == (2, (), (), 44)


def test_sampling_never_proves_a_loss():
    answer = red7.solve("V1I2/B1 | ?x7/R7O7 turn=2", nodes=300)
    assert (answer.share, answer.result) == (0, "unknown")
