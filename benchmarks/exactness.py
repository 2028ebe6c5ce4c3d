"""The kernel against the naive solver on seeded positions, with the default memo and with one of 4 KB.

python -m benchmarks.exactness
python -m benchmarks.exactness --positions 1000 --seed 7
"""

import time

from joblib import Parallel, delayed

from benchmarks.measuring import Targets, parser_for
from solver.search.budget import Budget
from solver.search.engine import Engine
from tests.support.differential import KINDS, disagreements

TINY_MEMO_MB = 4 / 1024
CHUNK = 500


def faults_in(indices: range, first_seed: int) -> list[str]:
    """Each seed makes one position of each mode, number of players and kind of deck."""
    engines = [Engine(Budget(seconds=None)), Engine(Budget(seconds=None, memory_mb=TINY_MEMO_MB))]
    faults = []
    for index in indices:
        seed, kind = divmod(index, len(KINDS))
        faults += disagreements(engines, first_seed + seed, *KINDS[kind])
    return faults


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--positions", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1000, help="the first seed; the tests use lower ones")
    parser.add_argument("--jobs", type=int, default=-1)
    flags = parser.parse_args()
    began = time.perf_counter()
    chunks = [range(at, min(at + CHUNK, flags.positions)) for at in range(0, flags.positions, CHUNK)]
    found = Parallel(flags.jobs, return_as="generator")(delayed(faults_in)(c, flags.seed) for c in chunks)
    total = 0
    for chunk, faults in zip(chunks, found, strict=True):
        total += len(faults)
        progress = f"{chunk.stop:,} positions, {total} disagreements, {time.perf_counter() - began:.0f} s"
        print(*faults, progress, sep="\n", flush=True)
    targets = Targets()
    targets.at_most("disagreements", total, 0, "d")
    targets.finish()


if __name__ == "__main__":
    main()
