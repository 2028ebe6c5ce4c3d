import random

import pytest

from analyses.rounds.reading import parse_record
from analyses.rounds.record import Record
from solver.dealing import deal
from solver.game.cards import set_of
from solver.game.move import PASS
from solver.game.rules import moves_staying_in, outcomes
from solver.game.variant import Variant
from tests.support.trees import SMALL, TABLES

LINE = ["R7", "Y6:I5", ":O3", "pass"]


def random_record(mode, players, seed):
    rng = random.Random(seed)
    start = position = deal(seed, players=players, variant=Variant(mode))
    moves = []
    while not position.is_over:
        move, position = rng.choice(
            outcomes(position, rng.choice(list(moves_staying_in(position)) or [PASS]))
        )
        moves.append(move)
    return Record(start, tuple(moves))


def moves_in(text):
    return [str(move) for move in parse_record(text).moves]


@pytest.mark.parametrize(
    "moves",
    [
        "R7\nY6:I5\n:O3\npass",
        "R7 Y6:I5 :O3 pass",
        "1. R7 Y6:I5 2. :O3 pass",
        "1.R7 1...Y6:I5\r2.:O3 2… PASS.",
        "1) r7  # a good start\r\n\r\n2) y6 : i5\r\n(3) :o3\r\n4: pass",
        "1 R7\n2 Y6 :I5\n3 :O3\n4 pass",
        "R7, Y6:I5, :O3; pass,",
        "R7 -> Y6:I5 → :O3 -> pass",
        "- red 7\n- play yellow 6, discard indigo 5\n* discard orange 3\n• pass",
        "7R 6Y:5I :3O pass",
        "1. R7 (1. :G2 Y6 (1... I5) 2. R7:O3 1-0) Y6:I5 [1... Y6] 2. :O3 pass (1-0)",
        "R7(:G2 Y6) Y6:I5 (I5) (or resign) :O3\n(G2\n  pass) pass",
        "1. rojo 7 2. amarillo 6:añil 5 3. :naranja 3 4. pass",
        "１．Ｒ７\u00a0“Y6:I5”\t:O3\npass\n\x1a",
    ],
)
def test_moves_are_read_generously(moves):
    assert moves_in(f"\ufeff# a title\n\n{SMALL}  # the deal\n{moves}") == LINE


def test_a_bracket_after_a_draw_names_the_card():
    assert moves_in(f"North | South 3/4\n{SMALL} mode=advanced\n:G2+ (R4) (R7 Y6)") == [":G2+(R4)"]


def test_a_gap_before_a_discard_is_settled_by_the_cards():
    assert moves_in(f"{SMALL}\nR7 :G2") == ["R7:G2"]
    assert moves_in(f"{SMALL}\nR7:G2 Y6") == ["R7:G2", "Y6"]
    assert moves_in("R7O3/B4 | ??/G2 turn=1\nR7 :V5") == ["R7", ":V5"]
    assert moves_in("???/B4 | ???/G2 | R1/V4 turn=1\nR7 :R5 pass") == ["R7:R5", "pass"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{SMALL}\n\n# note\n1. O3", r"line 4: .*O3.* must lead afterwards"),
        (f"{SMALL}\nR7\nG2", "line 3: .*G2 is not in seat 2's hand"),
        (f"{SMALL}\nO3 :G2 R7", "line 2: .*R7 is not in seat 2's hand"),
        (f"{SMALL}\nR7 oops Y6:I5", 'line 2: cannot read the move "oops"'),
        (f"{SMALL}\nR7 6", 'line 2: cannot read the move "6"'),
        (f"{SMALL}\npass\nY6", "line 3: .*the round is over"),
        (f"{SMALL} mode=advanced\nR7\n{SMALL}", "line 3: the round before is unfinished"),
        ("My game\nR7O3/B4 Y6/G5\nR7", "line 2: .*has one seat"),
        (f"R7O3G2\\B4 | Y6I5V1\\G5\n:G2 Y6\n\n{SMALL}\nR7", "line 1: .*with one /"),
        (f"R7O3G2 B4 | Y6I5V1 G5\n{SMALL}", "line 1: .*holds cards"),
        (f"Friday\n:G2 Y6\n{SMALL}", "line 2: .*holds cards"),
        (f"{SMALL}\npass\nRound 2\nR7O3G2 B4 | Y6I5V1 G5\n{SMALL}", "line 4: .*holds cards"),
        (f"{SMALL}\npass\nR7O3G2/B4 Y6I5V1/G5\n{SMALL}", r"line 3: .*separated by \|"),
        (f"mode=advanced\n{SMALL}", 'line 1: "mode=advanced" .*after the seats, on the same line'),
        (f"Friday\nMode: expert\n{SMALL}", "line 2: .*on the same line.*Mode=expert"),
        (f'[Mode "expert"]\n{SMALL}', "line 1: .*on the same line.*G5 Mode=expert"),
        (f"Start: 19:30\nstart: left\n{SMALL}", "line 2: .*on the same line.*G5 start=left"),
        (f"{SMALL}\nturn=2", "line 2: .*on the same line"),
        (f"{SMALL}\npass\nSecond round, rule=G\n{SMALL}", "line 3: .*on the same line"),
        (f"{SMALL}\n:G2\n(R7\nY6", "line 3: .*never closed"),
        (f"{SMALL}\n['R7', 'Y6:I5']", "line 2: .*without brackets"),
        ("R7O3G2/B4 | Y6I5V1/G5 mode=advanced\n:G2+ [R4]", "line 2: .*could be a draw"),
        ("# nothing\n", "the record is empty"),
        (f"# red7-solve record, format 3\n{SMALL}", "line 1: .*upgrade red7-solve"),
        (f"# red7-solve record, format 2, seat 3\n{SMALL}", "line 2: the heading names seat 3"),
        (f"# red7-solve record, format 2, lvl 3\n{SMALL}", 'line 1: "lvl 3" is none of'),
        (f"{SMALL}\n" + "1 " * 2000, "line 2: cannot read"),
    ],
    ids=lambda value: value[-25:],
)
def test_errors_name_the_line_and_the_reason(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_record(text)


@pytest.mark.parametrize(("mode", "players"), TABLES)
def test_records_round_trip_and_views_hide_what_was_never_shown(mode, players):
    for seed in range(4):
        record = random_record(mode, players, seed)
        for text in (str(record), f"{record.start}\n{' '.join(map(str, record.moves))}"):
            read = parse_record(text)
            assert (read.start, read.moves) == (record.start, record.moves)
        known = sum(record.start.palettes)
        for made, (position, move) in enumerate(zip(record.positions, record.moves, strict=False)):
            view = record.up_to(made).view(0).position
            known |= position.hands[0]
            assert view.unseen == ~known & record.start.seen_by(0).unseen
            assert (view.hands[0], view.palettes, view.deck) == (
                position.hands[0],
                position.palettes,
                position.deck,
            )
            assert [view.hand_size(seat) for seat in view.seats_in] == [
                position.hand_size(seat) for seat in view.seats_in
            ]
            known |= set_of(card for card in (*move.plays, move.discard) if card is not None)


def test_later_plays_reveal_a_hidden_hand_up_to_its_first_unnamed_draw():
    record = parse_record("R7O3/B4 | ??/G5\nR7 Y6:I5")
    assert str(record.revealed().start).startswith("R7O3/B4 | Y6I5/G5")
    record = parse_record("R7O3V1/B4 | ??/G6 mode=advanced\nR7\n:G7+\nO3:V1\nY2:G1")
    assert str(record.revealed().start).startswith("R7O3V1/B4 | G7?/G6")
    assert record.revealed().end == record.end
