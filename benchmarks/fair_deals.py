"""How fast fair deals are found, and whether they stay fair: `python -m benchmarks.fair_deals`.

The command runs as a user runs it, start-up included. Each deal that it keeps is then played afresh.
"""

import resource
import subprocess
import sys
import time

import red7
from analyses.fairness.band import Band
from analyses.fairness.replays import Replays
from benchmarks.measuring import Targets, parser_for
from solver.game.view import View

TARGET = (2, "basic", 20)  # players, mode and deals, in a minute on two cores
FRESH_ROUNDS = 2000


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def fresh_rates(deal: str) -> list[float]:
    replays = Replays(View.at(red7.parse(deal)), "benchmark")
    for _ in range(FRESH_ROUNDS):
        replays.play_round()
    return [each.rate for each in replays.rates]


def main() -> None:
    parser = parser_for(__doc__)
    for name, default in zip(("--players", "--mode", "--count"), TARGET, strict=True):
        parser.add_argument(name, type=type(default), default=default)
    parser.add_argument("--seeds", type=int, default=3, help="run seeds 1 to this")
    parser.add_argument("--jobs", type=int, default=2)
    asked, targets = parser.parse_args(), Targets()
    low, high = Band(asked.players).limits
    flags = f"--fair --players {asked.players} --mode {asked.mode} --count {asked.count} --jobs {asked.jobs}"
    for seed in range(1, asked.seeds + 1):
        began, cpu = time.perf_counter(), children_cpu_seconds()
        command = [sys.executable, "-m", "red7", "deal", *flags.split(), "--seed", str(seed)]
        deals = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
        seconds, cpu = time.perf_counter() - began, children_cpu_seconds() - cpu
        print(f"Seed {seed}: {len(deals)} deals in {seconds:.1f} s, with {cpu:.1f} s of CPU")
        if (asked.players, asked.mode, asked.count) == TARGET:
            targets.at_most(f"seconds, seed {seed}", seconds, 60, ".1f")
        rates = [fresh_rates(deal) for deal in deals]
        within = sum(low <= min(each) and max(each) <= high for each in rates)
        extremes = f"{min(map(min, rates)):.1%} to {max(map(max, rates)):.1%}"
        print(f"  in {FRESH_ROUNDS:,} fresh rounds each, {within} are in the band; rates span {extremes}")
    targets.finish()


if __name__ == "__main__":
    main()
