import pytest

from red7.web.entry import entry_step
from red7.web.taps import UNBEGUN, options_among, options_unlisted
from solver.errors import IllegalMoveError
from solver.notation.moves import parse_move
from solver.position import parse_position
from tests.support.positions import random_position
from tests.support.trees import TABLES


def reachable(options_after, so_far=UNBEGUN):
    options = options_after(so_far)
    return options.endings + [move for tap in options.taps for move in reachable(options_after, tap.so_far)]


@pytest.mark.parametrize(("mode", "players"), TABLES)
def test_the_taps_reach_every_legal_move_once_whether_or_not_the_moves_are_listed(mode, players):
    for seed in range(8):
        position = random_position(seed, mode, players)
        legal = sorted(map(str, position.moves()))
        assert sorted(map(str, reachable(options_among(position.moves()).get))) == legal
        unlisted = reachable(lambda so_far, position=position: options_unlisted(position, so_far))
        assert sorted(str(move) for move in unlisted if not (move.passes and move.plays)) == legal


def test_a_hidden_hand_may_try_any_unseen_card_and_go_out_with_it():
    position = parse_position("???????/V1 | R7/R6 turn=1 mode=expert")
    assert len(entry_step(position)["cards"]) == 46
    assert entry_step(position, parse_move("B5.G5"))["prompt"].startswith("The 5 must play another card")
    assert entry_step(position, parse_move("I2"))["endings"] == [
        {"label": "Go out", "move": "I2.out", "passes": True}
    ]
    with pytest.raises(IllegalMoveError, match='begins with "R7"'):
        entry_step(position, parse_move("R7"))
