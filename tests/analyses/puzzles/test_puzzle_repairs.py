import pytest

import red7
from tests.support.cli import run
from tests.support.puzzle_proofs import prove_win

COOKED = "R7O3G2V5/B4 | Y6I5V1/G5"


def test_every_removal_or_replacement_that_mends_a_position_is_listed():
    check = red7.puzzle(check=COOKED, repair=True)
    cards = [str(card) for seat in check.position.seats for card in (*seat.hand, *seat.palette)]
    edited = [
        red7.parse(COOKED.replace(old, str(new)) + " turn=1")
        for old in cards
        for new in ("", *check.position.unseen_cards)
    ]
    sound = {position for position in edited if red7.puzzle(check=position, memory=1).sound}
    assert {repair.puzzle.position for repair in check.repairs} == sound
    assert (check.sound, len(check.repairs), check.repairs_complete) == (False, 19, True)
    for repair in check.repairs:
        prove_win(repair.puzzle.to_json())


@pytest.mark.parametrize(("key", "count"), [("R7", 15), ("o3:v5", 4)])
def test_a_repair_keeps_the_key(key, count):
    check = red7.puzzle(check=COOKED, repair=True, key=key)
    assert [str(repair.puzzle.solution[0]) for repair in check.repairs] == [key.upper()] * count
    assert str(check.solution[0]) == key.upper()


def test_a_key_that_fails_is_a_fault_and_an_illegal_one_is_refused():
    assert red7.puzzle(check="R7O3G2/B4 | Y6I5V1/G5", key=":G2").faults == ("the key :G2 fails",)
    with pytest.raises(ValueError, match=r"the key: .*Y7"):
        red7.puzzle(check=COOKED, key="Y7")
    with pytest.raises(ValueError, match="give it as check"):
        red7.puzzle(repair=True)


@pytest.mark.parametrize(("position", "cards"), [("R7G2/B4 | Y6I5/G5", 1), ("R7/B4 | Y6/G5", 2)])
def test_larger_changes_follow_where_smaller_ones_fail(position, cards):
    repairs = red7.puzzle(check=position, repair=True, exact=True, moves=2).repairs
    assert {len(repair.changes) for repair in repairs} == {cards}
    assert len({repair.puzzle.position for repair in repairs}) == len(repairs)
    assert all(red7.puzzle(check=str(each.puzzle.position), memory=1, moves=2).sound for each in repairs)


def test_a_replaced_card_takes_the_place_of_one_from_the_deck_or_out_of_play():
    check = red7.puzzle(check=COOKED + " mode=advanced deck=O1 gone=O2R3", repair=True)
    assert check.repairs
    for repair in check.repairs:
        position = repair.puzzle.position
        assert red7.parse(str(position)) == position and position.deck_size == 1


def test_a_spent_budget_never_claims_that_the_list_is_whole():
    check = red7.puzzle(check=COOKED, repair=True, nodes=1500)
    assert (check.sound, check.repairs_complete) == (False, False) and len(check.repairs) < 19


def test_the_command_lists_the_repairs_and_saves_them(tmp_path):
    done = run("puzzle", "--check", COOKED, "--repair", "--out", "-", "--out", tmp_path / "p.jsonl", status=1)
    assert "19 one-card changes make it sound:" in done.stdout and "replace V1 by O7" in done.stdout
    assert len(red7.puzzle(from_=tmp_path / "p.jsonl")) == 19
