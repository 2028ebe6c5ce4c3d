import json

import pytest

import red7
from red7.board import limits
from tests.support.board import post
from tests.support.trees import SMALL

HIDDEN = "R7O3G2/B4 | ??/G5"
RECORD = f"{SMALL}\nR7 Y6:I5 :O3 pass\n"
ROUTES = ("solve", "advise", "doomed", "moves", "review")


def timeless(fields):
    return json.loads(json.dumps(fields)) | {"seconds": None}


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("solve", {"position": SMALL, "moves": ["R7"], "exact": True}),
        ("solve", {"record": f"{SMALL}\nR7", "seat": 1, "quick": True, "time": None}),
        ("advise", {"position": SMALL, "moves": "R7", "effort": "instant", "blind": True, "seed": -5}),
        ("advise", {"position": HIDDEN, "seed": limits.MOST_SEED}),
        ("advise", {"record": f"# red7-solve record, format 2, seat 1\n{SMALL}", "open": True}),
        ("doomed", {"position": "V1I2/B4 | R7O6/G5"}),
        ("review", {"record": RECORD, "open": True}),
    ],
)
def test_a_route_answers_as_its_function_does(client, name, arguments):
    expected = getattr(red7, name)(**arguments).to_json()
    assert timeless(post(client, f"/api/{name}", **arguments)) == timeless(expected)


def test_a_record_of_several_rounds_is_reviewed_as_a_list_up_to_a_limit(client):
    assert [review["winner"] for review in post(client, "/api/review", record=2 * RECORD, open=True)] == [
        1,
        1,
    ]
    no_bar = post(client, "/api/review", 400, record="R7O3G2/B4 Y6I5V1/G5\nR7 Y6:I5")["error"]
    assert no_bar.startswith("line 1") and "separated by |" in no_bar
    assert "at most 20" in post(client, "/api/review", 400, record=21 * RECORD)["error"]


def test_moves_lists_the_legal_moves(client):
    found = post(client, "/api/moves", position=SMALL)
    assert [row["move"] for row in found["moves"]] == list(map(str, red7.parse(SMALL).moves()))
    assert (found["turn"], found["leader"], found["moves"][0]["words"]) == (1, 2, "play red 7")
    over = post(client, "/api/moves", record=RECORD)
    assert (over["winner"], over["moves"]) == (1, [])


def test_bad_notation_is_refused_in_the_words_of_the_command_line(client):
    with pytest.raises(red7.NotationError) as raised:
        red7.parse("R9/B4 | Y6/G5")
    assert post(client, "/api/solve", 400, position="R9/B4 | Y6/G5") == {"error": str(raised.value)}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"out": "x.txt"}, 'unknown argument "out"'),
        ({"time": 61}, "time must be at most 60"),
        ({"time": 0}, "time must be a number above 0"),
        ({"memory": 10_000}, "memory must be at most 512"),
        ({"jobs": 100}, "jobs must be at most 8"),
        ({"seed": 1.5}, "seed must be a whole number"),
        ({"quick": "yes"}, "quick must be true or false, not text"),
        ({"moves": [7]}, "each of the moves must be text"),
        ({"moves": ["O3"]}, 'move 1: "O3" is not legal'),
        ({"record": RECORD}, "not both"),
    ],
)
def test_a_bad_argument_is_named(client, arguments, words):
    assert words in post(client, "/api/solve", 400, position=SMALL, **arguments)["error"]


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (b"", 400, "not JSON"),
        (b"[1]", 400, "must be a JSON object"),
        (b'{"position": "\xff"}', 400, "not UTF-8"),
        (b'{"position": "\\ud800 | x"}', 400, "seat 1"),
        (b'{"position": "R7/B4 | Y6/G5", "time": NaN}', 400, "time must be a number above 0"),
        (b"[" * 60_000, 400, "nested too deeply"),
        (b'{"seed": ' + b"9" * 5000 + b"}", 400, "too many digits"),
        (b" " * 70_000, 413, "65,536 bytes"),
        ([b" " * 40_000] * 2, 413, "65,536 bytes"),
    ],
    ids=range(9),
)
def test_a_bad_body_is_named(client, body, status, words):
    response = client.post("/api/solve", content=body if isinstance(body, bytes) else iter(body))
    assert response.status_code == status and words in response.json()["error"]


@pytest.mark.parametrize("route", [*(f"/api/{name}" for name in ROUTES), "/page/review"])
def test_a_record_is_never_a_path(client, tmp_path, route):
    for name in ("round.txt", "a|b.txt"):
        (tmp_path / name).write_text(RECORD)
        assert "R7O3G2" not in post(client, route, 400, record=str(tmp_path / name))["error"].replace(
            SMALL, ""
        )


def test_no_argument_of_the_wrong_kind_is_a_server_fault(client):
    pages = (
        "round",
        "step",
        "picture",
        "deal",
        "draft",
        "first-answer",
        "table/start",
        "play/start",
        "play/move",
    )
    names = ("position", "moves", "record", "you", "hide", "soFar", "players", "mode", "game", "seed")
    for route in (*(f"/api/{name}" for name in ROUTES), *(f"/page/{name}" for name in pages)):
        for name, value in zip(names, [{}, [[]], True, -1, 1e99, "?", 2.5, "", "\0", "7"], strict=True):
            assert client.post(route, json={"position": SMALL, name: value}).status_code in (200, 400)


def test_an_unknown_route_or_method_is_explained(client):
    assert "takes only POST" in client.get("/api/solve").json()["error"]
    for path in ("/api/tree", "/static/%2e%2e/cards.py", "/static/shared/"):
        response = client.get(path)
        assert response.status_code == 404 and "the API is POST /api/solve" in response.json()["error"]
