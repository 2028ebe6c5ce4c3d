import pytest

from solver.notation.likeness import holds_cards, is_meant_as_position

TITLES = [
    "Red7",
    "Red 7 club night, table B2",
    "North | South 3/4",
    "Ann/Bob | Cy/Di",
    "Round 1/5 | Table 2/3",
    "P1 | P2",
    "Group B2 | Table G1",
    "2024-05-07, 19:30",
    "Who won???",
    "Ann played R7, and then lost to the Y6:I5 of her rival",
]


@pytest.mark.parametrize("text", TITLES)
def test_a_title_holds_no_cards(text):
    assert not holds_cards(text) and not is_meant_as_position(text)


@pytest.mark.parametrize(
    "text",
    [
        "R7O3G2\\B4 | Y6I5V1\\G5",
        "r7o3g2 b4 | y6i5v1 g5",
        "7R3O 4B 6Y5I 5G",
        "red 7, orange 3; blue 4",
        "The deal of the first table on Friday: R7 B4 | Y6 G5",
        "The deal of the first table on Friday: ???/B4",
        "1. :G2 Y6",
        "R7cG2 pass",
    ],
)
def test_a_mistyped_position_or_a_line_of_moves_holds_cards(text):
    assert holds_cards(text)
