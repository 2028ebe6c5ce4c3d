"""The kernel against the naive solver on seeded positions, with the default memo and with one of 4 KB.

python -m benchmarks.exactness
python -m benchmarks.exactness --positions 1000 --seed 7
python -m benchmarks.exactness --keep build/naive    # a later run reuses the naive solver's answers
"""

import time

from joblib import Memory, Parallel, delayed

from benchmarks.measuring import Targets, parser_for
from benchmarks.references import references
from solver.search.budget import Budget
from solver.search.prover import Prover

TINY_MEMO_MB = 4 / 1024
CHUNK = 500


def faults_in(indices: range, first_seed: int, kept: Memory) -> list[str]:
    provers = [Prover(Budget(seconds=None)), Prover(Budget(seconds=None, memory_mb=TINY_MEMO_MB))]
    expected = kept.cache(references)(indices.start, indices.stop, first_seed)
    return [fault for each in expected for prover in provers for fault in each.faults_of(prover)]


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--positions", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1000, help="the first seed; the tests use lower ones")
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--keep", metavar="FOLDER", help="empty it after a change to the plain rules")
    flags = parser.parse_args()
    began, kept = time.perf_counter(), Memory(flags.keep, verbose=0)
    chunks = [range(at, min(at + CHUNK, flags.positions)) for at in range(0, flags.positions, CHUNK)]
    work = (delayed(faults_in)(chunk, flags.seed, kept) for chunk in chunks)
    total = 0
    for chunk, faults in zip(chunks, Parallel(flags.jobs, return_as="generator")(work), strict=True):
        total += len(faults)
        progress = f"{chunk.stop:,} positions, {total} disagreements, {time.perf_counter() - began:.0f} s"
        print(*faults, progress, sep="\n", flush=True)
    targets = Targets()
    targets.at_most("disagreements", total, 0, "d")
    targets.finish()


if __name__ == "__main__":
    main()
