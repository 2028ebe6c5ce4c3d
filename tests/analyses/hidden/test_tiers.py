"""Counting a basic duel's worlds by tiers and families, against solving them one at a time."""

import random
from array import array
from dataclasses import replace
from itertools import chain

import pytest

import red7
from analyses.hidden import proved_result, tiers
from analyses.hidden.tiers import settle_every_world, suits_tiers
from analyses.hidden.worlds import count_worlds, every_filling, every_world
from solver.game.rules import after
from solver.search.budget import Budget, OutOfBudget
from solver.search.prover import Prover
from solver.search.searcher import NO_NODE_LIMIT
from tests.support.positions import random_position
from tests.support.provers import UNLIMITED, Interpreted, compiled_only

TINY_MB = 1 / 8192  # too little to keep a tier, and families of 16 rows
MIDDLE_GAME = "B6R4G3Y5/R2V2Y1 | ????/I7B4 rule=I turn=1"


def duel(seed, hand=7, pool=4):
    """A position, the seat with a shown hand, and some columns. One in three has the foe to move."""
    rng = random.Random(seed)
    size = rng.randint(1, hand)
    position = random_position(seed, "basic", 2, size, pool=rng.randint(1, pool), hidden=rng.randint(1, size))
    seat, moves = position.mover, list(position.moves())
    if seed % 3 == 0:
        return replace(position, mover=position.seat_after(seat)), seat, [None]
    return position, seat, [None, *rng.sample(moves, min(4, len(moves)))]


def by_tiers(prover, position, seat, moves, jobs=1):
    wins = [0] * len(moves)
    for block in settle_every_world(prover, position, seat, moves, jobs):
        wins[block.column] += block.winnable
    return wins


def one_at_a_time(position, seat, moves):
    worlds = array("Q", chain.from_iterable(every_filling(position)))
    verdicts = Prover(UNLIMITED).decide_worlds(position, seat, worlds, moves, NO_NODE_LIMIT)
    return [verdicts[column :: len(moves)].count(1) for column in range(len(moves))]


@compiled_only
@pytest.mark.parametrize("memory_mb", [16, TINY_MB])
def test_tiers_count_the_same_worlds_with_any_memory(memory_mb):
    prover, mixed = Prover(Budget(seconds=None, memory_mb=memory_mb)), 0
    for seed in range(150):
        position, seat, moves = duel(seed)
        expected = one_at_a_time(position, seat, moves)
        assert by_tiers(prover, position, seat, moves) == expected, position
        mixed += 0 < expected[0] < count_worlds(position)
    assert mixed >= 30


@compiled_only
def test_tiers_count_the_same_worlds_among_many_unseen_cards_and_in_many_blocks(monkeypatch):
    monkeypatch.setattr(tiers, "STEMS_PER_BLOCK", 100)
    for seed in range(30):
        position, seat, moves = duel(seed, hand=4, pool=24)
        found = by_tiers(Prover(UNLIMITED), position, seat, moves, jobs=2)
        assert found == one_at_a_time(position, seat, moves), position


@compiled_only
def test_a_witness_is_a_world_that_is_winnable_after_its_move():
    prover, witnesses = Prover(UNLIMITED), 0
    for seed in range(40):
        position, seat, moves = duel(seed, hand=5)
        for block in list(settle_every_world(prover, position, seat, moves, 1)):
            assert (block.witness is None) == (block.winnable == 0)
            if block.witness is not None:
                move = moves[block.column]
                assert block.witness in every_world(position)
                assert prover.forces_win(block.witness if move is None else after(block.witness, move), seat)
                witnesses += 1
    assert witnesses >= 20


def test_the_interpreted_kernel_counts_the_same_worlds_in_the_same_nodes():
    for seed in range(12):
        position, seat, moves = duel(seed, hand=4)
        provers = [kind(Budget(seconds=None, memory_mb=1)) for kind in (Prover, Interpreted)]
        for prover in provers:
            assert by_tiers(prover, position, seat, moves) == one_at_a_time(position, seat, moves)
        assert provers[0].nodes == provers[1].nodes


@pytest.mark.parametrize(
    ("text", "suits"),
    [
        ("R7O3G2/B4 | Y6??/G5", True),
        ("R7O3G2/B4 | Y6??/G5 pass=stuck", True),
        ("R7O3G2/B4 | Y6I5/G5", False),
        ("R7O3G2/B4 | Y6?x7/G5", False),
        ("R7O3G2/B4 | ??/G5 | ??/G6", False),
        ("R7O3G2/B4 | ??/G5 mode=advanced", False),
        ("R7O3G2/B4 | ??/G5 mode=icons", False),
    ],
)
def test_only_a_basic_duel_with_hands_of_up_to_seven_is_counted_by_tiers(text, suits):
    assert suits_tiers(red7.parse(text), 0) == suits


@compiled_only
def test_a_count_that_runs_out_of_nodes_gives_no_number():
    position, whole = red7.parse(MIDDLE_GAME), Prover(UNLIMITED)
    expected = by_tiers(whole, position, 0, [None])
    assert by_tiers(Prover(Budget(seconds=None, nodes=whole.nodes)), position, 0, [None]) == expected
    for nodes in (1, whole.nodes // 2, whole.nodes - 1):
        prover = Prover(Budget(seconds=None, nodes=nodes))
        with pytest.raises(OutOfBudget):
            by_tiers(prover, position, 0, [None])
        assert prover.nodes <= nodes


@compiled_only
def test_a_node_limit_gives_the_same_answer_on_any_number_of_threads():
    kinds = set()
    for nodes in (3_000, 30_000, 3_000_000):
        one, two = (red7.solve(MIDDLE_GAME, nodes=nodes, jobs=jobs).to_json() for jobs in (1, 2))
        assert one | {"seconds": 0} == two | {"seconds": 0}
        assert one["nodes"] <= nodes
        kinds.add(one["exact"])
    assert kinds == {False, True}


@compiled_only
def test_a_duel_that_is_left_of_a_larger_game_is_counted_too():
    prover, counted = Prover(UNLIMITED), 0
    for seed in range(60):
        position = random_position(seed, "basic", 3, 4, pool=3, hidden=2)
        if len(position.seats_in) == 2 and suits_tiers(position, position.mover):
            question = (position, position.mover, [None, *position.moves()])
            assert by_tiers(prover, *question) == one_at_a_time(*question), position
            counted += 1
    assert counted >= 5


@compiled_only
def test_tiers_tell_whether_every_world_is_lost(monkeypatch):
    monkeypatch.setattr(proved_result, "WITNESS_SAMPLES", 0)
    prover, answers = Prover(UNLIMITED), set()
    for seed in range(60):
        position, seat, moves = duel(seed, hand=5)
        for move, wins in zip(moves, one_at_a_time(position, seat, moves), strict=True):
            assert proved_result.is_lost_in_every_world(prover, position, move, seat, 0) == (not wins)
            answers.add(not wins)
    assert answers == {False, True}
