"""The equilibrium solver on endgames from self-play, with the moves so far. Times are of CPU.

python -m benchmarks.equilibrium speed            # a minute
python -m benchmarks.equilibrium three --count 8  # by the clock, on two cores: a minute and some GB each
python -m benchmarks.equilibrium open-spiel       # half a minute
python -m benchmarks.equilibrium mixing           # a minute
python -m benchmarks.equilibrium exploitability   # two minutes for each bot
"""

import resource
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import count, islice
from statistics import fmean, median
from time import perf_counter, process_time

import red7
from analyses.advice.model import AdviceRequest
from analyses.answers.advise import advise
from analyses.arena.bots import BUILT_IN, bot_from
from analyses.arena.exploitability import exploited
from analyses.equilibrium.model import DEFAULT_GAP, EquilibriumRequest
from analyses.equilibrium.solving import equilibrium
from analyses.rounds.playout import play_out
from analyses.statistics import half_width
from benchmarks.measuring import Targets, best_cpu_seconds, cpu_seconds, megabytes, parser_for
from benchmarks.sets import SEED
from solver.dealing import deal
from solver.errors import TooLargeError
from solver.game.rules import is_stuck
from solver.game.view import View
from solver.position import Position
from solver.search.budget import DEFAULT_MEMORY_MB, DEFAULT_SECONDS, Budget, Monitor

NORMAL_SECONDS = 0.24  # of advice, on average
SMALL_POOL = (
    "??/Y6G4G3R1 | ??/V7Y2V2B1 rule=B turn=1 "
    "gone=O7Y7G7R6G6B6I6V6R5Y5G5B5V5R4O4Y4B4I4V4R3O3Y3I3V3R2O2G2I2O1Y1V1"
)
UNLIMITED = EquilibriumRequest(budget=Budget(None))


def endgames(own: int, other: int) -> Iterator[View[Position]]:
    """Of basic duels by the `instant` engine, as the mover sees them, where it is not stuck."""
    for index in count():
        record = play_out(deal(SEED, index, known_deck=True), [BUILT_IN["instant"]] * 2)
        for moves, position in enumerate(record.positions[:-1]):
            sizes = position.hand_size(position.mover), position.hand_size(1 - position.mover)
            if sizes == (own, other) and not is_stuck(position):
                yield record.up_to(moves).view(position.mover)


def cost(view: View[Position], memory_mb: float, jobs: int) -> tuple[float, float, float] | None:
    """Seconds, seconds of CPU and peak megabytes, in a process of its own. None if it is refused."""
    request, began = EquilibriumRequest(budget=Budget(None, None, memory_mb), jobs=jobs), perf_counter()
    try:
        cpu = cpu_seconds(lambda: equilibrium(view, request))
    except TooLargeError:
        return None
    seconds = cpu if jobs == 1 else perf_counter() - began
    return seconds, cpu, megabytes(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)


def within(
    sizes: tuple[int, int], wanted: int, seconds: float, memory_mb: float, targets: Targets, jobs: int = 1
) -> None:
    name, costs = f"{sizes[0]} against {sizes[1]}", []
    for view in islice(endgames(*sizes), wanted):
        with ProcessPoolExecutor(1) as process:
            costs.append(process.submit(cost, view, memory_mb, jobs).result())
        if jobs > 1 and costs[-1]:
            print("  {:.0f} s, {:.0f} s of CPU, {:,.0f} MB".format(*costs[-1]), flush=True)
    times, _, peaks = zip(*filter(None, costs), strict=True)
    print(f"{name}: median {median(times):.2f} s and {median(peaks):,.0f} MB")
    targets.at_most(f"refused of {wanted}, {name}", costs.count(None), 0, "d")
    targets.at_most(f"most seconds, {name}", max(times), seconds)
    targets.at_most(f"most MB, {name}", max(peaks), memory_mb, ",.0f")


def speed(wanted: int, targets: Targets) -> None:
    views = list(islice(endgames(2, 2), 3 * wanted))
    times = [cpu_seconds(lambda view=view: equilibrium(view, UNLIMITED)) for view in views]
    print(f"2 against 2: median {median(times):.3f} s, worst {max(times):.3f} s")
    advised = [cpu_seconds(lambda view=view: advise(view, AdviceRequest())) for view in views]
    targets.at_most("mean seconds of normal advice", fmean(advised), NORMAL_SECONDS, ".3f")
    for sizes in ((2, 3), (3, 2)):
        within(sizes, wanted, DEFAULT_SECONDS, DEFAULT_MEMORY_MB, targets)


def against_open_spiel(targets: Targets) -> None:
    from benchmarks.open_spiel_game import cfr_plus, hidden_game, steps_to

    position = red7.parse(SMALL_POOL)
    game = hidden_game(position)
    steps, value = steps_to(game, DEFAULT_GAP)
    found = red7.equilibrium(position)
    assert abs(value - found.value) <= DEFAULT_GAP, (value, found.bounds)
    (ours,) = best_cpu_seconds(lambda: red7.equilibrium(position))
    theirs = cpu_seconds(lambda: cfr_plus(game, steps))
    print(f"OpenSpiel takes {theirs:.2f} s for its {steps} steps, and we take {ours:.4f} s")
    targets.at_least("times as fast as OpenSpiel's CFR+", theirs / ours, 100, ",.0f")


def mixing(wanted: int) -> None:
    for sizes, many in (((2, 1), 20 * wanted), ((2, 2), 20 * wanted), ((3, 2), wanted)):
        found = [equilibrium(view, UNLIMITED) for view in islice(endgames(*sizes), many)]
        shares, gains = [each.mixed_share for each in found], [each.range_mixing_gain or 0 for each in found]
        print(
            f"{sizes[0]} against {sizes[1]}: some hand mixes in {fmean(map(bool, shares)):.0%} of {many}; "
            f"{fmean(shares):.2%} ± {half_width(shares):.2%} of hands mix; "
            f"never mixing costs {100 * fmean(gains):.4f} points, at most {100 * max(gains):.4f}",
            flush=True,
        )


def exploitability(wanted: int, names: list[str]) -> None:
    found = [equilibrium(view, UNLIMITED) for view in islice(endgames(2, 2), wanted)]
    for name in names:
        began = process_time()
        gains = [exploited(each, bot_from(name), Budget(None), Monitor()).against.gains for each in found]
        cells = []
        for role, column in zip(("replying", "moving first"), zip(*gains, strict=True), strict=True):
            points = [100 * fmean(gain.bounds) for gain in column]
            cells.append(f"{role} {fmean(points):.2f} ± {half_width(points):.2f}")
        print(f"{name}, in points: {'; '.join(cells)} ({process_time() - began:.0f} s)", flush=True)


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("part", choices=["speed", "three", "open-spiel", "mixing", "exploitability"])
    parser.add_argument("--count", type=int, default=10, help="of the largest endgames of the part")
    parser.add_argument("--bots", nargs="+", default=["engine", "instant"])
    flags, targets = parser.parse_args(), Targets()
    match flags.part:
        case "speed":
            speed(flags.count, targets)
        case "three":
            within((3, 3), flags.count, 120, 4096, targets, jobs=2)
        case "open-spiel":
            against_open_spiel(targets)
        case "mixing":
            mixing(flags.count)
        case _:
            exploitability(flags.count, flags.bots)
    targets.finish()


if __name__ == "__main__":
    main()
