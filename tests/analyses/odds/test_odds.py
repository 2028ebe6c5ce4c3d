import random
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, permutations

import pytest

from analyses.deals import Dealer
from analyses.odds.deals import deal_odds
from analyses.odds.positions import position_odds
from red7.api.odds import odds
from solver.game.cards import ALL_CARDS, cards_in, of_number, set_of
from solver.game.rules import is_stuck, starter
from solver.search.budget import Monitor, OutOfBudget
from tests.support.cli import run, run_json
from tests.support.differential import EDITIONS
from tests.support.positions import random_position


def with_hand(position, hand):
    seats = range(position.players)
    hands = tuple(hand if seat == position.mover else 0 for seat in seats)
    return replace(position, hands=hands, hidden=(0,) * position.players)


def stuck_share_by_brute_force(position):
    seat = position.mover
    fillings = list(combinations(cards_in(position.unseen), position.hidden[seat]))
    stuck = sum(is_stuck(with_hand(position, position.hands[seat] | set_of(cards))) for cards in fillings)
    return Fraction(stuck, len(fillings))


def openings(dealer, cards):
    """Every seating of palette cards from a short pack, up to rotation, with the hands hidden."""
    for seating in permutations(cards_in(cards), dealer.players):
        if seating[0] == max(seating):
            palettes = tuple(1 << card for card in seating)
            yield replace(
                dealer.deal(0),
                hands=(0,) * dealer.players,
                hidden=(dealer.hand,) * dealer.players,
                palettes=palettes,
                mover=starter(palettes, dealer.variant),
                gone=ALL_CARDS & ~cards,
            )


def short_pack(seed, size):
    return set_of(random.Random(seed).sample(cards_in(ALL_CARDS), size))


@pytest.mark.parametrize("start", ["lowest", "left"])
@pytest.mark.parametrize(("players", "hand", "size"), [(2, 1, 16), (2, 3, 10), (3, 2, 9), (4, 2, 8)])
def test_all_deals_of_a_short_pack_match_brute_force(players, hand, size, start):
    dealer, cards = (
        Dealer(players, hand=hand).under({"start": start}),
        short_pack(f"{players} {hand} {start}", size),
    )
    shares = [stuck_share_by_brute_force(position) for position in openings(dealer, cards)]
    assert 0 < deal_odds(dealer, cards=cards) == sum(shares) / len(shares)


def test_full_hands_over_all_deals_are_the_mean_over_the_palettes():
    dealer, cards = Dealer(), short_pack(1, 24)
    shares = [position_odds(position) for position in openings(dealer, cards)]
    assert 0 < deal_odds(dealer, cards=cards) == sum(shares) / len(shares)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_any_position_matches_brute_force(players):
    shares = set()
    for seed in range(150):
        position = random_position(seed, ("basic", "advanced")[seed % 2], players, hand=seed % 3, pool=9)
        position = replace(position, hidden=tuple(seed % 5 * (s == position.mover) for s in range(players)))
        shares.add(share := position_odds(position))
        assert share == stuck_share_by_brute_force(position), position
    assert len(shares) > 8 and {0, 1} <= shares


def test_the_whole_pack_matches_brute_force_for_given_palettes():
    found = odds("??/V1 | ??/R7")
    assert found.stuck == stuck_share_by_brute_force(found.position)


def test_reports_progress_and_can_be_stopped():
    seen = []
    monitor = Monitor(lambda progress: (seen.append(progress.done), len(seen) == 3 and monitor.stop.set()))
    with pytest.raises(OutOfBudget):
        deal_odds(Dealer(4), monitor)
    assert seen == [0, 1, 2]


def test_the_command_prints_a_fraction_a_percentage_and_one_in_n():
    words = run("odds", "--players", 2).stdout
    assert all(part in words for part in ("11106379/73960402824", "0.01502%", "1 in 6,659"))
    assert "never" in run("odds", "R7??/V1 | ???/O7").stdout


def test_the_command_prints_the_json_of_the_function():
    (printed,) = run_json("odds", "--players", 3, "--hand", 2, "--start", "LEFT")
    assert printed == odds(players=3, hand=2, start="left").to_json()
    assert Fraction(printed["stuck"]) > odds(players=3, hand=2).stuck


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"players": 5}, "players must be at most 4"),
        ({"hand": 0}, "hand must be at least 1"),
        ({"start": "right"}, "start must be lowest or left"),
        ({"position": "?/V1 | ?/R7", "players": 2}, "one or the other"),
    ],
)
def test_bad_input_is_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        odds(**arguments)


ICON_RULES = [
    {},
    {"ones": "limited"},
    {"sevens": "canvas"},
    {"ones": "spare", "sevens": "canvas", "start": "left"},
]


@pytest.mark.parametrize("rules", ICON_RULES, ids=str)
@pytest.mark.parametrize(("players", "hand", "size"), [(2, 1, 14), (2, 3, 9), (3, 2, 8), (4, 2, 7)])
def test_deals_with_icons_match_brute_force(players, hand, size, rules):
    dealer, rng = (
        Dealer(players, hand=hand).under({"mode": "icons", **rules}),
        random.Random(f"{players} {hand} {rules}"),
    )
    cards = set_of(rng.sample(cards_in(of_number(5)), 3)) | set_of(rng.sample(cards_in(of_number(1)), 1))
    cards |= set_of(rng.sample(cards_in(ALL_CARDS & ~cards), size - 4))
    shares = [stuck_share_by_brute_force(position) for position in openings(dealer, cards)]
    assert deal_odds(dealer, cards=cards) == sum(shares) / len(shares)


@pytest.mark.parametrize("mode", ["icons", "expert"])
def test_positions_with_icons_match_brute_force(mode):
    shares = set()
    for seed in range(120):
        position = random_position(seed, mode, 2 + seed % 3, 2, 1, seed % 2, 9, edition=EDITIONS[seed % 4])
        hidden = tuple((seed % 4) * (seat == position.mover) for seat in range(position.players))
        position = replace(position, hidden=hidden)
        shares.add(expected := stuck_share_by_brute_force(position))
        assert position_odds(position) == expected, position
    assert len(shares) > 8
