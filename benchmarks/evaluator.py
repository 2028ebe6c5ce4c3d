"""The network's evaluations a second, as a multiple of the release's. It takes a minute after the build.

python -m benchmarks.evaluator --keep build
"""

import tempfile
from pathlib import Path
from statistics import geometric_mean, median

from benchmarks.comparison.building import RELEASED, installed
from benchmarks.comparison.copies import this_tree
from benchmarks.measuring import Targets, parser_for
from solver.game.variant import MODES

TURNS = 11


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--against", default=RELEASED, metavar="COMMIT")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the commit's build")
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        earlier, ours = installed(flags.against, flags.keep or Path(scratch)), this_tree()
        turns = [(earlier.evaluation_seconds(), ours.evaluation_seconds()) for _ in range(TURNS)]
    ratios = {mode: median(before[mode] / now[mode] for before, now in turns) for mode in MODES}
    for mode, ratio in ratios.items():
        print(f"{mode}: {1e9 * median(now[mode] for _, now in turns):.0f} ns, {ratio:.2f} times as fast")
    targets = Targets()
    targets.at_least("times as fast, over the modes", geometric_mean(ratios.values()), 2)
    targets.finish()


if __name__ == "__main__":
    main()
