"""Whether the engine's chances come true in self-play, what its reads tell, and how long it takes.

python -m benchmarks.advice
python -m benchmarks.advice calibration --effort normal --rounds 600

The deals go round two, three and four players.
"""

import math
import time
from collections.abc import Callable, Iterator
from statistics import fmean

import red7
from analyses.advice.efforts import Effort
from analyses.advice.model import AdviceRequest
from analyses.answers.advise import advise
from analyses.arena.bots import BUILT_IN
from analyses.rounds.playout import play_out
from analyses.rounds.record import Record
from benchmarks.measuring import Targets, add_mode_flag, parser_for
from benchmarks.sets import SEED
from solver.dealing import deal
from solver.game.move import Move
from solver.game.variant import MODES, Mode, Variant
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Monitor

BINS = 10


class Forecaster:
    """Plays the advice for the position alone, and notes each chance that it stated."""

    def __init__(self, effort: Effort) -> None:
        self.effort = effort
        self.stated: list[tuple[int, float]] = []

    def move_probabilities(self, view: View[Position], monitor: Monitor | None = None) -> dict[Move, float]:
        best = red7.advise(view.position, effort=self.effort).moves[0]
        if not best.move.passes:
            self.stated.append((view.position.turn, best.chance))
        return {best.move: 1.0}


def deals(mode: Mode, count: int) -> Iterator[Position]:
    return (deal(SEED, index, 2 + index % 3, Variant(mode), known_deck=True) for index in range(count))


def self_play(mode: Mode, count: int) -> Iterator[Record]:
    return (play_out(dealt, [BUILT_IN["instant"]] * dealt.players) for dealt in deals(mode, count))


def calibration(mode: Mode, effort: Effort, rounds: int, targets: Targets) -> None:
    """The gap is between a bin's mean chance and its share of wins. Bins weigh by their size."""
    bins: list[list[tuple[float, bool]]] = [[] for _ in range(BINS)]
    for dealt in deals(mode, rounds):
        player = Forecaster(effort)
        winner = play_out(dealt, [player] * dealt.players).end.winner
        for seat, chance in player.stated:
            bins[min(int(BINS * chance), BINS - 1)].append((chance, seat == winner))
    count = sum(map(len, bins))
    gap = sum(abs(sum(chance - won for chance, won in each)) for each in bins) / count
    spreads = [math.sqrt(sum(chance * (1 - chance) for chance, _ in each)) for each in bins]
    noise = math.sqrt(2 / math.pi) * sum(spreads) / count
    print(
        f"{mode}, {effort}: {count:,} chances in {rounds:,} rounds; true ones would show a gap of {noise:.4f}"
    )
    targets.at_most(f"mean gap, {mode}, {effort}", gap, 0.015, ".4f")


def timing(mode: Mode, effort: Effort, rounds: int, targets: Targets) -> None:
    """Of each position that has a choice, from its mover's view."""
    views = [
        position.seen_by(position.mover)
        for record in self_play(mode, rounds // 100)
        for position in record.positions
        if len(position.moves()) > 1
    ]
    times = []
    for view in views:
        began = time.process_time()
        red7.advise(view, effort=effort)
        times.append(1000 * (time.process_time() - began))
    print(f"{mode}, {effort}: {len(times)} positions")
    targets.at_most(f"mean ms, {mode}, {effort}", fmean(times), 1 if effort == "instant" else 500)
    targets.at_most(f"worst ms, {mode}, {effort}", max(times), 2000)


def reads(mode: Mode, effort: Effort, rounds: int, targets: Targets) -> None:
    """The chance that the reads gave to the cards really held, against an even share."""
    ratios = []
    for record in self_play(mode, rounds // 200):
        for count, actual in enumerate(record.positions[:-1]):
            view = record.up_to(count).view(actual.mover)
            for seat, chances in (advise(view, AdviceRequest(effort)).reads or {}).items():
                even = view.position.hidden[seat - 1] / len(chances)
                ratios += [chances[card] / even for card in actual.seat(seat).hand if card in chances]
    gain = math.exp(fmean(map(math.log, ratios)))
    targets.at_least(f"geometric mean gain on {len(ratios):,} cards held, {mode}, {effort}", gain, 1, ".3f")


PARTS: dict[str, Callable[[Mode, Effort, int, Targets], None]] = {
    "calibration": calibration,
    "timing": timing,
    "reads": reads,
}


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS, help="all of them unless one is named")
    add_mode_flag(parser)
    parser.add_argument("--effort", choices=("instant", "normal"), default="instant")
    parser.add_argument("--rounds", type=int, default=3000, help="timing plays 1 in 100, and reads 1 in 200")
    flags = parser.parse_args()
    targets = Targets()
    for part in [flags.part] if flags.part else PARTS:
        for mode in flags.mode or MODES:
            PARTS[part](mode, flags.effort, flags.rounds, targets)
    targets.finish()


if __name__ == "__main__":
    main()
