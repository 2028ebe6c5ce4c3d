"""The gain from a second core on hard deals. It takes under a minute, and its times need a quiet machine.

python -m benchmarks.cores
"""

from benchmarks.measuring import Targets, parser_for
from benchmarks.sets import SEED
from solver.dealing import deal
from solver.game.variant import Variant
from solver.position import Position
from solver.search.budget import Budget
from solver.search.prover import Prover

LEAST_GAIN = 1.6
# By players and mode: the first deals whose verdict takes one thread from 0.8 to 4 million nodes.
HARD_INDICES = {(2, "expert"): (1, 6, 9, 21, 22), (4, "advanced"): (5, 7, 34, 40, 53)}


def hard_deals(players: int, mode: str) -> list[Position]:
    indices = HARD_INDICES[players, mode]
    return [deal(SEED, index, players, Variant(mode), known_deck=True) for index in indices]


def main() -> None:
    parser_for(__doc__).parse_args()
    targets = Targets()
    for players, mode in HARD_INDICES:
        seconds, nodes = {1: 0.0, 2: 0.0}, {1: 0, 2: 0}
        for position in hard_deals(players, mode):
            for jobs in seconds:
                prover = Prover(Budget(seconds=None))
                prover.allow_threads(jobs)
                prover.forces_win(position, position.mover)
                seconds[jobs] += prover.elapsed
                nodes[jobs] += prover.nodes
        print(
            f"{players} players, {mode}: two threads enter {nodes[2] / nodes[1]:.2f} times the nodes of one"
        )
        targets.at_least(f"gain, {players} players, {mode}", seconds[1] / seconds[2], LEAST_GAIN)
    targets.finish()


if __name__ == "__main__":
    main()
