import json

import pytest

from analyses.rounds.reading import parse_rounds
from tests.support.board import DEAL, at_the_table, change, post
from tests.support.paths import SAMPLES

LATER = {"hand": "Y1Y2Y3Y4Y5Y6Y7", "palettes": "V2|V3"}
ALL_KNOWN = {"mode": "expert", "hand": "R5G1V1Y7O3I6V6", "palettes": "G4|B4", "options": ""}
TO_ALL_KNOWN = "G5.V5.I5.B3 :B7+ R5.O3(R1) :V6+(Y5) R7cB4 Y7dR5:I6+ Y1xO3 G1xR7:R5+ I3:Y2 :R7+(B6)"


def test_a_joined_match_goes_on_with_its_score_and_house_rules_and_is_one_record(client):
    state = at_the_table(client, "R7 pass", mode="advanced", options="score=3,9 gone=V1? turn=1 start=left")
    assert (state["standing"]["scores"], state["scored"]) == ([10, 9], "R7V1")
    assert state["nextDeal"]["options"] == "start=left"
    assert (
        "leave out score="
        in change(client, "table/deal", state, 400, **state["nextDeal"] | LATER | {"options": "score=3,9"})[
            "error"
        ]
    )
    state = change(client, "table/deal", state, **state["nextDeal"] | LATER)
    assert state["round"]["start"].endswith("mode=advanced gone=R7V1? score=10,9 start=left")
    assert "not over yet" in change(client, "table/deal", state, 400, **DEAL)["error"]
    record = post(client, "/page/games/record", kind="table", game=state["game"])["record"]
    assert [(each.heading.seat, each.heading.match, each.scores) for each in parse_rounds(record)] == [
        (1, True, (10, 9))
    ] * 2
    undone = change(client, "table/undo", state)
    assert (undone["rounds"], undone["nextDeal"]["hand"]) == (1, LATER["hand"])


def test_a_match_ends_at_its_target(client):
    state = at_the_table(client, "R7 pass", mode="advanced", options="score=33,9")
    assert (state["standing"]["outcome"], state["nextDeal"]) == ("You win the match.", None)
    assert "match is over" in change(client, "table/deal", state, 400, **DEAL | LATER)["error"]


def test_another_seat_draws_face_down_even_when_all_its_cards_are_known(client):
    state = at_the_table(client, TO_ALL_KNOWN, **ALL_KNOWN)
    shown = state["round"]
    assert "?" not in shown["position"].partition(" rule")[0] and shown["drawable"] is None
    assert post(client, "/page/round", position=shown["start"], moves=TO_ALL_KNOWN)["drawable"] is None
    assert "face down" in change(client, "table/move", state, 400, move="O3(G2)")["error"]
    assert "?" in change(client, "table/move", state, move="O3")["round"]["position"].partition("|")[2]


def test_the_match_of_the_browser_is_taken_in_once(client):
    match = json.loads((SAMPLES / "browser-storage-1.json").read_text())["red7-table"]["value"]
    name = post(client, "/page/table/adopt", match=match)["game"]
    state = post(client, "/page/table/show", game=name)
    assert state["nextDeal"] == {
        "players": 2,
        "mode": "advanced",
        "options": "",
        "hand": "Y1Y2",
        "palettes": "|V3||",
    }
    state = change(client, "table/deal", state, **state["nextDeal"] | LATER)
    assert post(client, "/page/table/adopt", match=match)["game"] == name
    assert post(client, "/page/table/show", game=name) == state
    assert "damaged" in post(client, "/page/table/adopt", 400, match=match | {"rounds": None})["error"]


@pytest.mark.parametrize("moves", ["", "R7", "R7 pass"])
@pytest.mark.parametrize("hand", ["R7O1O2O3O4O5O6", "V1V2V3I1I2I3B1"])
def test_the_table_calls_you_only_you(client, hand, moves):
    if moves and "R7" not in hand:
        moves = "pass"
    state = at_the_table(client, moves, hand=hand, mode="advanced", players=3, palettes="B4|G5|R6")
    so_far = {"position": state["round"]["start"], "moves": moves, "you": 1}
    answer = post(client, "/page/answer", **so_far)
    assert "seat 1" not in json.dumps([state, answer]).lower()
