"""The board's coach and its drills: their routes, and then their screens."""

import json
from datetime import timedelta
from itertools import count

import pytest

import red7
from analyses.advice import search
from analyses.coach.drills import Drill
from analyses.players.simple import GreedyPlayer
from analyses.rounds.reading import parse_record
from analyses.rounds.record import rounds_text
from red7.board import coaching
from red7.board.routes import Dispatcher
from red7.board.sqlite_store import open_state_folder
from solver.search.budget import Monitor
from tests.support.board import DEAL, serving
from tests.support.browser import cards_of, press, scrolls_sideways, use
from tests.support.paths import SAMPLES
from tests.support.screens import THUMB, expect, fails, out_of_view, server_down, visit

ENDING = "B7Y5O2/O7O4O3R2G1 | R5R3V2/Y6B4G3Y2 rule=G turn=1 gone=G5"
BLUNDER = f"# red7-solve record, format 2, seat 1\n{ENDING}\n:B7\n"
SPARE = ("V1", "I1", "B1", "O1", "R1", "Y1", "I2", "B2", "B3", "I3", "V3", "Y3")
MARKUP = "<img src=x onerror=alert(1)>.txt"


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    monkeypatch.setattr(search, "NODES", search.NODES // 10)


@pytest.fixture
def new_board(tmp_path):
    """Each is a function that asks a route of a board with a store of its own."""
    folders = (tmp_path / str(number) for number in count())

    def make():
        store = open_state_folder(next(folders))

        def ask(route, status=200, **fields):
            reply = Dispatcher(lambda: store).answer(f"/page/{route}", json.dumps(fields), Monitor())
            assert reply.status == status, reply.text
            return json.loads(reply.text)

        ask.store = store
        return ask

    return make


def coached(ask):
    for record in ask("coach/show")["pending"]:
        ask("coach/judge", record=record)
    found = ask("coach/show")
    assert not found["pending"]
    return found


def with_a_drill(ask):
    ask("coach/upload", name="mine.txt", text=BLUNDER)
    coached(ask)
    return ask("drills/next")


def answered(ask, drill, move, status=200):
    return ask("drills/answer", status, drill=drill["drill"], version=drill["version"], move=move)


def test_it_covers_finished_games_and_uploads_once_each(new_board):
    ask = new_board()
    game = ask("table/start", **DEAL)
    ask("play/start", players=2, mode="basic", level=1)
    assert coached(ask)["report"] is None
    game = ask("table/move", game=game["game"], version=game["version"], move="pass")
    text = ask("games/record", kind="table", game=game["game"])["record"]
    for name, upload in (("copy.txt", text), ("mixed.txt", BLUNDER + "R7/B4 | R7/G5\n")):
        ask("coach/upload", name=name, text=upload)
    found, expected = coached(ask), red7.coach(text + BLUNDER)
    assert f"2 decisions in 2 rounds, the average loss was {expected.loss:.1%}" in found["report"]["headline"]
    assert found["faults"][0].startswith('"mixed.txt", line 4') and found["drills"]["due"] == 2
    for example in found["report"]["sections"][-1]["examples"]:
        assert ask("review", **example["review"])["moves"][example["review"]["at"] - 1]["remark"]
    for upload in found["uploads"]:
        ask("coach/remove", upload=upload["upload"])
    assert "in 1 round" in coached(ask)["report"]["headline"]
    assert len(ask.store.latest([coaching.ACCOUNT])) == 1


def test_an_upload_that_names_no_player_needs_a_seat(new_board):
    ask = new_board()
    refusal = ask("coach/upload", 400, text=f"{ENDING}\n:B7")["error"]
    assert "which seat" in refusal and "--" not in refusal
    ask("coach/upload", text=f"{ENDING}\n:B7", seat=1)
    assert coached(ask)["drills"]["count"] == 1


def test_a_drill_holds_no_card_that_its_player_could_not_see(new_board):
    ask = new_board()
    drill = with_a_drill(ask)
    twin = new_board()
    twin("coach/upload", text=BLUNDER.replace("R5R3V2", "I1B1V1"))
    coached(twin)
    assert twin("drills/next") == drill and "???" in drill["round"]["position"]


def test_every_move_that_is_nearly_as_good_is_accepted_with_its_reason(new_board):
    ask = new_board()
    drill = with_a_drill(ask)
    advice, verdicts = red7.advise(ENDING, blind=True), set()
    for version, entry in enumerate(advice.moves, 1):
        result, lost = (
            answered(ask, drill | {"version": version}, str(entry.move)),
            advice.moves[0].chance - entry.chance,
        )
        assert result["isRight"] == (lost <= 0.03) or 0.03 < lost <= 0.06
        assert len(result["reasons"]) == 2 and result["reasons"][1] == "In your round, you played :B7."
        verdicts.add(result["isRight"])
    assert verdicts == {True, False}
    tied = Drill(parse_record("R7O7V1/B4 | ?/G1 turn=1"), red7.Move(passes=True))
    name = coaching.keep_drill(ask.store, tied).name
    assert all(
        answered(ask, {"drill": name, "version": at}, move)["isRight"] for at, move in ((1, "R7"), (2, "O7"))
    )


def test_a_drill_comes_back_ever_later_and_soon_after_a_miss(new_board, monkeypatch):
    ask, waits = new_board(), []
    drill = with_a_drill(ask)
    for move in ("B7:O2", "B7:O2", "B7:O2", None):
        asked = coaching.now()
        answered(ask, drill, move)
        answered(ask, drill, move, status=409)
        assert "drill" not in ask("drills/next")
        due = coaching.drills_by_date(ask.store.documents())[0].card.due
        waits.append(due - asked)
        monkeypatch.setattr(coaching, "now", lambda due=due: due)
        drill = ask("drills/next")
    assert waits[0] < timedelta(days=1) <= waits[1] < waits[2] and waits[3] < timedelta(hours=1)


def test_practice_is_exported_and_imported(new_board):
    first, second = new_board(), new_board()
    answered(first, with_a_drill(first), "B7:O2")
    assert "drill" in with_a_drill(second)
    second("games/import", text=first("games/export")["text"])
    assert "No drill is due" in second("drills/next")["standing"]["words"]


def test_stored_drills_and_uploads_open(new_board):
    ask = new_board()
    ask("games/import", text=(SAMPLES / "drills-format-2.json").read_text())
    assert "in 1 round" in coached(ask)["report"]["headline"]
    assert answered(ask, ask("drills/next"), "B7:O2")["isRight"]


@pytest.mark.parametrize(
    "content", [None, 7, {}, {"name": 1, "text": 2, "seat": 3, "slips": [[1]], "record": "|"}]
)
def test_damaged_documents_stop_nothing(new_board, content):
    ask = new_board()
    with_a_drill(ask)
    (account,) = ask.store.latest([coaching.ACCOUNT])
    ask.store.replace(account, content)
    for kind in (coaching.DRILL, coaching.UPLOAD):
        ask.store.add(kind, content)
    found = coached(ask)
    assert found["report"] and found["drills"]["count"] == len(found["faults"]) == 1


@pytest.mark.parametrize("seed", range(3))
def test_with_no_games_the_natural_move_is_wrong(new_board, seed):
    ask = new_board()
    drill = ask("drills/next", seed=seed)
    (kept,) = coaching.drills_by_date(ask.store.documents())
    so_far, natural, _ = kept.drill
    assert natural in GreedyPlayer().move_probabilities(so_far.view(so_far.end.mover))
    advice = red7.advise(record=str(so_far))
    assert advice.moves[0].chance - advice.of(natural).chance >= 0.15 and so_far.end.has_hidden
    assert not answered(ask, drill, str(natural))["isRight"]


def test_analyse_and_a_hint_say_why(new_board):
    ask = new_board()
    assert ask("answer", position=ENDING, hide="2", stage=1)["because"].startswith(
        "Why B7:O2: Seat 2 is then"
    )
    games = [ask("play/start", position=ENDING.replace("R5R3V2", hand)) for hand in ("R5R3V2", "G7G6V1")]
    (why,) = {ask("play/hint", game=game["game"], version=game["version"])["why"] for game in games}
    assert "Seat 2 is then stuck" in why


def test_from_an_upload_to_review_and_a_drill_on_a_phone(new_page, tmp_path):
    with serving(tmp_path) as client, new_page(THUMB) as page, new_page(THUMB) as other_tab:
        page.set_default_timeout(40_000)
        visit(page, client, "coach")
        expect(page, "#drills", "No drills yet")
        assert not out_of_view(page, "[data-tab]")
        rounds = [parse_record(BLUNDER.replace("G5", f"G5{card}")) for card in SPARE]
        page.set_input_files(
            "[type=file]",
            {"name": MARKUP, "mimeType": "text/plain", "buffer": rounds_text(rounds).encode("utf-16")},
        )
        expect(page, ".habit", "Neglecting the palette")
        expect(page, ".habit", MARKUP)
        assert (
            page.locator(".chart").count() == 2
            and not page.locator("img").count()
            and not scrolls_sideways(page)
        )
        page.get_by_role("link", name="Open in Review").first.click()
        expect(page, "#message", "discard blue 7")
        expect(page, "#errors", "Why, from seat 1's side")
        page.go_back()
        page.get_by_role("link", name="Practise").click()
        visit(other_tab, client, "drills")
        for tab in (page, other_tab):
            expect(tab, "#message", "You went wrong here")
        assert cards_of(page, 2, "hand") == "? ? ?" and not out_of_view(page, "#actions button")
        with server_down(page):
            fails(page, "Show the answer")
        use(page, "B7", "Play it")
        use(page, "O2", "Discard it")
        expect(page, "#prompt.right", "B7:O2 is best")
        expect(page, "#lesson", "Seat 2 is then stuck")
        press(other_tab, "Show the answer")
        expect(other_tab, "#notice", "another tab")
        page.get_by_role("button", name="Next").dblclick()
        expect(page, ".brief", "11 of 12 drills due")
        expect(page, "#message", "You went wrong here")
