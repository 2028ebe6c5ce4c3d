import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from red7.board.routes import ROUTES
from red7.board.sqlite_store import open_state_folder
from tests.support.board import DEAL, at_the_table, change, post, serving
from tests.support.paths import SAMPLES
from tests.support.trees import SMALL

OLD_GAMES = json.loads((SAMPLES / "games-format-1.json").read_text())


def listed(client):
    return post(client, "/page/games/list")["games"]


def test_every_change_to_a_game_is_refused_unless_it_names_the_present_version(client):
    table, play = at_the_table(client), post(client, "/page/play/start", position=SMALL)
    now = {
        "table": change(client, "table/move", table, move="R7"),
        "play": change(client, "play/move", play, move="R7"),
    }
    makers = ("start", "adopt", "import")
    changers = [path[6:] for path, route in ROUTES.items() if route.writes and not path.endswith(makers)]
    assert len(changers) >= 8
    for path in filter(lambda path: path.startswith(("table/", "play/", "games/")), changers):
        kind, old = ("table", table) if path.startswith("table") else ("play", play)
        assert "moved on" in change(client, path, old, 409, move="pass", **DEAL)["error"]
        assert "version is missing" in post(client, f"/page/{path}", 400, game=old["game"])["error"]
        assert post(client, f"/page/{kind}/show", game=old["game"]) == now[kind]


def test_two_servers_on_one_folder_keep_every_game_and_every_move_that_they_acknowledge(tmp_path):
    with serving(tmp_path) as one, serving(tmp_path) as other, ThreadPoolExecutor(4) as pool:
        states = list(pool.map(at_the_table, [one, other] * 30))

        def race(client, state, move):
            fields = {"game": state["game"], "version": state["version"], "move": move}
            return client.post("/page/table/move", json=fields)

        for state in states[:10]:
            replies = pool.map(race, [one, other], [state] * 2, ["R7", "pass"])
            won, lost = sorted(replies, key=lambda reply: reply.status_code)
            assert (won.status_code, lost.status_code) == (200, 409)
            assert post(other, "/page/table/show", game=state["game"]) == won.json()
        pages = [post(one, "/page/games/list", skip=skip)["games"] for skip in (0, 20, 40)]
        assert {row["game"] for page in pages for row in page} == {state["game"] for state in states}


def test_games_json_is_taken_in_once_and_a_damaged_game_spoils_no_other(tmp_path):
    sample = OLD_GAMES["games"]["sample"]
    text = json.dumps({"format": 1, "games": {"sample": sample, "broken": sample | {"rounds": None}}})
    (tmp_path / "games.json").write_text(text)
    with serving(tmp_path) as client:
        state = post(client, "/page/play/show", game="sample")
        assert (state["rounds"], state["level"], state["standing"]["title"]) == (2, 3, "Match to 40")
        assert state["standing"]["scores"][0] > 0
        assert "is damaged" in post(client, "/page/play/show", 400, game="broken")["error"]
        broken, whole = listed(client)
        assert broken["isDamaged"] and whole["title"] == "Against level 3, 2 players, advanced mode"
        assert len(post(client, "/page/coach/show")["faults"]) == 1
        change(client, "games/delete", broken)
    with serving(tmp_path) as client:
        assert listed(client) == [whole]
        assert "no such game" in post(client, "/page/play/show", 404, game="broken")["error"]
    assert (tmp_path / "games.json.bak").read_text() == text


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("games.json", "{", "damaged"),
        ("games.json", '{"format": 1, "games": null}', "damaged"),
        ("games.json", '{"format": 3}', "upgrade"),
        ("games.sqlite", "no database" * 20, "not a database"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_and_left_alone(tmp_path, name, content, words):
    (tmp_path / name).write_text(content)
    with serving(tmp_path) as client:
        error = post(client, "/page/play/start", 503)["error"]
        assert words in error and name in error
        assert post(client, "/api/moves", position=SMALL)["turn"] == 1
    assert (tmp_path / name).read_text() == content


def test_a_database_of_a_later_release_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite")) as database:
        database.execute("PRAGMA user_version = 3")
    with serving(tmp_path) as client:
        assert "upgrade" in post(client, "/page/play/start", 503)["error"]


def test_the_sample_database_opens(tmp_path):
    shutil.copy(SAMPLES / "games-format-2.sqlite", tmp_path / "games.sqlite")
    with serving(tmp_path) as client:
        assert [(row["game"], row["rounds"]) for row in listed(client)] == [("followed", 1), ("played", 2)]


def test_an_export_moves_everything_and_an_import_replaces_no_game(tmp_path):
    sample = (SAMPLES / "games-format-2.json").read_text()
    with serving(tmp_path / "one") as one, serving(tmp_path / "other") as other:
        assert post(one, "/page/games/import", text=sample)["words"] == "Imported 2 items."
        open_state_folder(tmp_path / "one").add("note", {"kept": True}, "any kind")
        undone = change(one, "table/undo", {"game": "followed", "version": 3})
        post(other, "/page/games/import", text=post(one, "/page/games/export")["text"])
        assert listed(other) == listed(one)
        assert open_state_folder(tmp_path / "other").get("note", "any kind").content == {"kept": True}
        for _ in range(2):
            post(other, "/page/games/import", text=sample)
        assert len(listed(other)) == 3 and post(other, "/page/table/show", game="followed") == undone
        for text in (
            "",
            "[]",
            sample.replace('"version": 3', '"version": "3"'),
            sample.replace("1700000100.5", "NaN"),
        ):
            assert "cannot import" in post(other, "/page/games/import", 400, text=text)["error"]
