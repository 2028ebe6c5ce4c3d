"""The gain from a second core on hard deals. It takes under a minute, and its times need a quiet machine.

python -m benchmarks.cores
python -m benchmarks.cores --pin
"""

import os
import sys
import threading
import time

from benchmarks.measuring import Targets, parser_for
from benchmarks.sets import SEED
from solver.dealing import deal
from solver.game.variant import Variant
from solver.position import Position
from solver.search.budget import Budget
from solver.search.prover import Prover

LEAST_GAIN = 1.6
# By players and mode: the first deals whose verdict took one thread from 0.8 to 4 million nodes, when chosen.
HARD_INDICES = {(2, "expert"): (1, 6, 9, 21, 22), (4, "advanced"): (5, 7, 34, 40, 53)}


def hard_deals(players: int, mode: str) -> list[Position]:
    indices = HARD_INDICES[players, mode]
    return [deal(SEED, index, players, Variant(mode), known_deck=True) for index in indices]


def pin_threads() -> None:
    """Keep this thread on one core, and any that it starts on another."""
    own, other, *_ = os.sched_getaffinity(0)

    def move_over(*_: object) -> None:
        os.sched_setaffinity(0, {other})
        sys.setprofile(None)

    os.sched_setaffinity(0, {own})
    threading.setprofile(move_over)


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument(
        "--pin", action="store_true", help="give each thread a core, if Linux is slow to spread them"
    )
    if parser.parse_args().pin:
        pin_threads()
    targets = Targets()
    for players, mode in HARD_INDICES:
        seconds, cpu_seconds, nodes = {1: 0.0, 2: 0.0}, {1: 0.0, 2: 0.0}, {1: 0, 2: 0}
        for position in hard_deals(players, mode):
            for jobs in seconds:
                prover, began = Prover(Budget(seconds=None)), time.process_time()
                prover.allow_threads(jobs)
                prover.forces_win(position, position.mover)
                seconds[jobs] += prover.elapsed
                cpu_seconds[jobs] += time.process_time() - began
                nodes[jobs] += prover.nodes
        print(
            f"{players} players, {mode}: two threads enter {nodes[2] / nodes[1]:.2f} times the nodes of one, "
            f"take {cpu_seconds[2] / cpu_seconds[1]:.2f} times the CPU time, "
            f"and keep {cpu_seconds[2] / seconds[2]:.2f} cores busy"
        )
        targets.at_least(f"gain, {players} players, {mode}", seconds[1] / seconds[2], LEAST_GAIN)
    targets.finish()


if __name__ == "__main__":
    main()
