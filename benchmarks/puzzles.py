"""How fast puzzles are mined: `python -m benchmarks.puzzles`.

Each row runs the command as a user does, start-up included. Exits with status 1 if a target is missed.
"""

import argparse
import json
import subprocess
import sys
import time

TARGETS = ((3, 100, 10.0), (5, 20, 60.0))  # moves, puzzles, seconds on two cores


def seconds_to_mine(moves: int, count: int, seed: int, jobs: int) -> float:
    flags = f"--moves {moves} --count {count} --seed {seed} --jobs {jobs} --exact --json"
    began = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-m", "red7", "puzzle", *flags.split()],
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    seconds = time.perf_counter() - began
    puzzles = [json.loads(line) for line in done.stdout.splitlines()]
    if len({puzzle["position"] for puzzle in puzzles if puzzle["win_in"] == moves}) != count:
        sys.exit(f"puzzle {flags} did not give {count} different puzzles of that length")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3, help="run seeds 1 to this")
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    missed = False
    for moves, count, target in TARGETS:
        times = [seconds_to_mine(moves, count, seed + 1, arguments.jobs) for seed in range(arguments.seeds)]
        is_met = max(times) <= target
        missed |= not is_met
        each = ", ".join(f"{seconds:.1f}" for seconds in times)
        print(
            f"{count} win-in-{moves} puzzles: {each} s; target {target:g} s {'met' if is_met else 'MISSED'}"
        )
    sys.exit(missed)


if __name__ == "__main__":
    main()
