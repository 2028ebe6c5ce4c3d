from collections import Counter

import pytest

from red7.api.deal import deal
from solver.game.cards import cards_in
from solver.position import parse_position
from tests.support.cli import run, run_json

# Users keep seeds in place of deals. If one of these fails, mend the code: never edit the text.
PINNED = [
    ({"seed": 0}, 0, "O5Y5B5G3R1Y1V1/G2 | G7I7R6Y6B4V4O3/I2 rule=R turn=2"),
    (
        {"seed": 7, "players": 3},
        1,
        "O7V7B5O4V3O2B2/Y4 | O6B6V4O3B3I3G2/G4 | Y7G7G6Y2I2R1G1/V2 rule=R turn=3",
    ),
    (
        {"seed": -1, "players": 4, "start": "left"},
        0,
        "B7O5R4G4G3B3I2/Y7 | V7Y6B6Y5I3B2V2/I1 | R7O6I5V5R3V3O1/V6 | I7R6R5G5O4B4R1/R2"
        " rule=R turn=2 start=left",
    ),
    (
        {"seed": 7, "mode": "advanced", "hand": 3, "deck": "known"},
        0,
        "B6V5Y3/Y2 | O6O5I5/I1 rule=R turn=2 mode=advanced"
        " deck=V2I2R6I7V3I4O2Y5R5Y6V7I6R3R7O7O1Y7G3V6G7B5B4V1B1B2I3G6R1B7B3G5R2Y4G4R4G1O4V4Y1G2O3",
    ),
    ({"seed": 7, "seat": "starter"}, 0, "???????/Y2 | I7R6Y5I4V3O2I2/I1 rule=R turn=2"),
]


@pytest.mark.parametrize(("settings", "index", "text"), PINNED)
def test_a_seed_gives_the_same_deal_for_ever(settings, index, text):
    assert str(deal(count=2, **settings)[index]) == text
    flags = [f"--{name}={value}" for name, value in settings.items()]
    assert run("deal", "--count", 2, *flags).stdout.splitlines()[index] == text


@pytest.mark.parametrize("deck", ["known", "unknown"])
@pytest.mark.parametrize("seat", [None, 3, "starter"])
def test_every_deal_reads_back(deck, seat):
    for position in deal(4, count=20, seed=1, mode="expert", hand=5, deck=deck, seat=seat, ones="limited"):
        assert parse_position(str(position)) == position
        assert position.deck_size == 49 - 4 * 6


def test_a_view_hides_the_other_hands_of_the_same_deal():
    whole, view = deal(3, seed=5)[0], deal(3, seed=5, seat=2)[0]
    assert (view.hands, view.hidden, view.palettes) == ((0, whole.hands[1], 0), (7, 0, 7), whole.palettes)


def test_every_card_is_dealt_about_equally_often():
    counts = Counter(card for position in deal(count=4900, seed=3) for card in cards_in(position.hands[1]))
    chi_squared = sum((count - 700) ** 2 / 700 for count in counts.values())
    assert len(counts) == 49 and chi_squared < 84  # the 99.9% point for 48 degrees of freedom


def test_deals_are_a_lazy_sequence():
    deals = deal(count=10**12, seed=2)
    assert deals[:3] == list(deal(count=3, seed=2))
    assert deals[-1] == deals[10**12 - 1] != deals[0]


def test_without_a_seed_the_one_that_was_picked_is_named():
    done = run("deal")
    assert done.stdout == f"{deal(seed=int(done.stderr.split()[-1]))}\n"
    assert len({deal().seed for _ in range(5)}) > 1


def test_json_and_out_hold_the_same_deals(tmp_path):
    deals = deal(count=3, seed=4, seat=1)
    assert run_json("deal", "--count", 3, "--seed", 4, "--seat", 1) == deals.to_json()
    run("deal", "--count", 3, "--seed", 4, "--seat", 1, "--out", tmp_path / "deals")
    assert (tmp_path / "deals").read_text() == f"{deals}\n"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"players": 1}, "players must be at least 2"),
        ({"count": 0}, "count must be at least 1"),
        ({"seed": 1.0}, "seed must be a whole number"),
        ({"hand": 8}, "hand must be at most 7"),
        ({"seat": 3}, "seat must be 1, 2 or starter"),
        ({"mode": "hard"}, "mode must be basic, advanced, icons or expert"),
        ({"deck": True}, "deck must be known or unknown"),
    ],
)
def test_bad_settings_are_refused(settings, cause):
    with pytest.raises(ValueError, match=cause):
        deal(**settings)
