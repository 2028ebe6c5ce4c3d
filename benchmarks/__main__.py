"""The search on fixed seeded sets, on one core, beside two baselines; or this tree beside a commit.

python -m benchmarks
python -m benchmarks --scale 0.1    # a tenth of each set
python -m benchmarks --compare main    # every row of the comparison, which takes hours
python -m benchmarks --compare main batch search --scale 0.5 --keep build
"""

import math
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from statistics import fmean, median, quantiles

from analyses.statistics import wilson
from benchmarks.measuring import ROUNDS, Targets, megabytes, parser_for
from benchmarks.sets import DUELS, SETS, Cost, DealSet
from solver.position import Position
from tests.support.naive import Naive

BASELINE_DEALS = 100


def run_alone(deal_set: DealSet, count: int) -> tuple[list[Cost], float]:
    """In a process of its own, so that the peak memory is this set's."""
    costs = deal_set.costs(count)
    return costs, megabytes(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)


def spread(figures: list[float], style: str) -> str:
    summary = {
        "mean": fmean(figures),
        "median": median(figures),
        "99th percentile": quantiles(figures, n=100, method="inclusive")[-1],
        "worst": max(figures),
    }
    return ", ".join(f"{name} {figure:{style}}" for name, figure in summary.items())


def report_set(deal_set: DealSet, count: int, targets: Targets) -> None:
    with ProcessPoolExecutor(1) as process:
        costs, peak = process.submit(run_alone, deal_set, count).result()
    nodes = [float(cost.nodes) for cost in costs]
    print(f"{deal_set.name}: {count:,} deals, peak memory {peak:.0f} MB")
    print(f"  nodes: {spread(nodes, ',.0f')}")
    print(f"  ms: {spread([1000 * cost.seconds for cost in costs], ',.3f')}")
    wins = sum(cost.answer > 0 for cost in costs)
    low, high = wilson(wins, count)
    print(f"  the starter forces the win in {wins / count:.2%} (95% interval {low:.2%} to {high:.2%})")
    targets.at_most(f"mean nodes, {deal_set.name}", fmean(nodes), deal_set.most_nodes, ",.0f")


def compare(
    name: str, mover_wins: Callable[[Position], bool], count: int, least: int, targets: Targets
) -> None:
    positions = DUELS.deals(count)
    began = time.perf_counter()
    answers = [mover_wins(position) for position in positions]
    seconds = time.perf_counter() - began
    rounds = [DUELS.costs(count) for _ in range(ROUNDS)]
    ours = min(sum(cost.seconds for cost in costs) for costs in rounds)
    print(
        f"{name}: {1000 * seconds / count:,.0f} ms a deal against {1000 * ours / count:.3f}, on {count} deals"
    )
    differences = sum(cost.answer != answer for cost, answer in zip(rounds[0], answers, strict=True))
    targets.at_most(f"answers that differ from {name}", differences, 0, "d")
    targets.at_least(f"times as fast as {name}", seconds / ours, least, ",.0f")


def naive_mover_wins(position: Position) -> bool:
    return bool(Naive().forces_win(position, position.mover))


def against_commit(commit: str, rows: list[str], scale: float, keep: Path | None) -> None:
    # Imported late, or they would count toward each set's memory.
    from benchmarks.comparison.copies import ComparisonError
    from benchmarks.comparison.rows import run_rows

    try:
        run_rows(commit, rows, scale, keep)
    except ComparisonError as error:
        print(f"Cannot compare: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)


def against_baselines(scale: float) -> None:
    if not find_spec("pyspiel"):
        sys.exit('OpenSpiel is missing. Run `pip install -e ".[benchmark]"`.')
    targets = Targets()
    for deal_set in SETS:
        report_set(deal_set, max(2, math.ceil(scale * deal_set.size)), targets)

    # Imported late, or it would count toward each set's memory.
    from benchmarks.open_spiel_game import mover_wins

    count = max(2, math.ceil(scale * BASELINE_DEALS))
    compare("the naive solver", naive_mover_wins, count, 1000, targets)
    compare("OpenSpiel's alpha-beta", mover_wins, count, 5000, targets)
    print("Signature:", *(deal_set.signature() for deal_set in SETS))
    targets.finish()


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--scale", type=float, default=1.0, help="the share of each set to run")
    parser.add_argument("--compare", nargs="+", metavar=("COMMIT", "ROW"), help="see docs/figures.md")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the commit's build, or reuse it")
    flags = parser.parse_args()
    if not 0 < flags.scale < math.inf:
        parser.error(f"--scale must be a number above 0, not {flags.scale}")
    if flags.compare is not None:
        against_commit(flags.compare[0], flags.compare[1:], flags.scale, flags.keep)
    elif flags.keep is not None:
        parser.error("--keep is for --compare")
    else:
        against_baselines(flags.scale)


if __name__ == "__main__":
    main()
