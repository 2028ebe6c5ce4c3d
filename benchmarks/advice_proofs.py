"""Whether `normal` advice has every proof of `solve --nodes 50000`, on positions from self-play.

python -m benchmarks.advice_proofs
python -m benchmarks.advice_proofs --rounds 60 --mode basic

With hands shown it takes the steps of `solve`. With hidden ones it searches in its own way, which this
checks. The default takes about three minutes.
"""

import time
from statistics import fmean

from analyses.advice.knowledge import Knowledge
from analyses.advice.model import AdviceRequest
from analyses.answers.proofs import NODES, Proof, evident_proofs, searched_proofs
from analyses.solve.request import Request
from analyses.solve.solve import solve
from benchmarks.advice import self_play
from benchmarks.measuring import Targets, add_mode_flag, parser_for
from solver.game.variant import MODES, Mode
from solver.game.view import View
from solver.search.budget import Budget, Monitor
from solver.search.estimator import Estimator

MOST_MS = 50  # a fifth of what `normal` may take


def compare(mode: Mode, rounds: int, targets: Targets) -> None:
    times, proved, missed = [], 0, 0
    for actual in (each for record in self_play(mode, rounds) for each in record.positions[:-1]):
        position, request = actual.seen_by(actual.mover), AdviceRequest()
        objective, knowledge = request.objective_in(position), Knowledge(View.at(position), position.mover)
        guesses = dict(
            sorted(
                Estimator(position, objective).assess(position), key=lambda pair: -pair[1].worth(objective)
            )
        )
        if len(guesses) == 1:
            continue
        began = time.process_time()
        proofs = searched_proofs(knowledge, guesses, evident_proofs(position, guesses), request, Monitor())
        times.append(1000 * (time.process_time() - began))
        for row in solve(position, Request(budget=Budget.of(nodes=NODES))).moves:
            if row.result in ("win", "loss") and not row.move.passes:
                proved += 1
                if proofs.get(row.move, Proof()).result != row.result:
                    missed += 1
                    print(f"  missed: {row.move} is a {row.result} in {position}")
    print(f"{mode}: {len(times):,} positions, worst {max(times):.0f} ms")
    targets.at_most(f"missed of {proved:,} proofs, {mode}", missed, 0, "d")
    targets.at_most(f"mean ms of the proofs, {mode}", fmean(times), MOST_MS)


def main() -> None:
    parser = parser_for(__doc__)
    add_mode_flag(parser)
    parser.add_argument("--rounds", type=int, default=18, help="for two, three and four players in turn")
    flags = parser.parse_args()
    targets = Targets()
    for mode in flags.mode or MODES:
        compare(mode, flags.rounds, targets)
    targets.finish()


if __name__ == "__main__":
    main()
