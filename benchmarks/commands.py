"""What a whole command costs: one full analysis, and a batch beside the prover alone.

python -m benchmarks.commands
"""

import tempfile
from pathlib import Path
from statistics import median

from benchmarks.measuring import ROUNDS, Targets, compile_bytecode, parser_for, whole_command
from benchmarks.sets import DUELS

SINGLE_DEALS = 30


def single_deals(targets: Targets) -> None:
    print(f"A full analysis of each of {SINGLE_DEALS} fresh two-player deals, as a process")
    times, peaks = zip(*map(whole_command, DUELS.deals(SINGLE_DEALS)), strict=True)
    print(f"  median seconds: {median(times):.2f}")
    targets.at_most("worst seconds", max(times), 0.35)
    targets.at_most("peak MB", max(peaks), 100, ".0f")


def batch(count: int, targets: Targets) -> None:
    positions = DUELS.deals(count)

    def prover_alone() -> float:
        return sum(cost.seconds for cost in DUELS.costs(count))

    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "deals.txt")
        file.write_text("".join(f"{position}\n" for position in positions))
        command = ("solve", "--file", file, "--quick", "--json", "--jobs", 1)
        rounds = [(whole_command(*command)[0], prover_alone()) for _ in range(ROUNDS)]
    whole, alone = map(min, zip(*rounds, strict=True))
    print(f"solve --file --quick --json --jobs 1 on {count:,} deals, best of {ROUNDS} rounds")
    print(f"  ms a deal: {1000 * whole / count:.3f}, and {1000 * alone / count:.3f} for the prover alone")
    targets.at_most("times the prover's time", whole / alone, 1.5)


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--deals", type=int, default=10_000, help="the size of the batch")
    count = parser.parse_args().deals
    compile_bytecode()
    targets = Targets()
    single_deals(targets)
    batch(count, targets)
    targets.finish()


if __name__ == "__main__":
    main()
