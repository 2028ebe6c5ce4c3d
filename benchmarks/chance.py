"""How many two-player advanced endgames with an unknown deck get every move within 0.01 points, on one core.

python -m benchmarks.chance
python -m benchmarks.chance four --positions 20
"""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from itertools import count, filterfalse, islice
from typing import Any

import red7
from analyses.solve.solution import Solution
from analyses.solve.tolerances import are_close
from benchmarks.budgets import report
from benchmarks.measuring import Targets, parser_for
from benchmarks.sets import SEED
from solver.dealing import deal, shuffled
from solver.game.cards import cards_in, set_of
from solver.game.rules import is_stuck
from solver.game.variant import Variant
from solver.position import Position

KEEPS_DRAWING = "R7O3/B4 | Y6I5/G5 mode=advanced"
SMALL_PALETTE_SECONDS = 5


def endgame(index: int, hand: int, palette: int) -> Position:
    """Hands and palettes of these sizes. The seat that does not lead is to move."""
    position = deal(SEED, index, variant=Variant("advanced"), hand_size=hand + palette - 1)
    played = [set_of(shuffled(cards_in(cards), f"endgame {index}", palette - 1)) for cards in position.hands]
    position = replace(
        position,
        hands=tuple(held ^ cards for held, cards in zip(position.hands, played, strict=True)),
        palettes=tuple(shown | cards for shown, cards in zip(position.palettes, played, strict=True)),
        rule=index % 7,
    )
    return replace(position, mover=1 if position.leader == 1 else 0)


def endgames(hand: int, palette: int, size: int) -> list[Position]:
    """The first ones in which the mover is not stuck."""
    return list(islice(filterfalse(is_stuck, (endgame(index, hand, palette) for index in count())), size))


def is_close(answer: dict[str, Any]) -> bool:
    """Whether the JSON of a solution has every move within 0.01 points."""
    bounds = [row["bounds"] for row in answer["moves"] if row["value"] is None]
    return all(are_close(Fraction(low), Fraction(high), "points") for low, high in bounds)


def report_close(name: str, solutions: list[Solution], least: float, targets: Targets) -> None:
    report(name, solutions, sum(is_close(found.to_json()) for found in solutions), least, targets)
    print(f"  exact: {sum(found.exact for found in solutions)}")
    gaps = [float(found.bounds[1] - found.bounds[0]) for found in solutions if found.bounds]
    print(f"  the position's own value is open in {len(gaps)}, by at most {max(gaps, default=0):.2g} points")


def default_budget(hand: int, size: int, least: float, targets: Targets) -> None:
    solutions = [red7.solve(position, jobs=1) for position in endgames(hand, 4, size)]
    report_close(f"hands of {hand}, palettes of 4", solutions, least, targets)


def small_palettes(size: int, targets: Targets) -> None:
    for name, positions in (
        (KEEPS_DRAWING, [red7.parse(KEEPS_DRAWING)]),
        ("hands of 2, palettes of 1", endgames(2, 1, max(1, size // 2))),
    ):
        solutions = [red7.solve(position, time=SMALL_PALETTE_SECONDS, jobs=1) for position in positions]
        report_close(name, solutions, 1.0, targets)


PARTS: dict[str, Callable[[int, Targets], None]] = {
    "three": lambda size, targets: default_budget(3, size, 0.99, targets),
    "four": lambda size, targets: default_budget(4, size, 0.97, targets),
    "small": small_palettes,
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
