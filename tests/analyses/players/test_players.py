from collections import Counter
from dataclasses import replace

import pytest

from analyses.advice.model import AdviceRequest
from analyses.players.engine import EnginePlayer
from analyses.players.player import pick_move
from analyses.players.simple import GreedyPlayer, RandomPlayer
from analyses.players.solvers import PlainSolver
from analyses.rounds.playout import play_out
from analyses.rounds.record import Record
from analyses.solve.request import Request
from solver.dealing import deal
from solver.game.cards import cards_in, set_of
from solver.game.move import PASS
from solver.game.rules import after, is_stuck, moves_staying_in
from solver.game.variant import MODES, Variant
from solver.position import parse_position
from solver.search.budget import Budget
from tests.support.naive import Naive


def within(nodes):
    return Request("win", budget=Budget.of(nodes=nodes))


def movers_view(position):
    return Record(position).view(position.mover)


@pytest.mark.parametrize("mode", MODES)
def test_a_view_is_the_round_as_that_player_would_record_it(mode):
    for index in range(15):
        dealt = deal(1, index, 4, Variant(mode), known_deck=True)
        record = play_out(dealt, [RandomPlayer()] * 4)
        for seat in range(4):
            start = position = record.start.seen_by(seat)
            moves = ()
            for move in record.moves:
                moves += (move if seat == position.mover else move.naming(None),)
                position = after(position, moves[-1])
                view = record.up_to(len(moves)).view(seat)
                assert (view.start, view.moves, view.position) == (start, moves, position)
        drawn = tuple(move.drawn for move in record.moves if move.drawn is not None)
        assert drawn == dealt.deck[: len(drawn)] and not record.start.deck


@pytest.mark.parametrize(
    "player",
    [RandomPlayer(), GreedyPlayer(), PlainSolver(within(2000)), EnginePlayer(AdviceRequest(), level=1)],
)
@pytest.mark.parametrize("mode", MODES)
def test_moves_are_legal_and_repeatable(player, mode):
    record = play_out(deal(2, 0, 3, Variant(mode), hand_size=4, known_deck=True), [player] * 3, seed=5)
    for made, named in enumerate(record.moves):
        position, move = record.positions[made], named.naming(None)
        view = record.up_to(made).view(position.mover)
        assert move in position.moves() and move == pick_move(player, view, seed=5)
        assert sum(player.move_probabilities(view).values()) == pytest.approx(1)
        assert isinstance(player, PlainSolver | EnginePlayer) or move.passes == is_stuck(position)


def test_random_gives_every_move_the_same_chance():
    view = movers_view(parse_position("R7O3G2/B4 | ???/G5"))
    moves = list(moves_staying_in(view.position))
    counts = Counter(pick_move(RandomPlayer(), view, seed) for seed in range(100 * len(moves)))
    assert counts.keys() == set(moves) and min(counts.values()) > 60


def test_a_move_is_drawn_by_its_probability():
    class Timid:
        def move_probabilities(self, view, monitor):
            return {view.position.moves()[0]: 0.1, PASS: 0.9}

    view = movers_view(parse_position("R7O3G2/B4 | ???/G5"))
    assert 870 < sum(pick_move(Timid(), view, seed).passes for seed in range(1000)) < 930


def test_greedy_spends_one_card_and_takes_the_widest_lead():
    # O6 and R7 both lead alone, but only O6 also leads in even cards.
    view = movers_view(parse_position("R7O6V1/I1 | ???/G4"))
    assert {str(pick_move(GreedyPlayer(), view, seed)) for seed in range(10)} == {"O6"}


def test_the_solver_cannot_see_the_other_hand():
    for index in range(8):
        dealt = deal(3, index, hand_size=4)
        hands = list(dealt.hands)
        hands[1 - dealt.mover] = set_of(cards_in(dealt.unseen)[:4])
        players, deals = [PlainSolver(within(3000))] * 2, [dealt, replace(dealt, hands=tuple(hands))]
        assert len({play_out(position, players).moves[0] for position in deals}) == 1


def test_open_handed_solvers_end_as_the_forced_win_says():
    for index in range(20):
        dealt = deal(4, index, hand_size=4)
        record = play_out(dealt, [PlainSolver(within(200_000))] * 2, is_open=True)
        assert (record.end.winner - 1, record.turns) == (Naive().forced(dealt), Naive().turns(dealt))


def test_a_lower_level_errs_more_and_never_folds_by_a_slip():
    view = movers_view(parse_position("R7O6G6B5I4V3Y2/O3 | ???????/Y4 mode=advanced"))
    odds = [EnginePlayer(AdviceRequest("instant"), level).move_probabilities(view) for level in range(1, 6)]
    (best,) = odds[-1]
    shares = [each[best] for each in odds]
    assert shares == sorted(set(shares))
    assert all(max(each, key=each.get) == best and PASS not in each for each in odds)
