"""How many fresh hands `doomed --quick` settles in two seconds of one core, at each table.

python -m benchmarks.doom
python -m benchmarks.doom --hands 1000 --mode expert

It counts CPU time, so a busy machine does not change it much. The default takes about three minutes.
"""

import time
from statistics import fmean
from threading import Event

from analyses.doom.doom import doom
from analyses.solve.request import Request
from benchmarks.measuring import Targets, add_mode_flag, parser_for
from benchmarks.sets import SEED
from solver.dealing import deal
from solver.game.variant import MODES, Mode, Variant
from solver.position import Position
from solver.search.budget import Budget, Monitor

SECONDS = 2


def is_settled(position: Position, seat: int) -> bool:
    deadline, cancel = time.process_time() + SECONDS, Event()

    def watch(_: object) -> None:
        if time.process_time() > deadline:
            cancel.set()

    request = Request(seat=seat + 1, budget=Budget(seconds=None, is_default=True), quick=True)
    return doom(position, request, Monitor(watch, cancel)).doomed is not None


def settle(mode: Mode, players: int, hands: int, targets: Targets) -> None:
    """Each seat in turn is the one whose hand is shown."""
    times, settled = [], 0
    for index in range(hands):
        dealt = deal(SEED, index, players, Variant(mode))
        seat = (dealt.mover + index) % players
        began = time.process_time()
        settled += is_settled(dealt.seen_by(seat), seat)
        times.append(time.process_time() - began)
    print(f"{mode}, {players} players: mean {1000 * fmean(times):.0f} ms, worst {1000 * max(times):.0f} ms")
    targets.at_least(f"share of {hands:,} settled, {mode}, {players} players", settled / hands, 0.99, ".1%")


def main() -> None:
    parser = parser_for(__doc__)
    add_mode_flag(parser)
    parser.add_argument("--hands", type=int, default=200, help="at each table")
    flags = parser.parse_args()
    targets = Targets()
    for mode in flags.mode or MODES:
        for players in (2, 3, 4):
            settle(mode, players, flags.hands, targets)
    targets.finish()


if __name__ == "__main__":
    main()
