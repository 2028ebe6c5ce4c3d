"""The fitted chances of a match."""

import pytest

from solver.search.matches import match_chances, stake_index, stakes


@pytest.mark.parametrize("mode", ["advanced", "expert"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_level_seats_are_even_and_every_point_helps(mode, players):
    assert match_chances(mode, [7] * players, 4) == pytest.approx([1 / players] * players)
    chances = [match_chances(mode, [score, *[10] * (players - 1)], 8)[0] for score in range(30)]
    assert chances == sorted(chances) and chances[0] < 1 / players < chances[-1] < 1


def test_a_match_ends_at_the_target_or_with_too_few_cards():
    assert match_chances("advanced", [40, 39], 20) == [1, 0]
    assert match_chances("advanced", [20, 20, 9, 3], 18) == [0.5, 0.5, 0, 0]
    assert 0 < match_chances("advanced", [20, 20, 9, 3], 17)[3] < 0.25


def test_each_ending_of_a_round_shares_the_match_out():
    table = stakes("expert", (30, 12, 0), 9)
    for winner in range(3):
        for points in range(85):
            assert sum(table[stake_index(seat, winner, points)] for seat in range(3)) == pytest.approx(1)
    assert table[stake_index(0, 0, 4)] < table[stake_index(0, 0, 5)] == 1
