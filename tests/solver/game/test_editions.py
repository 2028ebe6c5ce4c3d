"""The switches `sevens=canvas`, `ones=spare` and `losing=acts`, and plays that go out."""

import pytest

import red7

LOSING = "G1/B3 | Y3/R6O6G4 rule=G mode=expert deck= turn=1"


def moves_of(text):
    return [str(move) for move in red7.parse(text).moves()]


@pytest.mark.parametrize(
    ("position", "switch", "before", "after"),
    [
        ("O7/B4 | Y2/R6 mode=icons deck= turn=1", "sevens=canvas", 1, 0),
        ("V1/B4 | Y2/R7 mode=icons deck= turn=1", "ones=spare", 1, 0),
        (LOSING, "losing=acts", -16, -10),
    ],
)
def test_a_switch_changes_the_value(position, switch, before, after):
    assert (red7.solve(position).value, red7.solve(f"{position} {switch}").value) == (before, after)
    assert str(red7.parse(f"{position} {switch}")).endswith(switch)


def test_the_switches_are_written_in_the_order_of_the_manual():
    text = "R7/B4 | Y6/G5 rule=R turn=1 start=left ones=spare sevens=canvas losing=acts pass=stuck"
    assert str(red7.parse("R7/B4|Y6/G5 pass=stuck losing=acts sevens=canvas ones=spare start=left")) == text


def test_losing_plays_are_listed_only_where_icons_act():
    assert moves_of(LOSING) == moves_of(f"{LOSING.replace('expert', 'advanced')} losing=acts") == ["pass"]
    assert moves_of(f"{LOSING} losing=acts") == ["G1xR6.out", "G1xO6.out", "G1xG4.out", "pass"]
    solution = red7.solve(f"{LOSING} losing=acts")
    assert [str(move) for move in (*solution.best, *solution.line)] == ["G1xR6.out", "G1xO6.out", "G1xR6.out"]


def test_a_losing_seven_goes_to_the_deck_or_does_nothing():
    position = "V7/B4 | Y2/R7O6 mode=icons deck= turn=1 losing=acts"
    assert moves_of(position) == ["V7dB4.out", "pass"]
    assert moves_of(f"{position} sevens=canvas") == ["V7.out", "pass"]


def test_a_losing_three_draws_only_where_icons_act():
    position = "V3/B4 | Y2/R7 | G2/I1 mode=icons deck=O1O2 turn=1"
    assert red7.parse(position).play("V3.out") == red7.parse(position).play("pass")
    assert red7.parse(f"{position} losing=acts").play("V3.out").deck_cards == (red7.Card.O2,)


def test_a_play_that_goes_out_shows_its_card():
    end = red7.parse("R7/B4 | ??/G5 | V1/V2 turn=2").play("y6 .out")
    assert str(end) == "R7/B4 | out | V1/V2 rule=R turn=3 gone=Y6G5?"


@pytest.mark.parametrize(
    ("position", "move", "cause"),
    [
        (LOSING, "G1xR6.out", "write G1.out, or use losing=acts"),
        (f"{LOSING} losing=acts", "G1.out", "must move one of"),
        (LOSING, "G2.out", "not in seat 1's hand"),
        ("V1/B4 | Y2/R7 mode=icons turn=1 losing=acts", "V1xR7.out", "takes the lead"),
        ("R7V1/B4 | Y2/G5 pass=stuck", "V1.out", "must move"),
        ("O7/B4 | Y2/R6 mode=icons sevens=canvas", "O7dB4", "cannot put a card onto the deck"),
    ],
)
def test_an_illegal_one_is_explained(position, move, cause):
    with pytest.raises(red7.IllegalMoveError, match=cause):
        red7.parse(position).play(move)
