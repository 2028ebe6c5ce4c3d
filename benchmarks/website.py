"""The static site in Chromium: its download, its speed against the native build, and its memory.

website/build && python -m benchmarks.website
"""

import gzip
import json
import time
from collections.abc import Sequence

import psutil

import red7
from benchmarks.measuring import Targets, cpu_seconds, parser_for
from red7.board.routes import Dispatcher
from solver.game.variant import MODES
from solver.search.budget import BROWSER_MEMO_MB, Monitor
from website.tests.browsers import Tab, chromium, new_tab
from website.tests.host import BUILT, hosting

ROUNDS = 3
Request = tuple[str, str]


def solves(count: int, nodes: int, **deal: object) -> list[Request]:
    budget = {"nodes": nodes, "memory": BROWSER_MEMO_MB, "jobs": 1, "exact": True}
    positions = red7.deal(count=count, seed=1, **deal)
    return [("/api/solve", json.dumps({"position": str(each)} | budget)) for each in positions]


def advice(count: int, **deal: object) -> list[Request]:
    positions = red7.deal(count=count, seed=1, seat="starter", **deal)
    return [("/api/advise", json.dumps({"position": str(each), "jobs": 1})) for each in positions]


def browser_processes(tab: Tab) -> list[psutil.Process]:
    return psutil.Process(tab.driver.service.process.pid).children(recursive=True)


def site_seconds(tab: Tab, requests: Sequence[Request]) -> float:
    """The CPU time of all of the browser's processes, so that it holds the cost of messages and polling."""
    processes = browser_processes(tab)

    def used() -> float:
        return sum(sum(each.cpu_times()[:2]) for each in processes if each.is_running())

    began = used()
    tab.run_with_send("for (const request of arguments[0]) await send(...request)", requests)
    return used() - began


def native_seconds(requests: Sequence[Request]) -> float:
    return cpu_seconds(lambda: [Dispatcher(None).answer(*request, Monitor()) for request in requests])


def download(tab: Tab, targets: Targets) -> None:
    print("Before the first answer, with scripts and the page compressed by gzip")
    mode = max(MODES, key=lambda mode: sum(file.stat().st_size for file in BUILT.glob(f"engine/{mode}-*")))
    began = time.perf_counter()
    tab.visit("analyse", position=red7.deal(mode=mode, seed=1, seat="starter")[0])
    tab.expect("#moves", "%")
    print(f"  seconds, from loopback: {time.perf_counter() - began:.1f}")
    contents = [(BUILT / path).read_bytes() for path in tab.host.served]
    print(f"  MB from a host that compresses nothing: {sum(map(len, contents)) / 1e6:.1f}")
    targets.at_most(f"MB in {mode} mode", sum(len(gzip.compress(each)) for each in contents) / 1e6, 10, ".1f")
    tab.expect("#offline", "Ready")


def speed(tab: Tab, targets: Targets) -> None:
    print(f"CPU time over the native build's, the best of {ROUNDS} rounds each")
    works = {
        "basic, hidden hands": solves(2, 1_000_000, seat="starter"),
        "advanced, 3 players, known deck": solves(3, 500_000, players=3, mode="advanced", deck="known"),
        "expert duels, known deck": solves(2, 500_000, mode="expert", deck="known"),
        "advanced duels, unknown draws": solves(2, 1_000_000, mode="advanced"),
        "normal advice, expert": advice(4, mode="expert"),
    }
    for name, requests in works.items():
        rounds = [(site_seconds(tab, requests), native_seconds(requests)) for _ in range(ROUNDS)]
        site, native = map(min, zip(*rounds, strict=True))
        targets.at_most(f"{name} ({site:.2f} s, {native:.2f} s)", site / native, 2.5)


def megabytes(tab: Tab) -> float:
    tabs = [each for each in browser_processes(tab) if "--type=renderer" in " ".join(each.cmdline())]
    return max(each.memory_full_info().uss for each in tabs) / 2**20


def main() -> None:
    parser_for(__doc__).parse_args()
    targets = Targets()
    with chromium() as driver, hosting() as host, new_tab(driver, host) as tab:
        download(tab, targets)
        print(f"MB that the tab's process holds after its first answers: {megabytes(tab):.0f}")
        speed(tab, targets)
        site_seconds(tab, solves(1, 4_000_000, players=3, mode="expert"))
        print(f"MB after all that and a full memo; WebAssembly gives none back: {megabytes(tab):.0f}")
    targets.finish()


if __name__ == "__main__":
    main()
