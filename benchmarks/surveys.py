"""What a survey adds to the prover's time, whether its memory is flat, and how long `odds` takes.

python -m benchmarks.surveys            # up to a million deals
python -m benchmarks.surveys --deals 20000
"""

import tempfile
from pathlib import Path

from analyses.deals import Dealer
from analyses.survey.run import run_survey
from analyses.survey.settings import Settings
from benchmarks.measuring import ROUNDS, Targets, best_cpu_seconds, parser_for, whole_command
from solver.search.prover import Prover

MOST_ODDS_SECONDS = {2: 5, 3: 60, 4: 60}


def overhead(deals: int, targets: Targets) -> None:
    """The prover alone gets ready-made deals and one question, the length, which also names the winner."""
    settings = Settings(Dealer())
    positions = [settings.dealer.deal(index) for index in range(deals)]
    prover = Prover(settings.budget)

    def prover_alone() -> None:
        for position in positions:
            prover.restart()
            prover.turns(position)

    with tempfile.TemporaryDirectory() as folder:
        files = (Path(folder, f"{number}.jsonl") for number in range(ROUNDS))
        alone, surveyed, stored = best_cpu_seconds(
            prover_alone,
            lambda: run_survey(settings, deals, jobs=1),
            lambda: run_survey(settings, deals, next(files), jobs=1),
        )
    print(f"{deals:,} two-player deals, one job, best of {ROUNDS} rounds")
    print(f"  prover alone: {1000 * alone / deals:.3f} ms a deal")
    targets.at_most("survey, times that", surveyed / alone, 1.1)
    print(f"  with --out, times that: {stored / alone:.2f}")


def memory(deals: int, targets: Targets) -> None:
    print("Peak memory of the largest process of `survey --out`, on all cores")
    peaks = []
    for size in (max(1, deals // 20), deals):
        with tempfile.TemporaryDirectory() as folder:
            seconds, peak = whole_command("survey", "--deals", size, "--out", Path(folder, "survey.jsonl"))
        print(f"  {size:,} deals: {peak:.1f} MB, {seconds:.1f} s")
        peaks.append(peak)
    targets.at_most("growth of memory", peaks[1] / peaks[0], 1.1)


def odds_times(targets: Targets) -> None:
    print("Seconds for `odds`, start-up included")
    for players, limit in MOST_ODDS_SECONDS.items():
        for start in ("lowest", "left"):
            seconds, _ = whole_command("odds", "--players", players, "--start", start)
            targets.at_most(f"{players} players, --start {start}", seconds, limit, ".1f")


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--deals", type=int, default=1_000_000, help="the size of the larger survey")
    deals = parser.parse_args().deals
    targets = Targets()
    memory(deals, targets)
    overhead(max(100, deals // 100), targets)
    odds_times(targets)
    targets.finish()


if __name__ == "__main__":
    main()
