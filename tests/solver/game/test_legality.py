"""Illegal moves are refused with their reason."""

import random

import pytest

from solver.errors import IllegalMoveError
from solver.game.cards import cards_in, number_of
from solver.game.legality import why_illegal
from solver.game.move import Move
from solver.game.variant import MODES
from solver.position import parse_position
from tests.support.positions import random_position


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        ("R7O3/B4 | Y6/G5", "Y6", "Y6 is not in seat 1's hand"),
        ("R7O3/B4 | Y6/G5", "R7:R7", "R7 is not in seat 1's hand"),
        ("R7O3/B4 | Y6/G5", "O3", "seat 2 would lead under red (highest card) with G5"),
        ("G7/B5 | Y6/O5", ":G7", "no card that counts under green"),
        ("R7O3/B4 | Y6/G5", "R7:O3+", "no optional draw in basic mode"),
        ("R7O3/B4 | Y6/G5", "R7dB4", "no actions in basic mode"),
        ("R7O3/B4 | Y6/G5", "stop", "a 3 has just drawn"),
        ("R7O3/B4 | Y6/G5 pass=stuck", "pass", "must move"),
        ("R7O2/B4 | Y6/G5 mode=advanced", "R7:O2+", "above your palette's size, 2"),
        ("R7O2/B4 | Y6/G5 mode=advanced", "R7+", "a draw needs a discard"),
        ("R7O3/B4 | Y6/G5 mode=advanced deck=", "R7:O3+", "the deck is empty"),
        ("R7O3/B4 | Y6/G5 mode=advanced", "R7:O3+(Y6)", "Y6 has been seen"),
        ("R7O3/B4 | Y6/G5 mode=advanced", "R7:O3(V1)", "leave out (V1)"),
        ("R7O3/B4 | Y6/G5 mode=icons", "R7", "R7 must move one of B4"),
        ("R7O3/B4 | Y6/G5 mode=icons", "R7dG5", "only one of B4"),
        ("R7O3/R4 | Y6/G5 mode=icons", "R7cR4:O3", "is this turn's discard"),
        ("R5O2/B4 | Y6/G5 mode=icons", "R5", "a 5 must play another card"),
        ("R6O2/B4 | Y6/G5 mode=icons", "R6.O2", "only a 5 plays another"),
        ("R1/B4 | Y6/G5 mode=icons", "R1", "written R1x<card>"),
        ("R1/B4 | Y6/G5 mode=icons ones=limited", "R1xG5", "can move no card"),
        ("R3G2/B4 | Y6/G5 mode=icons", "R3:G2", "the move ends there"),
        ("R7/B3 | Y6/G5 mode=icons step=discard", "R7", "discard, stop or pass"),
        ("R7/B3 | Y6/G5 mode=icons step=discard", "stop", "you must lead"),
    ],
)
def test_reasons(position, move, reason):
    with pytest.raises(IllegalMoveError) as refusal:
        parse_position(position).play(move)
    assert f'"{move}" is not legal' in str(refusal.value)
    assert reason in str(refusal.value)


def test_a_finished_round_takes_no_move():
    with pytest.raises(IllegalMoveError, match="seat 2 has won"):
        parse_position("R7/B4 | Y6/G5").play("pass").play("Y6")


def test_a_move_is_a_move_or_text():
    with pytest.raises(IllegalMoveError, match="is not a move"):
        parse_position("R7/B4 | Y6/G5").play(7)


@pytest.mark.parametrize("mode", MODES)
def test_just_the_generated_moves_are_accepted(mode):
    chooser = random.Random(mode)
    for seed in range(60):
        position = random_position(seed, mode, players=2 + seed % 2, hand=4, unknown=2, pool=3)
        legal = position.moves()
        hand, table = cards_in(position.hands[position.mover]), cards_in(sum(position.palettes))
        assert all(why_illegal(position, move) is None for move in legal)
        for _ in range(25):
            plays = tuple(chooser.sample(hand, min(len(hand), chooser.choice((0, 1, 1, 2)))))
            target = chooser.choice(table) if plays and table and chooser.random() < 0.3 else None
            move = Move(
                plays,
                target,
                to_canvas=target is not None and number_of(plays[-1]) == 7 and chooser.random() < 0.5,
                discard=chooser.choice([*hand, None]),
                draws=chooser.random() < 0.2,
            )
            reason = why_illegal(position, move)
            assert (reason is None) == (move in legal), (position, move)
            # The last resort of the explanation is the optional draw, which must really be the fault.
            assert move.draws or "a draw" not in (reason or ""), (position, move)
            assert move.draws or "optional draw" not in (reason or ""), (position, move)
