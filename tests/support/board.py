"""A board on a loopback port, served by a thread of this process."""

from contextlib import contextmanager
from threading import Thread
from types import SimpleNamespace

import httpx

from red7.board.server.addresses import LOOPBACK, listen
from red7.board.server.app import Board
from red7.board.server.running import BoardServer
from solver.search.budget import Budget

DEAL = {"players": 2, "mode": "basic", "hand": "R7O1O2O3O4O5O6", "palettes": "B4|G5"}


@contextmanager
def serving(state, port=0, token=None):
    """Yield a client of it. The socket already listens, so no request comes too early."""
    board = Board(state, token=token)
    with listen(LOOPBACK, port) as listener:
        server, address = BoardServer(board), f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        thread = Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            with httpx.Client(base_url=address, timeout=120, trust_env=False, verify=False) as client:
                yield client
        finally:
            board.stop_searches()
            server.should_exit = True
            thread.join()


def post(client, path, status=200, **fields):
    response = client.post(path, json=fields)
    assert response.status_code == status, response.text
    return response.json()


def stage_of(nodes):
    """In place of one of an answer's stages, which are timed."""
    return SimpleNamespace(proofs=1, rollouts=0, budget=Budget.of(nodes=nodes, memory=64))


def change(client, path, state, status=200, **fields):
    """A change to a kept game, made on this state of it."""
    return post(client, f"/page/{path}", status, game=state["game"], version=state["version"], **fields)


def at_the_table(client, moves="", **deal):
    state = post(client, "/page/table/start", **(DEAL | deal))
    for move in moves.split():
        state = change(client, "table/move", state, move=move)
    return state
