"""How many hard positions are settled within the default budget, on one core.

python -m benchmarks.budgets
python -m benchmarks.budgets expert --positions 20
"""

from collections.abc import Callable
from statistics import median

import red7
from analyses.solve.solution import Solution
from benchmarks.measuring import Targets, parser_for
from benchmarks.sets import SEED
from solver.dealing import deal
from solver.game.variant import Variant
from solver.search.budget import DEFAULT_SECONDS


def report(name: str, solutions: list[Solution], settled: int, least: float, targets: Targets) -> None:
    times, nodes = [found.seconds for found in solutions], [found.nodes for found in solutions]
    print(f"{name}: {settled} of {len(solutions)} settled")
    print(f"  seconds: median {median(times):.2f}, worst {max(times):.2f}")
    print(f"  nodes: median {median(nodes):,.0f}, worst {max(nodes):,}")
    targets.at_least(f"share settled, {name}", settled / len(solutions), least, ".1%")


def verdicts(players: int, mode: str, count: int, least: float, targets: Targets) -> None:
    """Settled: it is proved whether the starter forces the win."""
    deals = (deal(SEED, index, players, Variant(mode), known_deck=True) for index in range(count))
    solutions = [red7.solve(position, objective="win", quick=True) for position in deals]
    settled = sum(found.value is not None for found in solutions)
    report(f"{players} players, {mode}, known deck", solutions, settled, least, targets)


def four_experts(count: int, targets: Targets) -> None:
    """Settled: every move has a value, or proved bounds and an estimate."""
    solutions = [red7.solve(deal(SEED, index, 4, Variant("expert"))) for index in range(max(1, count // 20))]
    ranked = sum(
        bool(found.moves) and all(m.value is not None or (m.bounds and m.interval) for m in found.moves)
        for found in solutions
    )
    report("4 players, expert, unknown deck", solutions, ranked, 1.0, targets)
    targets.at_most("worst share of the budget", max(s.seconds for s in solutions) / DEFAULT_SECONDS, 1.05)


PARTS: dict[str, Callable[[int, Targets], None]] = {
    "expert": lambda count, targets: verdicts(2, "expert", count, 0.995, targets),
    "three-experts": lambda count, targets: verdicts(3, "expert", count, 0.9, targets),
    "three": lambda count, targets: verdicts(3, "advanced", count, 0.95, targets),
    "four": four_experts,
}


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS, help="all of them unless one is named")
    parser.add_argument("--positions", type=int, default=100)
    flags = parser.parse_args()
    targets = Targets()
    for part in [flags.part] if flags.part else PARTS:
        PARTS[part](flags.positions, targets)
    targets.finish()


if __name__ == "__main__":
    main()
