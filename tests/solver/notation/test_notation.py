"""Generous reading, exact refusals and the canonical text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.errors import NotationError
from solver.notation.moves import parse_move
from solver.position import parse_position, read_position

CANONICAL = "R7O3G2/B4 | Y6I5V1/G5 rule=G turn=1"


@pytest.mark.parametrize(
    "text",
    [
        CANONICAL.lower(),
        CANONICAL.upper(),
        "G2 R7 O3 / B4|V1,I5, Y6/G5 rule=G turn=1",
        "7R3O2G/4B | 6Y 5I 1V/5G rule=G turn=1",
        "red 7, Orange-3, 2 green/blue4 | 6 yellow indigo 5 violet 1/G5 rule=green turn=1",
        "R7O3G2/B4 | Y6I5V1/G5 turn = 1, rule = G",
        "R7O3G2/B4 | Y6I5V1/G5 score=0,0 deck=... gone=- mode=basic turn=1 rule=G",
        "R7O3G2/B4 | Y6I5V1/G5 rule=G turn=1 deck=?x41",
        f'"{CANONICAL}"',
        f"“{CANONICAL}”",
        f"\ufeff '{CANONICAL}'\r\n",
        CANONICAL.replace(" ", "\u00a0"),
        "".join(chr(ord(c) + 0xFEE0) if c != " " else "\u3000" for c in CANONICAL),
        "rojo 7 naranja 3 verde 2/celeste 4 | amarillo 6 índigo 5 violeta 1/verde 5 rule=verde turn=1",
        "7 ROJO, O3, G2/B4 | Y6 AÑIL 5 violeta 1/G5 rule=G turn=1",
        "R7O3G2/B4 | Y6 anil 5 violeta 1/G5 rule=G turn=1",
        "R7O3G2/B4 | Y6 an\u0303il 5 violeta 1/G5 rule=G turn=1",
        "red\u20137 O3G2/B4 | Y6I5V1/G5 rule=G turn=1",
    ],
)
def test_spellings(text):
    assert str(parse_position(text)) == CANONICAL


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("-/B4 | Y6/-", "/B4 | Y6/ rule=R turn=2"),
        ("R7/B4 | ?x3 Y6/G5 | OUT", "R7/B4 | Y6???/G5 | out rule=R turn=1"),
        ("R7/B4 | Y6/G5 deck=R1O2??", "R7/B4 | Y6/G5 rule=R turn=1 deck=R1O2??"),
        ("R7/B4 | Y6/G5 deck=R1O2…", "R7/B4 | Y6/G5 rule=R turn=1 deck=R1O2..."),
        ("R7/B4 | Y6/G5 deck= gone=B2O6??", "R7/B4 | Y6/G5 rule=R turn=1 deck= gone=O6B2??"),
        (
            "R7/B4 | Y6/G5 pass=stuck ones=limited start=left step=discard score=12, 30 mode=Expert",
            "R7/B4 | Y6/G5 rule=R turn=1 mode=expert score=12,30 step=discard"
            " start=left ones=limited pass=stuck",
        ),
    ],
)
def test_canonical_text(text, canonical):
    assert str(parse_position(text)) == canonical


@pytest.mark.parametrize(
    ("text", "size"),
    [("", 45), ("deck=", 0), ("deck=R1", 1), ("deck=R1O2??", 4), ("deck=R1... gone=O1??", 42)],
)
def test_deck_size(text, size):
    assert parse_position(f"R7/B4 | Y6/G5 {text}").deck_size == size


@pytest.mark.parametrize(
    ("text", "turn"),
    [
        ("?x7/R7 | ?x7/G5 | ?x7/V1", 3),
        ("?x7/R7 | ?x7/G5 | ?x7/V1 start=left", 2),
        ("?x7/R7 | ?x7/G5 | ?x7/V1 rule=O", 2),  # not fresh, so the seat after the leader
        ("?/R7 | out | ?/V1", 3),
        ("out | ?/R7 | ?/V1 rule=G", 2),  # nobody leads
    ],
)
def test_default_turn(text, turn):
    assert parse_position(text).turn == turn


def test_reading_tells_which_options_were_given():
    assert read_position("R7/B4 | Y6/G5 Rule=R deck=...")[1] == {"rule", "deck"}


@pytest.mark.parametrize(
    ("text", "quoted", "cure"),
    [
        ("R7/B4 | Y6/G5 gone=R7", "R7", "gone= and seat 1's hand"),
        ("R8/B4 | Y6/G5", "R8", "1 to 7"),
        ("R0/B4 | Y6/G5", "R0", "1 to 7"),
        ("R12/B4 | Y6/G5", "R12", "1 to 7"),
        ("X7/B4 | Y6/G5", "X7", "ROYGBIV"),
        ("R7/B4 | Y6/G5 rule=pink", "pink", "ROYGBIV"),
        ("R7/B4 | Y6/G5 rules=G", "rules=G", "did you mean rule="),
        ("R7/B4 | Y6/G5 mode=hard", "mode=hard", "mode=advanced"),
        ("R7/B4 | Y6/G5 advanced", "advanced", "mode=advanced"),
        ("R7/B4 | Y6/G5 rule: G", "rule: G", "rule=G"),
        ("R7/B4 | Y6/G5 rule=G rule=G", "rule=G", "keep one"),
        ("rule=G R7/B4 | Y6/G5", "rule=G R7/B4 | Y6/G5", "after the seats"),
        ("R7/B4", "R7/B4", "two to four"),
        ("/R1|/R2|/R3|/R4|/R5", "/R1|/R2|/R3|/R4|/R5", "two to four"),
        ("R7 B4 | Y6/G5", "R7 B4", "hand/palette"),
        ("R7/B4 | out | Y6/G5 turn=2", "turn=2", "1 or 3"),
        ("R7/B4 | Y6/G5 turn=3", "turn=3", "1 to 2"),
        ("R7/B4 | out", "R7/B4 | out", "at least two"),
        ("R7/B4 | ?x40/G5 deck=?x7", "?x40, ?x7", "only 46 are unseen"),
        ("R7/B4? | Y6/G5", "B4?", "face up"),
        ("R7/B4 | Y6/G5 deck=?R1", "?R1", "known cards first"),
        ("R7.../B4 | Y6/G5", "R7...", "end of deck="),
        ("R7/B4 | Y6/G5 score=40,0", "score=40,0", "below 40"),
        ("R7/B4 | Y6/G5 | /V1 score=1,2", "score=1,2", "each of 3 seats"),
        ("7R O3/B4 | Y6/G5", "7R O3", "one order"),
        ("azul 7/B4 | Y6/G5", "azul", "blue on some tables and indigo"),
        ("R7/B4 | Y6/G5 rule=purple", "purple", "violet or indigo"),
        ("rojo 7/V4 | Y6/G5", "V4", "verde"),
        ("rojo 7/B4 | Y6/G5 rule=V", "rule=V", "verde"),
        ("R7/B4 | Y6\x1b[2J/G5", "\\x1b[2J", "a card is"),
    ],
)
def test_refusals_quote_the_text_and_give_the_cure(text, quoted, cure):
    with pytest.raises(NotationError) as refusal:
        parse_position(text)
    assert f'"{quoted}"' in str(refusal.value)
    assert cure in str(refusal.value)


def test_the_length_limit():
    assert parse_position(CANONICAL.ljust(4096)) == parse_position(CANONICAL)
    with pytest.raises(NotationError, match="at most 4,096") as refusal:
        parse_position(CANONICAL.ljust(4097))
    assert len(str(refusal.value)) < 200


@pytest.mark.parametrize("thing", [None, 7, b"R7/B4 | Y6/G5"])
def test_only_text_is_read(thing):
    with pytest.raises(NotationError, match="must be text"):
        parse_position(thing)


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        *((move, move) for move in ["R7", ":G2", "R2:G5+", "B5.R2:G4", "R7cG6+", "R7dG2", "Y1xV7", "B3(R4)"]),
        (" PASS ", "pass"),
        ("stop without a discard", "stop"),
        ("r7 : g2", "R7:G2"),
        ("7R:2G", "R7:G2"),
        ("y1XV7", "Y1xV7"),
        ("rojo 7:verde 2", "R7:G2"),
        ("play red 7, discard green 5, draw", "R7:G5+"),
        ("discard green 5, draw red 4", ":G5+(R4)"),
        ("play blue 3, draw red 4", "B3(R4)"),
        ("play red 7, move green 6 to the canvas, draw red 4", "R7cG6+(R4)"),
    ],
)
def test_move_spellings(text, canonical):
    assert str(parse_move(text)) == canonical


@pytest.mark.parametrize("text", ["", "R7G2", "R7:", "+", "R8", "R6xG2", "R1cG2", ":G2:R7", "purple 3"])
def test_move_refusals(text):
    with pytest.raises(NotationError):
        parse_move(text)


PIECES = ["R7", "o3", "2G", "B4", "V1", "y6", "?", "?x3", "...", "out", "rojo", "añil", *"-,/|09=７İ \u00a0"]
OPTIONS = ["rule=G", "turn=2", "mode=expert", "deck=", "gone=", "score=3,4", "step=discard", "pass=stuck"]
MOVE_PIECES = ["R7", "B5", "Y1", "3g", "red", "pass", "draw", "take", "then", *"7:.+cdx(),ı"]


def texts_of(pieces, most):
    return st.lists(st.sampled_from(pieces), max_size=most).map("".join)


SIDE = texts_of(PIECES[:8], 2)
NEARLY_POSITIONS = st.builds(
    "{}/{} | {}/{} {} {}".format,
    *[SIDE] * 4,
    st.lists(st.sampled_from(OPTIONS), unique=True, max_size=4).map(" ".join),
    texts_of(PIECES, 2),
)


@settings(max_examples=400, deadline=None, derandomize=True)
@given(NEARLY_POSITIONS | texts_of(PIECES + OPTIONS, 12) | st.text())
def test_any_text_round_trips_or_is_refused(text):
    try:
        position = parse_position(text)
    except NotationError as refusal:
        assert str(refusal).isprintable()
    else:
        assert parse_position(str(position)) == position


@settings(max_examples=300, deadline=None, derandomize=True)
@given(texts_of([*MOVE_PIECES, " "], 6) | st.text())
def test_any_move_text_round_trips_or_is_refused(text):
    try:
        move = parse_move(text)
    except NotationError as refusal:
        assert str(refusal).isprintable()
    else:
        assert parse_move(str(move)) == move
