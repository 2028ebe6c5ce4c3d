"""The site gives the answers of the native build: the same proofs, node counts and advice."""

import json
from functools import cache

import pytest

import red7
from red7.board.routes import Dispatcher
from solver.game.variant import MODES
from solver.search.budget import BROWSER_MEMO_MB, Monitor
from solver.search.kernel_choice import COMPILED
from website.tests.browsers import new_tab
from website.tests.host import hosting

ENDGAME = "B7G1/R7V6G3B4 | ??/G4R3O2Y2 rule=B turn=1 gone=G7V5B3R1"
BUDGET = {"nodes": 60_000, "memory": BROWSER_MEMO_MB, "jobs": 1}


def requests_in(mode):
    """Open hands, unknown draws, and hidden hands after moves that tell something of them."""
    for players in (2, 3, 4):
        deal = {"players": players, "mode": mode, "seed": 7}
        known, drawing = red7.deal(**deal, hand=4, deck="known")[0], red7.deal(**deal, hand=3)[0]
        hidden = red7.deal(**deal, seat="starter")[0]
        yield "/api/solve", {"position": str(known)} | BUDGET
        yield "/api/solve", {"position": str(drawing)} | BUDGET
        yield "/api/advise", {"position": str(hidden), "effort": "instant", "jobs": 1}
        yield "/api/advise", {"record": a_few_moves(deal), "blind": True, "effort": "normal", "jobs": 1}
    small = red7.deal(mode=mode, seed=7, hand=3, seat="starter")[0]
    yield "/api/solve", {"position": str(small)} | BUDGET
    yield "/api/doomed", {"position": str(small)} | BUDGET
    yield "/page/first-answer", {"position": str(small)}
    yield "/page/equilibrium", {"position": f"{ENDGAME} mode={mode}"}


def has_choice(position):
    return len(position.moves()) > 1


def a_few_moves(deal):
    start = position = red7.deal(**deal, deck="known")[0]
    moves = []
    for _ in range(deal["players"]):
        lasting = (move for move in position.moves() if not move.passes and has_choice(position.play(move)))
        moves.append(next(lasting))
        position = position.play(moves[-1])
    return f"{start}\n{' '.join(map(str, moves))}"


def without_times(text):
    """And without a float's last digits: Python 3.12 made `sum` more exact."""
    return json.loads(
        text,
        object_hook=lambda fields: fields | {"seconds": None},
        parse_float=lambda number: round(float(number), 10),
    )


@cache
def native_answers(mode):
    assert COMPILED
    bodies = [(path, json.dumps(fields)) for path, fields in requests_in(mode)]
    return {request: Dispatcher(None).answer(*request, Monitor()) for request in bodies}


@pytest.fixture(scope="module")
def loaded_tab(driver):
    with hosting() as host, new_tab(driver, host) as tab:
        tab.visit()
        yield tab


@pytest.mark.parametrize("mode", MODES)
def test_the_answers_are_those_of_the_native_build(loaded_tab, mode):
    for request, native in native_answers(mode).items():
        reply = loaded_tab.run_with_send("return send(...arguments)", *request)
        assert (native.status, reply["status"]) == (200, 200), (request, native.text, reply["text"])
        assert without_times(reply["text"]) == without_times(native.text), request
