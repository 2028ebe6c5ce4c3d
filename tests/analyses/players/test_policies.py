from collections import Counter
from dataclasses import replace

import pytest

from analyses.players.policies import POLICIES, Player, play_out
from analyses.players.table import Table
from solver.dealing import deal
from solver.game.cards import cards_in, set_of
from solver.game.rules import after, is_stuck, moves_staying_in
from solver.game.variant import MODES, Variant
from solver.position import parse_position
from tests.support.naive import Naive


@pytest.mark.parametrize("mode", MODES)
def test_a_view_is_the_round_as_that_player_would_record_it(mode):
    for index in range(15):
        dealt = deal(1, index, 4, Variant(mode), known_deck=True)
        table, drawn = Table.of(dealt), []
        records = [table.position.seen_by(seat) for seat in range(4)]
        while not table.position.is_over:
            mover, move = table.position.mover, table.naming_draw(Player("random").move_at(table))
            drawn += [] if move.drawn is None else [move.drawn]
            records = [
                after(records[seat], move if seat == mover else move.naming(None)) for seat in range(4)
            ]
            table = table.play(move)
            for seat in table.position.seats_in:
                assert table.view(seat) == records[seat]
        assert tuple(drawn) + table.stock == dealt.deck


@pytest.mark.parametrize("policy", POLICIES)
@pytest.mark.parametrize("mode", MODES)
def test_moves_are_legal_and_repeatable(policy, mode):
    player = Player(policy, nodes=2000, objective="win")
    table = Table.of(deal(2, 0, 3, Variant(mode), hand_size=4, known_deck=True))
    while not table.position.is_over:
        move = player.move_at(table, seed=5)
        assert move in table.position.moves() and move == player.move_at(table, seed=5)
        assert policy == "solver" or move.passes == is_stuck(table.position)
        table = table.play(move)


def test_random_gives_every_move_the_same_chance():
    position = parse_position("R7O3G2/B4 | ???/G5")
    moves = list(moves_staying_in(position))
    counts = Counter(Player("random").choose(position, seed) for seed in range(100 * len(moves)))
    assert counts.keys() == set(moves) and min(counts.values()) > 60


def test_greedy_spends_one_card_and_takes_the_widest_lead():
    # O6 and R7 both lead alone, but only O6 also leads in even cards.
    position = parse_position("R7O6V1/I1 | ???/G4")
    assert {str(Player("greedy").choose(position, seed)) for seed in range(10)} == {"O6"}


def test_the_solver_cannot_see_the_other_hand():
    for index in range(8):
        dealt = deal(3, index, hand_size=4)
        hands = list(dealt.hands)
        hands[1 - dealt.mover] = set_of(cards_in(dealt.unseen)[:4])
        player, tables = Player("solver", nodes=3000), [dealt, replace(dealt, hands=tuple(hands))]
        assert len({player.move_at(Table.of(position)) for position in tables}) == 1


def test_open_handed_solvers_end_as_the_forced_win_says():
    for index in range(20):
        dealt = deal(4, index, hand_size=4)
        finished, turns = play_out(Table.of(dealt), [Player("solver", open_handed=True)] * 2)
        assert (finished.winner - 1, turns) == (Naive().forced(dealt), Naive().turns(dealt))
