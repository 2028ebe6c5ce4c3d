import json
import re

import pytest

import red7
from analyses.rounds.heading import Heading
from analyses.rounds.reading import parse_rounds
from analyses.rounds.review import ROUND_SECONDS
from tests.support.board import change, post
from tests.support.trees import SMALL


def cards_named(answer):
    return set(re.findall(r"[ROYGBIV][1-7]", json.dumps(answer)))


@pytest.mark.parametrize(("mode", "players"), [("advanced", 3), ("basic", 2)])
def test_a_game_is_the_one_that_python_plays_and_no_answer_names_a_hidden_card(client, mode, players):
    settings = {"mode": mode, "players": players, "seed": 424_243, "level": 4}
    name, game = post(client, "/page/play/start", **settings)["game"], red7.play(**settings)

    def asked(path, **fields):
        answer = change(client, path, post(client, "/page/play/show", game=name), **fields)
        now = post(client, "/page/play/show", game=name)["round"]
        position = red7.parse(now["start"])
        for made in now["moves"]:
            position = position.play(made["move"])
        # "why" and "drawable" name unseen cards whether or not a seat holds them.
        shown = answer | {"game": None, "why": None, "round": answer.get("round", {}) | {"drawable": None}}
        assert not cards_named(shown) & set(map(str, position.unseen_cards)) and "424243" not in str(shown)
        assert all(not seat.hand for seat in position.seats[1:])
        return answer

    while True:
        state = asked("play/show")
        while not (state["round"]["entry"] or state["round"]["winner"]):
            assert "engine plays that seat" in change(client, "play/hint", state, 400)["error"]
            state = asked("play/reply")
        assert state["round"]["position"] == str(game.position)
        if game.winner:
            break
        assert "?" in asked("games/record")["record"]
        move = asked("play/hint")["move"]
        asked("play/move", move=move)
        game = game.play(move)
    assert post(client, "/page/games/record", game=name)["record"] == game.record
    assert asked("play/undo")["round"]["position"] == str(game.undo().position)


def test_the_record_of_a_match_has_every_round_and_hides_only_the_unfinished_one(client):
    state = post(client, "/page/play/start", mode="advanced", match=True, seed=7, level=2)
    state = change(
        client, "play/next", change(client, "play/move", change(client, "play/reply", state), move="pass")
    )
    record = post(client, "/page/games/record", game=state["game"])["record"]
    first, second = parse_rounds(record)
    assert first.heading == second.heading == Heading(1, 2, True)
    assert not first.start.has_hidden and second.start.has_hidden
    review = post(client, "/page/review", record=record, round=2)
    assert len(review["rounds"]) == 2 and review["start"] == str(second.start) and review["you"] == 1


def test_estimates_are_marked_and_proofs_are_not(client):
    first = post(client, "/page/first-answer", position=SMALL)
    assert {row["move"]: row["worth"] for row in first["rows"]}["R7"].startswith(("about ", "over "))
    solved = post(client, "/page/answer", position=SMALL, stage=1)
    assert solved["rows"][0]["worth"] == "win in 2" and solved["detail"].startswith("Not doomed")
    assert "no seat's view" in post(client, "/page/first-answer", position=SMALL, hide="12")["headline"]


def test_a_solved_advanced_position_has_its_best_line_and_no_estimate(client):
    position = "R3Y2/B2 | G5G1/ rule=R turn=1 mode=advanced deck=I3V7 pass=stuck"
    answer, solution = post(client, "/page/answer", position=position), red7.solve(position)
    assert answer["notes"][0] == f"Best line, for points: {' '.join(map(str, solution.line))}"
    assert answer["isFinal"] and not re.search("about|estimate|~", json.dumps(answer).lower())


def test_a_proved_open_is_shown(client):
    position = "I5R2Y2/B7R6R5V3 | G4V2O1/R7G7G5R1 | O4I3G2/I7O6I4R3 rule=I turn=3"
    results = {str(row.move): row.result for row in red7.solve(position).moves}
    answer = post(client, "/page/answer", position=position)
    assert "open" in results.values() and "proved open" in answer["detail"]
    assert all(row["worth"].startswith(results[row["move"]]) for row in answer["rows"])


def test_a_review_has_the_short_budget_that_the_command_has(client, monkeypatch):
    budgets = []

    def solve(position, request, monitor):
        budgets.append(request.budget.seconds)
        return red7.solve(position, nodes=300)

    monkeypatch.setattr("analyses.rounds.review.solve", solve)
    post(client, "/page/review", record=f"{SMALL} mode=advanced\nR7 Y6:I5")
    assert budgets and sum(budgets) <= ROUND_SECONDS


def test_advice_that_was_cut_short_is_not_shown(client, monkeypatch):
    def stopped(view, request, monitor, **more):
        monitor.stop.set()
        return red7.advise(view.position, effort="instant")

    monkeypatch.setattr("red7.board.screens.answers.advise", stopped)
    monkeypatch.setattr("analyses.rounds.game.advise", stopped)
    post(client, "/page/answer", 400, position=SMALL)
    change(client, "play/hint", post(client, "/page/play/start", position=SMALL), 400)


def test_the_graph_has_a_line_for_every_seat_even_where_hands_are_hidden(client):
    record = "R7O3/B4 | ??/G5 | ??/V2 turn=1\nR7 pass pass"
    review = post(client, "/page/review", record=record)
    assert "~" not in json.dumps(review)
    assert [line["isGuess"] for line in review["graph"]] == [False, True, True]
    points = list(zip(*(line["chances"] for line in review["graph"]), strict=True))
    assert points[-1] == (1, 0, 0) and points[2][1] == 0 and min(points[0]) > 0
    assert [sum(point) for point in points] == pytest.approx([1] * 4, abs=0.001)
