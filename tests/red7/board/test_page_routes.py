import json
import re
import shutil

import pytest

import red7
from tests.support.board import post, serving
from tests.support.paths import SAMPLES
from tests.support.trees import SMALL


def cards_named(answer):
    return set(re.findall(r"[ROYGBIV][1-7]", json.dumps(answer)))


@pytest.mark.parametrize(("mode", "players"), [("advanced", 3), ("basic", 2)])
def test_a_game_is_the_one_that_python_plays_and_no_answer_names_a_hidden_card(client, mode, players):
    settings = {"mode": mode, "players": players, "seed": 424_243, "level": 4}
    name, game = post(client, "/page/play/start", **settings)["game"], red7.play(**settings)

    def asked(action, **fields):
        answer = post(client, f"/page/play/{action}", game=name, **fields)
        now = post(client, "/page/play/show", game=name)
        position = red7.parse(now["start"])
        for made in now["moves"]:
            position = position.play(made["move"])
        shown = {key: value for key, value in answer.items() if key != "unseen"}
        assert not cards_named(shown) & set(map(str, position.unseen_cards)) and "424243" not in str(answer)
        assert all(not seat.hand for seat in position.seats[1:])
        return answer

    while True:
        state = asked("show")
        while not (state["entry"] or state["winner"]):
            assert "engine plays that seat" in post(client, "/page/play/hint", 400, game=name)["error"]
            state = asked("reply")
        assert state["position"] == str(game.position)
        if game.winner:
            break
        assert "?" in asked("record")["record"]
        move = asked("hint")["move"]
        asked("move", move=move)
        game = game.play(move)
    assert post(client, "/page/play/record", game=name)["record"] == game.record
    assert asked("undo")["position"] == str(game.undo().position)


def test_a_saved_match_goes_on_in_a_later_server(tmp_path):
    shutil.copy(SAMPLES / "games-format-1.json", tmp_path / "games.json")
    with serving(tmp_path) as client:
        state = post(client, "/page/play/show", game="sample")
        assert (state["round"], state["match"]["target"]) == (2, 40)
        assert sum(state["match"]["scores"]) > 0
        assert "no such game" in post(client, "/page/play/show", 400, game="../games")["error"]
        for content, words in (("{", "damaged"), ('{"format": 2}', "upgrade")):
            (tmp_path / "games.json").write_text(content)
            assert words in post(client, "/page/play/start", 400)["error"]
            assert (tmp_path / "games.json").read_text() == content


def test_a_real_match_keeps_its_score_and_ends_at_the_target(client):
    def match(score):
        start = f"R7O1O2O3O4O5O6/B4 | ?x7/G5 mode=advanced gone=V1 score={score}"
        return post(client, "/page/table", position=start, moves="R7 pass", you=1)["match"]

    assert match("3,9") == {"scores": [10, 9], "target": 40, "scored": "R7V1", "outcome": None}
    assert match("33,9")["outcome"] == "Scores: seat 1 has 40, seat 2 has 9. You win the match."


def test_estimates_are_marked_and_proofs_are_not(client):
    def worths(route, **fields):
        return {row["move"]: row["worth"] for row in post(client, route, position=SMALL, **fields)["rows"]}

    assert worths("/page/first-answer")["R7"].startswith("~")
    assert worths("/page/answer", stage=1)["R7"] == "win in 2"
    assert "no seat's view" in post(client, "/page/first-answer", position=SMALL, hide="12")["headline"]


def test_the_graph_has_a_line_for_every_seat_even_where_hands_are_hidden(client):
    record = "R7O3/B4 | ??/G5 | ??/V2 turn=1\nR7 pass pass"
    [review] = post(client, "/page/review", record=record)["rounds"]
    assert [line["isGuess"] for line in review["graph"]] == [False, True, True]
    points = list(zip(*(line["chances"] for line in review["graph"]), strict=True))
    assert points[-1] == (1, 0, 0) and points[2][1] == 0 and min(points[0]) > 0
    assert [sum(point) for point in points] == pytest.approx([1] * 4, abs=0.001)
