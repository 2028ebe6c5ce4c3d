"""The engine's strength, on duplicate deals with 95% intervals. The results are the same on every machine.

python -m benchmarks.strength                       # the targets, then every mode and number of players
python -m benchmarks.strength table --mode basic
python -m benchmarks.strength response --networks build/response --mode basic

`normal` here has the tenth of its search that bulk play gets, and the position alone. `engine` also reads
the moves so far. benchmarks.chances plays the whole search.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from analyses.advice.model import AdviceRequest
from analyses.arena.bots import BUILT_IN, Bot, bot_from
from analyses.arena.contest import Contest
from analyses.arena.run import run_arena
from analyses.arena.standings import Standing
from analyses.deals import Dealer
from analyses.players.engine import EnginePlayer
from analyses.players.player import Player
from benchmarks.measuring import Targets, add_mode_flag, parser_for
from benchmarks.sampling_player import SamplingPlayer
from benchmarks.sets import SEED
from solver.game.move import Move
from solver.game.variant import MODES, Mode, Variant
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Monitor


@dataclass(frozen=True)
class Forgetful:
    """Is given the position alone."""

    player: Player

    def move_probabilities(self, view: View[Position], monitor: Monitor | None = None) -> dict[Move, float]:
        return dict(self.player.move_probabilities(View.at(view.position), monitor))


NORMAL = Bot("normal", Forgetful(BUILT_IN["engine"]))
SAMPLER = Bot("the sampling player", SamplingPlayer(nodes=20_000))
INSTANT, GREEDY = bot_from("instant"), bot_from("greedy")
# Against greedy: the least share, or points a round, of instant and of normal.
TARGETS: dict[tuple[Mode, int], tuple[float, float]] = {
    ("basic", 2): (0.59, 0.60),
    ("basic", 3): (0.415, 0.425),
    ("advanced", 2): (5.3, 5.7),
}


@dataclass(frozen=True)
class Bench:
    modes: Sequence[Mode]
    scale: float
    jobs: int | None
    networks: Path | None
    targets: Targets

    def play(self, bots: Sequence[Bot], mode: Mode, players: int, rounds: int) -> Standing:
        """The first bot against the second in all the other seats."""
        deals = max(2, math.ceil(self.scale * rounds / players))
        contest = Contest(bots, Dealer(players, SEED, Variant(mode)))
        found = run_arena(contest, deals, self.jobs, Monitor()).bots[0]
        assert found.interval is not None
        line = f"{found.share:.1%} ({found.interval[0]:.1%} to {found.interval[1]:.1%})"
        if found.points_interval is not None:
            low, high = found.points_interval
            line += f", {found.points:+.2f} points ({low:+.2f} to {high:+.2f})"
        table = f"{mode}, {players} players, {deals:,} deals"
        print(f"{table}: {found.name} against {bots[1].name}: {line}", flush=True)
        return found


def figure_of(standing: Standing) -> float:
    return standing.share if standing.points is None else standing.points


def against_greedy(bench: Bench) -> None:
    for (mode, players), leasts in TARGETS.items():
        for bot, rounds, least in zip((INSTANT, NORMAL), (16_000, 3000), leasts, strict=True):
            if mode in bench.modes:
                found = figure_of(bench.play([bot, GREEDY], mode, players, rounds))
                bench.targets.at_least(f"{bot.name}, {mode}, {players} players", found, least, ".3f")


def every_table(bench: Bench) -> None:
    """Each figure is the lead over a rival's seat at the same table, in share or in points."""
    for mode in bench.modes:
        for players in (2, 3, 4):
            # With icons, rounds are slower and the leads larger.
            counts = (120, 24, 180) if Variant(mode).icons else (300, 160, 300)
            for rival, rounds in zip((GREEDY, SAMPLER, INSTANT), counts, strict=True):
                deals = max(2, math.ceil(bench.scale * rounds / (players * (players - 1))))
                lead, width = _lead(rival, Dealer(players, SEED, Variant(mode)), deals, bench.jobs)
                name = f"{mode}, {players} players, {deals} deals, lead of normal over {rival.name}"
                print(f"{name}: {lead:+.3f} ± {width:.3f}", flush=True)
                # A rival must be beaten, except that `instant` only must not be shown to be stronger.
                bench.targets.at_least(name, lead + width * (rival is INSTANT), 0, "+.3f")


def _lead(rival: Bot, dealer: Dealer, deals: int, jobs: int | None) -> tuple[float, float]:
    """`instant` takes the other seats, because it is quick."""
    contest = Contest([NORMAL, rival, INSTANT][: dealer.players], dealer)
    found = run_arena(contest, deals, jobs, Monitor()).differences[0]
    low, high = found.points_interval or found.interval or (0, 0)
    return found.share if found.points is None else found.points, (high - low) / 2


def levels(bench: Bench) -> None:
    for name in ("level1", "level2", "level3", "level4"):
        bench.play([bot_from(name), INSTANT], "basic", 2, 2000)
    bench.play([bot_from("engine"), NORMAL], "basic", 2, 1000)


def best_response(bench: Bench) -> None:
    """Of networks fitted by `python -m training.engine --response`."""
    assert bench.networks is not None
    response = Bot("the best response", EnginePlayer(AdviceRequest("instant", networks=bench.networks)))
    for mode in bench.modes:
        bench.play([response, INSTANT], mode, 2, 16_000)


PARTS: dict[str, Callable[[Bench], None]] = {
    "targets": against_greedy,
    "table": every_table,
    "levels": levels,
    "response": best_response,
}


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS)
    add_mode_flag(parser)
    parser.add_argument("--scale", type=float, default=1.0, help="times the usual number of deals")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--networks", type=Path, help="the folder of a best response")
    flags = parser.parse_args()
    if flags.part == "response" and flags.networks is None:
        parser.error("a best response needs --networks")
    bench = Bench(flags.mode or MODES, flags.scale, flags.jobs, flags.networks, Targets())
    for part in [flags.part] if flags.part else ["targets", "table"]:
        PARTS[part](bench)
    bench.targets.finish()


if __name__ == "__main__":
    main()
