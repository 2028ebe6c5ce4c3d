import asyncio
import json
import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from queue import Queue
from threading import Event
from types import SimpleNamespace

import httpx
import pytest

import red7
from red7.board import limits, public
from red7.board.replies import Refusal, refuse
from red7.board.server import addresses
from red7.board.server.work_queues import WorkQueue
from red7.commands.catalogue import COMMANDS
from tests.support.board import post, serving
from tests.support.cli import COMMAND, environment, run
from tests.support.trees import SMALL

ENDLESS = {"position": str(red7.deal(3, seed=1, mode="advanced")[0]), "exact": True, "memory": 8}
PATIENCE = 60  # seconds, before a test gives up


def send_and_stay(client, fields):
    """A request to solve whose sender can hang up."""
    body, url = json.dumps(fields), client.base_url
    connection = socket.create_connection((url.host, url.port))
    head = f"POST /api/solve HTTP/1.1\r\nHost: {url.host}\r\nContent-Length: {len(body)}\r\n\r\n"
    connection.sendall((head + body).encode())
    return connection


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example"},
        {"Host": "192.0.2.1"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(client, headers):
    for response in (client.get("/", headers=headers), client.post("/api/moves", json={}, headers=headers)):
        assert response.status_code == 403 and next(iter(headers)) in response.json()["error"]


def test_the_page_may_be_asked_for_as_localhost_and_may_load_only_its_own_files(client):
    response = client.get("/", headers={"Host": "localhost:7", "Origin": "http://localhost:7"})
    assert response.status_code == 200 and "default-src 'self'" in response.headers["Content-Security-Policy"]


def test_a_token_is_needed_everywhere_and_then_kept_in_a_cookie(tmp_path):
    with serving(tmp_path, token="secret") as client:
        for path in ("/", "/?token=wrong", "/?token=é", "/static/shared/dom.js"):
            assert client.get(path).status_code == 403
        assert "token" in post(client, "/api/moves", 403, position=SMALL)["error"]
        assert client.get("/", headers={"Authorization": "Bearer secret"}).status_code == 200
        assert "HttpOnly" in client.get("/?token=secret").headers["Set-Cookie"]
        assert post(client, "/api/moves", position=SMALL)["turn"] == 1


def test_a_search_stops_when_its_sender_hangs_up(client, monkeypatch):
    began, ended = Event(), Queue()

    def watched_solve(**arguments):
        solution = red7.solve(**arguments | {"progress": lambda progress: began.set()})
        ended.put(solution.to_json())
        return solution

    monkeypatch.setattr(public, "solve", watched_solve)
    monkeypatch.setattr(limits, "DEADLINE_SECONDS", 10 * PATIENCE)
    with send_and_stay(client, ENDLESS):
        assert began.wait(PATIENCE)
    assert ended.get(timeout=PATIENCE)["interrupted"]


def test_a_search_with_no_time_limit_is_stopped_at_the_deadline(client, monkeypatch):
    monkeypatch.setattr(limits, "DEADLINE_SECONDS", 0)
    assert post(client, "/api/solve", **ENDLESS)["interrupted"]


def test_one_search_too_many_is_refused_while_instant_advice_goes_on(client, monkeypatch):
    began = Queue()

    def waiting_solve(cancel, **arguments):
        began.put(True)
        cancel.wait(PATIENCE)
        return SimpleNamespace(to_json=dict)

    monkeypatch.setattr(public, "solve", waiting_solve)
    with ExitStack() as senders:
        for _ in range(limits.MOST_SEARCHES):
            senders.enter_context(send_and_stay(client, {"position": SMALL}))
            began.get(timeout=PATIENCE)
        assert "4 searches are running" in post(client, "/api/doomed", 429, position=SMALL)["error"]
        assert post(client, "/api/advise", position=SMALL, effort="instant")["seat"] == 1


def test_idle_connections_are_closed_and_a_slow_answer_is_not(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "IDLE_SECONDS", 0.5)
    all_closed, began = Event(), Event()

    def slow_solve(**arguments):
        began.set()
        all_closed.wait(PATIENCE)
        return SimpleNamespace(to_json=dict)

    monkeypatch.setattr(public, "solve", slow_solve)
    with serving(tmp_path) as client, ExitStack() as stack:
        waiting = stack.enter_context(send_and_stay(client, {"position": SMALL}))
        assert began.wait(PATIENCE)
        idlers = [
            stack.enter_context(socket.create_connection(waiting.getpeername(), PATIENCE))
            for _ in range(limits.MOST_CONNECTIONS + 4)
        ]
        idlers[-1].sendall(b"POST /api/moves HTTP/1.1\r\n")
        assert all(each.recv(1) == b"" for each in idlers)
        all_closed.set()
        assert waiting.recv(12) == b"HTTP/1.1 200"
        assert post(client, "/api/moves", position=SMALL)["turn"] == 1


def test_a_lack_of_memory_is_no_server_fault(client, monkeypatch):
    def greedy_solve(**arguments):
        raise MemoryError

    monkeypatch.setattr(public, "solve", greedy_solve)
    assert "not enough free memory" in post(client, "/api/solve", 503, position=SMALL)["error"]


def test_a_busy_port_gets_a_plain_message(client):
    assert "is in use" in run("serve", "--no-open", "--port", client.base_url.port, status=2).stderr


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_host_prints_an_address_with_a_token_and_its_qr_code_and_ctrl_c_stops_it(tmp_path):
    flags = ["--host", "127.0.0.1", "--port", "0", "--no-open", "--state", str(tmp_path)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    env = environment(PYTHONIOENCODING="utf-8")
    with subprocess.Popen([*COMMAND, "serve", SMALL, *flags], env=env, **pipes) as server:
        try:
            address = server.stdout.readline().split()[-1]
            assert re.fullmatch(
                r"http://127.0.0.1:\d+/\?token=[\w-]{22}#/analyse\?position=R7O3G2\S+", address
            )
            with httpx.Client(trust_env=False, verify=False, timeout=PATIENCE) as client:
                assert client.get(address.partition("?")[0]).status_code == 403
                assert client.get(address).status_code == 200
        finally:
            server.send_signal(signal.SIGINT)
        assert "█" in server.stdout.read() and server.stderr.read() == ""
    assert server.returncode == 130


def test_a_wildcard_is_shown_as_the_addresses_that_a_phone_can_use(monkeypatch):
    ips = [SimpleNamespace(ip=ip) for ip in ("127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "192.168.1.5")]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    assert addresses.reachable_hosts("0.0.0.0") == ["192.168.1.5", "172.17.0.1"]
    assert addresses.page_address("::1", 7, "t", None) == "http://[::1]:7/?token=t"


def test_no_command_imports_the_server_until_serve_runs():
    imports = "; ".join(f"import red7.commands.{name}" for name in COMMANDS)
    code = f"import sys; {imports}; print({{'red7.board', 'starlette', 'uvicorn'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_routes_answer_with_no_server_and_no_thread(tmp_path):
    code = f"""
import pathlib, sys, threading
threading.Thread.start = None
from red7.board.routes import Dispatcher
from solver.search.budget import Monitor
print(*{{"sqlite3", "jinja2"}} & set(sys.modules))
from red7.board.sqlite_store import open_state_folder
routes = Dispatcher(lambda: open_state_folder(pathlib.Path({str(tmp_path)!r})))
for path in ("/api/solve", "/page/answer", "/page/play/start", "/nowhere"):
    print(routes.answer(path, {json.dumps({"position": SMALL})!r}, Monitor()).status)
print(*{{"starlette", "uvicorn", "portalocker"}} & set(sys.modules))
"""
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.split() == ["200", "200", "200", "404"]


def test_a_stopping_server_says_so_and_does_not_blame_the_budget():
    queue = WorkQueue("searches", 1, 1)

    def stopped_midway(monitor):
        queue.stop()
        assert monitor.stop.is_set()
        return refuse(400, "the budget ran out")

    async def ask(work):
        with pytest.raises(Refusal, match="server is stopping"):
            await queue.run(work, asyncio.Event().wait)

    with ThreadPoolExecutor(1) as pool:  # a browser's driver may hold this thread's loop
        for work in (stopped_midway, lambda _: pytest.fail("no work begins after a stop")):
            pool.submit(asyncio.run, ask(work)).result()
