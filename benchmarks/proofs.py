"""How large the proof of a fresh two-player basic deal is, and how long it takes to write and verify.

python -m benchmarks.proofs
python -m benchmarks.proofs --deals 20
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from analyses.trees.build import TreeRequest, build_tree
from benchmarks.measuring import whole_command
from red7.api.verify import verify
from red7.formats.trees import write_tree
from solver.dealing import deal
from solver.position import Position

MOST_SECONDS = 10


class Trial(NamedTuple):
    seconds: float
    nodes: int
    position: Position


def prove_and_verify(position: Position, file: Path) -> Trial:
    began = time.perf_counter()
    write_tree(build_tree(position, TreeRequest(keep="proof")), file)
    checked = verify(file)
    if not checked:
        sys.exit(f"the proof of {position} was rejected: {checked.fault}")
    return Trial(time.perf_counter() - began, checked.nodes, position)


def seconds_as_commands(position: Position, file: Path) -> float:
    writing, _ = whole_command("tree", position, "--keep", "proof", "--out", file)
    verifying, _ = whole_command("verify", file)
    return writing + verifying


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "proof.json")
        trials = [prove_and_verify(deal(flags.seed, index), file) for index in range(flags.deals)]
        trials.sort(key=lambda trial: trial.seconds)
        worst = trials[-1]
        whole = seconds_as_commands(worst.position, file)
    print(f"{flags.deals:,} deals of seed {flags.seed}, each proved, written as JSON and verified")
    for name, trial in (("median", trials[len(trials) // 2]), ("worst", worst)):
        print(f"  {name:<7}{trial.seconds:6.2f} s {trial.nodes:7,} nodes  {trial.position}")
    print(f"  the worst as two commands, with start-up: {whole:.2f} s (target: under {MOST_SECONDS} s)")
    sys.exit(whole >= MOST_SECONDS)


if __name__ == "__main__":
    main()
