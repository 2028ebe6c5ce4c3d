"""Who leads under each rule, ties included."""

import pytest

from solver.game.cards import set_text
from solver.game.leading import matching, points
from solver.position import parse_position


def table(rule, *palettes):
    return parse_position(" | ".join("/" + palette for palette in palettes) + f" rule={rule}")


@pytest.mark.parametrize(
    ("rule", "palette", "counted", "score"),
    [
        ("R", "V7R6O6", "V7", 7),
        ("O", "R7V2I2B5G5", "G5B5", 10),  # of two pairs, the higher
        ("O", "R7V1I1B1G5Y5", "B1I1V1", 3),
        ("Y", "R1R2V3V6", "V6V3", 9),
        ("Y", "R6R1O6O5", "R6R1", 7),  # the top card decides between groups, not their sum
        ("G", "R7O6Y4G4B2I1", "O6Y4G4B2", 16),
        ("B", "R1R5V2V7G3", "V7R5G3", 15),
        ("I", "R1O2Y4G5V5R7", "G5Y4", 9),  # the higher run, and the higher 5
        ("I", "R1O2Y3G6V7", "Y3O2R1", 6),  # 7 does not wrap round to 1
        ("V", "R4O3Y3G1", "O3Y3G1", 7),
        ("G", "R7O5", "", 0),
    ],
)
def test_matching_cards(rule, palette, counted, score):
    position = table(rule, palette, "")
    assert set_text(matching(position.palettes[0], position.rule)) == counted
    assert points(position.palettes[0], position.rule) == score


@pytest.mark.parametrize(
    ("rule", "leading", "trailing"),
    [
        ("R", "V7", "R6O6"),
        ("R", "O5", "Y5G4"),
        ("O", "V1I1", "R7O6"),
        ("O", "V3I3", "R2O2R7"),  # the 7 does not match, so it breaks no tie
        ("O", "R3V3", "O3Y3"),
        ("Y", "V1V2", "R7O7"),
        ("Y", "V5V1", "R4R3O7"),
        ("Y", "R5R1", "O5O4"),
        ("G", "V2I2", "R6R7"),
        ("G", "V4", "R2R7"),
        ("G", "O6V2", "Y6R4"),
        ("B", "V1I1", "R7R6R5"),
        ("B", "V6I1", "R5O5"),
        ("B", "R6V1", "O6Y6"),
        ("I", "V1V2", "R7R5R3"),
        ("I", "V3V4", "R2R3R7"),
        ("I", "R4V4V3", "O4O3"),
        ("V", "V1I1", "R3R7"),
        ("V", "V3", "R2R7"),
        ("V", "R2V1", "O2Y2"),
        ("V", "V1", "R7R4"),
    ],
)
def test_ties_go_to_the_highest_matching_card(rule, leading, trailing):
    assert table(rule, leading, trailing).leader == 1
    assert table(rule, trailing, "", leading).leader == 3


@pytest.mark.parametrize("rule", "GV")
def test_nobody_leads_without_a_matching_card(rule):
    assert table(rule, "R7", "O5").leader is None


@pytest.mark.parametrize("rule", "ROYGBIV")
def test_an_empty_palette_never_leads(rule):
    assert table(rule, "", "").leader is None
