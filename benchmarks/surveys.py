"""What a survey adds to the engine's time, whether its memory is flat, and how long `odds` takes.

python -m benchmarks.surveys            # up to a million deals
python -m benchmarks.surveys --deals 20000
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from analyses.deals import Dealer
from analyses.survey.run import run_survey
from analyses.survey.settings import Settings
from solver.engine import Engine

MOST_OVERHEAD = 1.1
MOST_MEMORY_GROWTH = 1.1
MOST_ODDS_SECONDS = {2: 5, 3: 60, 4: 60}
ROUNDS = 5


def cpu_seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def overhead(deals: int) -> bool:
    """The engine alone gets ready-made deals and one question, the length, which also names the winner."""
    settings = Settings(Dealer())
    positions = [settings.dealer.deal(index) for index in range(deals)]
    engine = Engine(settings.budget)

    def engine_alone() -> None:
        for position in positions:
            engine.restart()
            engine.turns(position)

    with tempfile.TemporaryDirectory() as folder:
        files = (Path(folder, f"{number}.jsonl") for number in range(ROUNDS))
        contenders: list[Callable[[], object]] = [
            engine_alone,
            lambda: run_survey(settings, deals, jobs=1),
            lambda: run_survey(settings, deals, next(files), jobs=1),
        ]
        # Taking turns, and each one's best round, keeps a busy moment from favouring any of them.
        rounds = [[cpu_seconds(work) for work in contenders] for _ in range(ROUNDS)]
    alone, surveyed, stored = map(min, zip(*rounds, strict=True))
    print(f"{deals:,} two-player deals, one job, best of {ROUNDS} rounds")
    print(f"  engine alone  {1e6 * alone / deals:6.0f} us a deal")
    print(f"  survey        {surveyed / alone:6.2f} times that (target {MOST_OVERHEAD})")
    print(f"  with --out    {stored / alone:6.2f} times that")
    return surveyed / alone <= MOST_OVERHEAD


def measured(*arguments: object) -> tuple[float, float]:
    """The seconds and the peak megabytes of a whole command."""
    began = time.perf_counter()
    command = [sys.executable, "-m", "red7", *map(str, arguments), "--json"]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - began, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def memory(deals: int) -> bool:
    print("Peak memory of the largest process of `survey --out`, on all cores")
    peaks = []
    for size in (max(1, deals // 20), deals):
        with tempfile.TemporaryDirectory() as folder:
            seconds, peak = measured("survey", "--deals", size, "--out", Path(folder, "survey.jsonl"))
        print(f"  {size:>9,} deals  {peak:5.1f} MB  {seconds:6.1f} s")
        peaks.append(peak)
    print(f"  growth {peaks[1] / peaks[0]:.2f} (target {MOST_MEMORY_GROWTH})")
    return peaks[1] / peaks[0] <= MOST_MEMORY_GROWTH


def odds_times() -> bool:
    print("`odds`, start-up included")
    met = True
    for players, limit in MOST_ODDS_SECONDS.items():
        for start in ("lowest", "left"):
            seconds, _ = measured("odds", "--players", players, "--start", start)
            print(f"  {players} players, --start {start:6}  {seconds:4.1f} s (target {limit})")
            met &= seconds < limit
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--deals", type=int, default=1_000_000, help="the size of the larger survey")
    deals = parser.parse_args().deals
    # Memory comes first: a child starts with the peak of the process that it was forked from.
    if not all([memory(deals), overhead(max(100, deals // 100)), odds_times()]):
        sys.exit("A target was missed.")


if __name__ == "__main__":
    main()
