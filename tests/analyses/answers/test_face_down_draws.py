"""A seat that knows every card of its rival still does not see what the rival draws."""

import json

import red7
from red7.board.routes import Dispatcher
from red7.board.screens import answers
from solver.search.budget import Monitor
from tests.support.board import stage_of
from tests.support.provers import compiled_only

pytestmark = compiled_only
START, MOVE = "I6V5I4/O1V1 | I3?/O4 turn=2 mode=advanced", "R5"
RECORD = f"{START}\n{MOVE}\n"
NODES = {"nodes": 200_000, "objective": "win"}


def test_a_win_that_needs_to_see_the_draw_is_proved_only_with_open_hands():
    shown = red7.parse(START).play(MOVE)
    assert not shown.has_hidden and red7.solve(shown, **NODES).result == "win"
    assert red7.solve(record=RECORD, **NODES).result == "open"
    assert red7.doomed(record=RECORD, nodes=200_000).result == "open"
    advice = red7.advise(record=RECORD, objective="win")
    assert all(entry.proved != "win" and entry.chance < 1 for entry in advice.moves)
    assert red7.review(f"{RECORD}{advice.best}\n", **NODES).moves[1].before.result == "open"


def test_a_win_against_every_draw_is_still_proved():
    advice = red7.advise(record="R7R6I7/O1V1 | I3?/O4 turn=2 mode=advanced\nR5\n", objective="win")
    assert advice.moves[0].proved == "win"


def test_the_table_does_not_say_that_the_win_can_be_forced(monkeypatch):
    monkeypatch.setattr(answers, "_STAGES", (stage_of(200_000),))
    asked = json.dumps({"position": START, "moves": [MOVE], "you": 1, "stage": 1})
    found = json.loads(Dispatcher(None).answer("/page/answer", asked, Monitor()).text)
    assert found["detail"].startswith("Not doomed, and proved open.")
