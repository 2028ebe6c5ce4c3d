"""What the plain output of `solve` says."""

import re
from fractions import Fraction

import pytest

from analyses.solve.request import Request
from analyses.solve.solve import solve
from red7.terminal.console import Look
from red7.terminal.solution import solution_page
from red7.wording.numbers import exactly, percent
from solver.dealing import deal
from solver.game.variant import MODES, OBJECTIVES, Variant
from solver.position import read_position
from solver.search.budget import Budget
from tests.support.positions import random_position

FIRST = "R7O3G2/B4 | Y6I5V1/G5"
CONCEDE = "Y7Y3/V4O3O2 | G7Y6G5/V6Y5O4 rule=G turn=1 mode=advanced deck=I1G6B7"
DRAW = (
    "V6R3R2/O6G4 | I3Y2V1/R7B5 rule=B turn=1 mode=expert deck=I1??? "
    "gone=O7Y7G7I7V7R6Y6G6B6I6R5O5Y5I5V5R4Y4B4I4V4Y3G3B3V3O2G2B2I2V2R1O1G1"
)


def page(text, width=300, all_moves=False, **request):
    position, given = read_position(str(text))
    asked = Request(**{"budget": Budget(None, nodes=2_000_000, samples=30)} | request)
    solution = solve(position, asked)
    return solution_page(solution, given, None, look=Look(width), quick=asked.quick, all_moves=all_moves)


def test_the_table_the_verdict_the_moves_and_the_line():
    text = page(FIRST)
    assert "Seat 2  hand Y6 I5 V1  palette G5  leads with G5" in text
    assert "Seat 1 wins in 2 moves: play red 7." in text
    assert re.search(r"R7:O3 +loss in 1 +play red 7, discard orange 3", text)
    assert re.search(r"2\. +Seat 2 +Y6:I5 +indigo", text)


@pytest.mark.parametrize(
    ("text", "asked", "said"),
    [
        (FIRST, {"seat": 2}, "Seat 2 loses: seat 1 wins in 2 moves. Seat 1 is to move: play red 7."),
        (FIRST, {"seat": 2}, "seat 2's view"),
        ("/B4 | Y6/G5", {}, "Seat 1 is stuck and loses"),
        ("???/B4 | Y6/G5", {}, "seat 2's view"),
        (CONCEDE, {}, "Passing early is best"),
        (CONCEDE, {"quick": True}, "Passing early is best"),
        (CONCEDE + " score=0,30", {}, "from 30 to 40, which reaches the target of 40"),
        (CONCEDE + " score=0,30", {"quick": True}, "from 30 to 40, which reaches the target of 40"),
        (CONCEDE + " score=0,29", {}, "from 29 to 39, 1 short of the target"),
        (DRAW, {}, "Seat 1's expected points: +46/15 (+3.07)."),
        ("G7I6G5I2/G2 | R4V3Y2R1/V4B2 | Y7V7G6O3/I7V6", {}, "Random playouts are an estimate"),
        ("R7/B4 | ??/G5 | out", {}, "Warning: seat 3 is out but gone= names no cards"),
        (FIRST + " mode=advanced deck=R1", {}, "deck=R1 is a one-card deck"),
        (FIRST + " mode=advanced deck=R1", {}, "write deck=R1..."),
        (FIRST, {}, "Assumed: rule=R, turn=1 (next after the leader), mode=basic."),
        ("/B4 | /G5 rule=R turn=1 mode=icons", {}, "Assumed: deck=... (47 unknown cards)"),
    ],
)
def test_says(text, asked, said):
    assert said in page(text, **asked)


@pytest.mark.parametrize(
    ("text", "unsaid"),
    [
        (FIRST + " rule=R turn=1 mode=basic", "Assumed"),
        (FIRST, "Deck"),
        (CONCEDE, "target"),
        ("R7/B4 | ??/G5 | out gone=??", "Warning"),
        ("/B4 | Y6/G5 mode=advanced deck=", "early"),  # being stuck is no choice
    ],
)
def test_does_not_say(text, unsaid):
    assert unsaid not in page(text)


def test_a_draw_is_a_branch_with_its_odds():
    text = page(DRAW)
    total = int(re.search(r"draws one of (\d+) cards; \d+ would help", text)[1])
    groups = re.findall(rf"- (\d+) in {total}(?: \(helps\))?, value .*: (.*)", text)
    assert [int(count) for count, _ in groups] == [len(cards.split()) for _, cards in groups]
    assert sum(int(count) for count, _ in groups) == total
    assert "(helps)" in text


def test_a_deck_estimate_is_labelled_and_bounded():
    text = page(deal(1, variant=Variant("advanced")), budget=Budget(None, nodes=300_000, samples=4))
    assert "proved to lie between" in text
    assert "lets both sides foresee the draws" in text
    assert "Not exact" in text


def test_a_share_is_never_called_a_probability():
    text = page("R7O3G2Y1V5B6I2/B4 | ???????/G5", budget=Budget(None, nodes=10**7, samples=4))
    assert re.search(r"Winnable in an estimated .* of 18,643,560 worlds \(95% interval", text)
    assert "= tied: the samples cannot tell it from the first" in text
    assert not re.search("probability|chance", text)


def test_a_long_list_of_moves_is_cut_unless_all_are_asked_for():
    text = "R7R6O7O6Y7Y6G7G6B7/R5R4 | /V1 turn=1"
    assert "more, which --all lists" in page(text)
    listed = re.findall(r"^  [ *]  (\S+) +(?:win|loss)", page(text, all_moves=True), re.MULTILINE)
    assert sorted(listed) == sorted(map(str, read_position(text)[0].moves()))


@pytest.mark.parametrize("width", [20, 33, 50, 80])
def test_a_narrow_terminal_loses_nothing(width):
    def words(text):
        return text[: text.index("Exact;")].split()

    narrow = page(DRAW, width)
    assert max(map(len, narrow.splitlines())) <= width
    assert words(narrow) == words(page(DRAW))


@pytest.mark.parametrize("mode", MODES)
def test_any_solution_renders_as_ascii(mode):
    for seed in range(36):
        position = random_position(
            seed, mode, 2 + seed % 3, 2, unknown=seed % 2 * 2, pool=2, hidden=seed % 5 == 0
        )
        budget = Budget(None, nodes=(3, 300, 100_000)[seed // 12], samples=5)
        text = page(position, objective=OBJECTIVES[seed // 3 % 3], quick=seed % 7 == 0, budget=budget)
        assert text.isascii()
        assert f"seat {position.turn}'s view" in text
        assert "None" not in text


def test_rounding_never_claims_certainty():
    assert [percent(share) for share in (0, 1e-9, 0.5, 1 - 1e-9, 1)] == [
        "0%",
        "<0.1%",
        "50.0%",
        ">99.9%",
        "100%",
    ]
    assert exactly(Fraction(7, 33), "win") == "7/33 (21.2%)"
