"""The plain rules: which moves there are, and where they lead."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.dealing import deal
from solver.game.cards import ALL_CARDS, set_of
from solver.game.rules import after, legal_moves, outcomes
from solver.game.variant import MODES, Variant
from solver.notation.moves import parse_move
from solver.position import parse_position
from tests.support.paths import CASES_FOLDER

CASES = sorted(CASES_FOLDER.glob("*.jsonl"))


def moves_of(text):
    return {str(move) for move in parse_position(text).moves()}


def perft(position, depth):
    """The lines of that many moves, each unknown draw counted once for every card."""
    if depth == 0:
        return 1
    children = (child for move in legal_moves(position) for _, child in outcomes(position, move))
    return sum(perft(child, depth - 1) for child in children)


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_moves_agree_with_the_independent_cases(path):
    for case in map(json.loads, path.read_text().splitlines()):
        position = parse_position(case["position"])
        assert sorted(map(str, position.moves())) == sorted(case["expect"]["moves"]), case["position"]
        assert str(position) == case["position"]


# A record of today's generator, which the cases above vouch for: a change here is a change of the rules.
@pytest.mark.parametrize(
    ("options", "counts"),
    [
        ("", [11, 157, 773, 4368]),
        ("| R6G4Y2/B1", [4, 35, 331, 1190]),
        ("mode=advanced deck=R1O2Y3", [13, 321, 1929, 16639]),
        ("mode=advanced", [85, 34715]),
        ("mode=icons deck=R1O2Y3", [28, 732, 8145]),
        ("mode=icons ones=limited deck=R1O2Y3", [21, 574, 5681]),
        ("mode=expert deck=R1O2Y3", [36, 1509]),
        ("mode=expert deck=R1... pass=stuck", [35]),
    ],
)
def test_perft(options, counts):
    position = parse_position(f"R7O5G3B2I1/V4 | Y7B5O3I6V1/G6 {options}")
    assert [perft(position, depth) for depth in range(1, len(counts) + 1)] == counts


@pytest.mark.parametrize(
    ("position", "moves"),
    [
        ("R7O3G2/B4 | Y6I5V1/G5", "R7 :G2 R7:O3 R7:G2 O3:G2 pass"),
        ("/R7 | Y6/G5 turn=1", "pass"),  # an empty hand is out, even in the lead
        ("R1/R7 | Y6/G5 turn=1", "R1 :R1 pass"),
        ("R1/R7 | Y6/G5 turn=1 pass=stuck", "R1 :R1"),
        ("V5/B4 | Y6/G7 pass=stuck", "pass"),
        ("G3/B4I2 | /G5 mode=advanced", ":G3 :G3+ pass"),
        ("G2/B4I2 | /G5 mode=advanced", ":G2 pass"),  # 2 is not above the palette's size
        ("G3/B4I2 | /G5 mode=advanced deck=", ":G3 pass"),
        ("G3/B4I2 | /G5 mode=icons deck=", ":G3 pass"),
        ("R7/G2 | /I5 mode=icons", "R7dG2 pass"),  # on the canvas, G2 leaves no even card
        ("R7/ | /I5 mode=icons", "R7 pass"),
        ("R7/O4 | /I5 mode=expert", "R7cO4 R7cO4+ R7dO4 pass"),
        ("R5V2/ | /I4 mode=icons", "R5.V2 pass"),
        ("R5/ | /I4 mode=icons", "R5 pass"),
        ("Y1/B4 | /V7 mode=icons", "Y1xV7 pass"),
        ("Y1/B4 | /V3 mode=icons ones=limited turn=1", "Y1 :Y1 pass"),
        ("B3/V1 | /R7 mode=icons", "B3 pass"),  # an unknown draw is always legal
        ("B3/V1 | /R7 mode=icons deck=V2", "B3:V2 pass"),
        ("V2/B3V1 | /R7 mode=icons step=discard", ":V2 pass"),
        ("G1/R7B3 | /V6 mode=icons step=discard turn=1", "stop pass"),
    ],
)
def test_moves(position, moves):
    assert moves_of(position) == set(moves.split())


@pytest.mark.parametrize(
    ("before", "move", "following"),
    [
        ("R7G2/B4 | Y6/G5", "R7:G2", "/R7B4 | Y6/G5 rule=G turn=2 gone=G2"),
        ("G3/B4 | /G5 mode=advanced", ":G3+", "?/B4 | /G5 rule=G turn=2 mode=advanced gone=G3"),
        ("G3/B4 | /G5 mode=advanced", ":G3+(R4)", "R4/B4 | /G5 rule=G turn=2 mode=advanced gone=G3"),
        ("Y1/B4 | /V7 mode=icons", "Y1xV7", "/B4Y1 | / rule=R turn=2 mode=icons deck=V7..."),
        (
            "Y1R6/B4 | /V7 mode=expert deck=",
            "Y1xV7:R6+",
            "V7/B4Y1 | / rule=R turn=2 mode=expert deck= gone=R6",
        ),
        ("B3/V1 | /R7 mode=icons", "B3(V2)", "V2/B3V1 | /R7 rule=R turn=1 mode=icons step=discard"),
        ("??/B4 | Y6/G5", "R7", "?/R7B4 | Y6/G5 rule=R turn=2"),
        ("R1??/B4 | Y6/G5 | /V1 turn=1", "pass", "out | Y6/G5 | /V1 rule=R turn=2 gone=B4R1??"),
    ],
)
def test_where_a_move_leads(before, move, following):
    assert str(parse_position(before).play(move)) == following


def test_the_last_seat_in_wins_at_once():
    finished = parse_position("R7/B4 | /G6O6V1 rule=O mode=advanced").play("pass")
    assert (finished.winner, finished.winning_points, finished.moves()) == (2, 12, [])


def assert_cards_add_up(position):
    places = [*position.hands, *position.palettes, position.gone, set_of(position.deck), position.unseen]
    assert sum(place.bit_count() for place in places) == 49
    assert sum(places) == ALL_CARDS
    assert position.unseen.bit_count() == sum(position.hidden) + position.deck_unknown + position.gone_hidden


@pytest.mark.parametrize("mode", MODES)
@settings(max_examples=20, deadline=None, derandomize=True)
@given(
    seed=st.integers(0, 10**6),
    players=st.integers(2, 4),
    house_rules=st.tuples(st.booleans(), st.booleans(), st.booleans()),
    known_deck=st.booleans(),
    chooser=st.randoms(use_true_random=True),
)
def test_random_play_conserves_cards_and_ends(mode, seed, players, house_rules, known_deck, chooser):
    position = deal(seed, players=players, variant=Variant(mode, *house_rules), known_deck=known_deck)
    for _ in range(200):
        assert_cards_add_up(position)
        if position.is_over:
            return
        assert parse_position(str(position)) == position
        moves = position.moves()
        assert len(set(moves)) == len(moves)
        move = chooser.choice([move for move in moves if not move.passes] or moves)
        named, following = chooser.choice(outcomes(position, move))
        assert parse_move(str(named)) == parse_move(named.in_words()) == named
        assert position.play(str(named)) == following
        assert_cards_add_up(after(position, move))  # with the draw left unnamed
        assert move.passes or following.paused or following.leader == position.turn
        position = following
    pytest.fail(f"the round did not end: {position}")
