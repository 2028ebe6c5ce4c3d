"""Two-player basic play against a hidden hand, on two cores.

python -m benchmarks.hidden
python -m benchmarks.hidden --every-world    # also count all the worlds of an opening hand
"""

from collections.abc import Iterator
from itertools import count, islice
from math import ceil

import red7
from benchmarks.measuring import Targets, parser_for
from benchmarks.sets import SEED
from solver.dealing import deal
from solver.game.rules import after, is_stuck, moves_staying_in
from solver.position import Position

CORES = 2


def views(hidden_cards: int) -> Iterator[Position]:
    """What the mover sees once single cards have been played until the other hand has this size."""
    for index in count():
        position = deal(SEED, index)
        while not is_stuck(position):
            other = 1 - position.mover
            if position.hands[other].bit_count() == hidden_cards:
                yield position.seen_by(position.mover)
                break
            children = [after(position, move) for move in moves_staying_in(position)]
            position = max(children, key=lambda child: sum(map(int.bit_count, child.hands + child.palettes)))
            if position.hands[1 - position.mover].bit_count() < hidden_cards:
                break


def exact_values(hidden_cards: int, positions: int, share: float, targets: Targets) -> None:
    solutions = [red7.solve(view, jobs=CORES) for view in islice(views(hidden_cards), positions)]
    worlds = [found.worlds or 0 for found in solutions]
    print(f"{hidden_cards} hidden cards: {positions} positions of {min(worlds):,} to {max(worlds):,} worlds")
    print(f"  worst seconds: {max(found.seconds for found in solutions):.2f}")
    exact = sum(found.exact for found in solutions)
    targets.at_least("exact for every move", exact, ceil(share * positions), "d")


def openings(positions: int, targets: Targets) -> None:
    solutions = [red7.solve(view, jobs=CORES) for view in islice(views(7), positions)]
    print(f"Seven hidden cards: {positions} opening hands")
    print(f"  fewest worlds sampled: {min(found.samples or 0 for found in solutions):,}")
    margins = [
        abs(end - (move.share or 0))
        for found in solutions
        for move in found.moves
        for end in move.interval or ()
    ]
    targets.at_most("widest margin, in points", 100 * max(margins), 2.5)


def scaling(targets: Targets) -> None:
    view = next(views(7))
    rounds = [
        [red7.solve(view, samples=5000, time=600, jobs=n).seconds for n in (1, CORES)] for _ in range(3)
    ]
    one, two = map(min, zip(*rounds, strict=True))
    print(f"5,000 worlds of an opening hand: {one:.2f} s on one core, {two:.2f} s on two")
    targets.at_least("speed-up", one / two, 1.7)


def every_world(targets: Targets) -> None:
    found = red7.solve(next(views(7)), quick=True, exact=True, jobs=CORES)
    print(f"{found.position}: {found.winnable:,} of {found.worlds:,} worlds winnable, {found.nodes:,} nodes")
    targets.at_most("minutes for every world", found.seconds / 60, 10, ".1f")


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--positions", type=int, default=10)
    parser.add_argument("--every-world", action="store_true")
    flags = parser.parse_args()
    targets = Targets()
    exact_values(4, flags.positions, 1, targets)
    exact_values(5, flags.positions, 0.9, targets)
    openings(flags.positions, targets)
    scaling(targets)
    if flags.every_world:
        every_world(targets)
    targets.finish()


if __name__ == "__main__":
    main()
