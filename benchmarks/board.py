"""The board's server, as a process on loopback: its first answer, advice under load, and its memory.

python -m benchmarks.board
"""

import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from statistics import median

import httpx
import psutil

import red7
from benchmarks.measuring import Targets, parser_for

DEALS = 40
LONG_SECONDS = 6
WARM_UP_REQUESTS = 1000


def deals(mode: str, players: int = 2, **settings: str) -> list[str]:
    return [str(each) for each in red7.deal(players, count=DEALS, seed=1, mode=mode, **settings)]


def milliseconds(client: httpx.Client, fields: dict[str, object], *routes: str) -> float:
    began = time.perf_counter()
    for route in routes:
        client.post(route, json=fields).raise_for_status()
    return 1000 * (time.perf_counter() - began)


def report(times: list[float], target: int, targets: Targets) -> None:
    print(f"  median ms: {median(times):.0f}")
    targets.at_most("worst ms", max(times), target, ".0f")


def first_answers(client: httpx.Client, targets: Targets) -> None:
    print(f"The two requests before Analyse shows an answer, on {2 * DEALS} fresh deals, from a cold start")
    positions = deals("basic") + deals("advanced", 3, seat="starter")
    routes = ("/page/round", "/page/first-answer")
    report([milliseconds(client, {"position": each}, *routes) for each in positions], 200, targets)


def advice_under_load(client: httpx.Client, targets: Targets) -> None:
    print(f"Instant advice while a solve and a deep advice of {LONG_SECONDS} s are running")
    hard = {"position": deals("advanced", 3, seat="starter")[0], "time": LONG_SECONDS}
    positions, times = cycle(deals("basic", seat="starter")), []
    with ThreadPoolExecutor() as pool:
        searches = [
            pool.submit(milliseconds, client, hard, "/api/solve"),
            pool.submit(milliseconds, client, hard | {"effort": "deep"}, "/api/advise"),
        ]
        while not any(search.done() for search in searches):
            times.append(
                milliseconds(client, {"position": next(positions), "effort": "instant"}, "/api/advise")
            )
    print(f"  {len(times):,} answers in {min(search.result() for search in searches) / 1000:.1f} s")
    report(times, 300, targets)


def memory(client: httpx.Client, server: psutil.Process, count: int, targets: Targets) -> None:
    print(f"Memory over {count:,} requests, each on a new deal: advise, moves, solve, and bad input")
    kinds = cycle(
        [
            ("advise", {"effort": "instant"}),
            ("moves", {}),
            ("solve", {"quick": True}),
            ("solve", {"moves": "R9"}),
        ]
    )
    requests = zip(red7.deal(count=WARM_UP_REQUESTS + count, seed=2), kinds, strict=False)

    def megabytes_after(number: int) -> float:
        for position, (route, fields) in islice(requests, number):
            response = client.post(f"/api/{route}", json={"position": str(position)} | fields)
            assert response.status_code == (400 if "moves" in fields else 200)
        return server.memory_info().rss / 2**20

    sizes = [megabytes_after(WARM_UP_REQUESTS), *(megabytes_after(count // 4) for _ in range(4))]
    print("  MB once warm, and after each quarter:", ", ".join(f"{size:.1f}" for size in sizes))
    targets.at_most("MB gained", sizes[-1] - sizes[0], 10, ".1f")


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--requests", type=int, default=10_000, help="for the test of memory")
    count, targets = parser.parse_args().requests, Targets()
    with tempfile.TemporaryDirectory() as state:
        command = [sys.executable, "-m", "red7", "serve", "--no-open", "--port", "0", "--state", state]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = server.stdout.readline().split()[-1]
                with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
                    client.get("/").raise_for_status()
                    first_answers(client, targets)
                    memory(client, psutil.Process(server.pid), count, targets)
                    advice_under_load(client, targets)
            finally:
                server.terminate()
    targets.finish()


if __name__ == "__main__":
    main()
