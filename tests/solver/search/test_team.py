"""Threads that share a question must answer as one thread does."""

import math
import threading
from itertools import cycle

import pytest

import red7
from solver.dealing import deal
from solver.game.rules import after
from solver.game.variant import Variant
from solver.kernel import kernel
from solver.kernel.constants import NO_MOVE_LIMIT, WIN
from solver.search import searcher
from solver.search.budget import Budget, Monitor, OutOfBudget
from solver.search.kernel_choice import Kernel
from solver.search.prover import Prover
from tests.support.differential import reference
from tests.support.provers import UNLIMITED, compiled_only

TABLES = [(2, "advanced", 7), (3, "advanced", 5), (4, "advanced", 4), (2, "expert", 5), (3, "icons", 4)]
HARD = deal(1, 12, 2, Variant("expert"), known_deck=True)  # millions of nodes


def fresh(index, players, mode, hand):
    return deal(5, index, players, Variant(mode), hand_size=hand, known_deck=True)


@pytest.fixture
def shared_questions(monkeypatch):
    """Makes the threads share even small questions and memos, and lists what they were asked."""
    asked, decide_together = [], searcher.decide_together

    def noting(kernels, question, *limits):
        asked.append(question)
        return decide_together(kernels, question, *limits)

    monkeypatch.setattr(searcher, "NODES_ALONE", 3)
    monkeypatch.setattr(searcher, "LEAST_MB_A_THREAD", 1e-9)
    monkeypatch.setattr(searcher, "decide_together", noting)
    return asked


class Threaded(Prover):
    def restart(self, budget=None):
        super().restart(budget)
        self.allow_threads(3)


@compiled_only
@pytest.mark.parametrize("mode", ["advanced", "icons", "expert"])
def test_threads_agree_with_the_naive_solver(shared_questions, mode):
    prover = Threaded(UNLIMITED)
    for seed in range(24):
        assert not reference(seed, mode, 2 + seed % 3, False).faults_of(prover)
    assert shared_questions


@compiled_only
@pytest.mark.parametrize("memory_mb", [512, 1])
@pytest.mark.parametrize(("players", "mode", "hand"), TABLES)
def test_threads_agree_with_one_on_larger_deals(shared_questions, players, mode, hand, memory_mb):
    alone, team = Prover(UNLIMITED), Threaded(Budget(seconds=None, memory_mb=memory_mb))
    for index in range(6):  # no restart, so the partners' memos meet other decks
        position = fresh(index, players, mode, hand)
        seat, objective = position.mover, position.variant.default_objective
        assert team.value(position, seat, objective) == alone.value(position, seat, objective)
        move = team.winning_move(position)
        assert alone.forces_win(position, seat) == (move is not None)
        assert move is None or alone.forces_win(after(position, move), seat)
    assert shared_questions


@pytest.mark.parametrize("kernel_type", [Kernel, kernel.Kernel], ids=["chosen", "interpreted"])
@pytest.mark.parametrize(("players", "mode", "hand"), [(3, "advanced", 3), (2, "expert", 4)])
def test_a_partner_uses_what_another_proved(kernel_type, players, mode, hand):
    nodes_alone = nodes_after = 0
    for index in range(6):
        position = fresh(index, players, mode, hand)
        question = (position, position.mover, WIN, NO_MOVE_LIMIT, False, searcher.NO_NODE_LIMIT, bool)
        lead, partner = kernel_type(1 << 20), kernel_type(1 << 20)
        lead.open_exchange(position, [partner])
        verdict = lead.decide(*question)
        partner.close_exchange()
        assert partner.decide(*question) == verdict
        nodes_alone, nodes_after = nodes_alone + lead.nodes, nodes_after + partner.nodes
    assert 4 * nodes_after < nodes_alone


def by_turns(kernels, position, nodes, growth):
    """The verdict of kernels that share a question, and search for ever more nodes each in turn."""
    kernels[0].open_exchange(position, kernels[1:])
    for searching in cycle(kernels):
        nodes = math.ceil(growth * nodes)
        limit = searching.nodes + nodes
        verdict = searching.decide(position, position.mover, WIN, NO_MOVE_LIMIT, True, limit, bool)
        if verdict is not None:
            return verdict, searching.best_move()


@compiled_only
@pytest.mark.parametrize("memo_bytes", [1 << 24, 1 << 16])
@pytest.mark.parametrize(("players", "mode", "hand"), [(2, "advanced", 6), (2, "expert", 5), (3, "icons", 4)])
def test_kernels_that_take_up_each_others_open_moves_agree_with_the_proof_search(
    players, mode, hand, memo_bytes
):
    """Unlike threads, turns repeat. A limit on the moves keeps a question from the guided search."""
    for index in range(10):
        position, prover = fresh(index, players, mode, hand), Prover(UNLIMITED)
        wins, move = by_turns([Kernel(memo_bytes) for _ in range(3)], position, 30, 1.15)
        assert wins == prover.wins_in(position, position.mover, 100)
        assert not wins or prover.wins_in(after(position, move), position.mover, 100)


@compiled_only
def test_two_kernels_repeat_little_of_each_others_work():
    alone = together = 0
    for index in range(10):
        position = fresh(index, 2, "expert", 6)
        one, two = [Kernel(1 << 24)], [Kernel(1 << 24), Kernel(1 << 24)]
        assert by_turns(one, position, 200, 1.02)[0] == by_turns(two, position, 200, 1.02)[0]
        alone, together = alone + one[0].nodes, together + two[0].nodes + two[1].nodes
    assert together < 1.2 * alone


def test_a_node_limit_repeats_on_any_number_of_cores(shared_questions):
    position = fresh(0, 3, "advanced", 5)
    one, two = (red7.solve(position, nodes=2000, jobs=jobs) for jobs in (1, 2))
    assert (one.nodes, one.moves, one.line) == (two.nodes, two.moves, two.line)
    assert not shared_questions


@compiled_only
def test_solve_shares_a_search_out(shared_questions):
    position = fresh(0, 3, "advanced", 4)
    one, two = (red7.solve(position, exact=True, jobs=jobs) for jobs in (1, 2))
    assert {row.move: row.value for row in one.moves} == {row.move: row.value for row in two.moves}
    assert shared_questions


@compiled_only
def test_no_thread_outlives_the_time(shared_questions):
    threads = threading.active_count()
    with pytest.raises(OutOfBudget):
        Threaded(Budget(seconds=0.2)).forces_win(HARD, HARD.mover)
    assert shared_questions and threading.active_count() == threads


@compiled_only
def test_ctrl_c_stops_every_thread(shared_questions):
    def press_ctrl_c(_):
        if shared_questions:
            raise KeyboardInterrupt

    threads = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        Threaded(UNLIMITED, Monitor(report=press_ctrl_c)).forces_win(HARD, HARD.mover)
    assert threading.active_count() == threads
