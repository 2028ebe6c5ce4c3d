"""The solver of `play` against the greedy player, in two-player basic rounds with hidden hands.

python -m benchmarks.strength
python -m benchmarks.strength --rounds 40

Each deal is played twice, with the seats swapped, so neither player has the better cards. The node
budget makes the result the same on every machine.
"""

import argparse
import sys
import time
from collections import Counter

from analyses.players.player import Player
from analyses.players.simple import GreedyPlayer
from analyses.players.solvers import PromptSolver
from analyses.rounds.playout import play_out
from analyses.solve.request import Request
from analyses.statistics import wilson
from solver.dealing import deal
from solver.search.budget import Budget


def solver_wins(seed: int, index: int, seat: int, nodes: int) -> bool:
    players: list[Player] = [GreedyPlayer(), GreedyPlayer()]
    players[seat] = PromptSolver(Request(budget=Budget.of(nodes=nodes), seed=seed))
    return play_out(deal(seed, index), players, seed).end.winner == seat + 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1000)
    parser.add_argument("--nodes", type=int, default=50_000, help="for each move of the solver")
    parser.add_argument("--seed", type=int, default=1)
    flags = parser.parse_args()
    began = time.process_time()
    deals_won = Counter(
        sum(solver_wins(flags.seed, index, seat, flags.nodes) for seat in (0, 1))
        for index in range(flags.rounds // 2)
    )
    wins, rounds = deals_won[1] + 2 * deals_won[2], 2 * deals_won.total()
    low, high = wilson(wins, rounds)
    print(f"{rounds:,} rounds of seed {flags.seed}, {flags.nodes:,} nodes a move")
    print(f"  the solver won {wins:,}: {wins / rounds:.1%} (95% Wilson interval {low:.1%} to {high:.1%})")
    print(f"  deals won from both seats {deals_won[2]}, from one {deals_won[1]}, from neither {deals_won[0]}")
    print(f"  {time.process_time() - began:.0f} s of one core")
    sys.exit(low <= 0.5)


if __name__ == "__main__":
    main()
