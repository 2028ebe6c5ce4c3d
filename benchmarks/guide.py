"""What each rule of docs/guide.md is worth, and how its bot does against `greedy`. The same on every machine.

python -m benchmarks.guide
"""

from dataclasses import replace
from statistics import fmean

from analyses.advice.model import AdviceRequest
from analyses.answers.advise import advise
from analyses.arena.bots import Bot, bot_from
from analyses.players.guide import GuidePlayer, Rule, be_hard_to_beat, hoard, keep_sevens
from analyses.statistics import half_width
from benchmarks.findings import self_play
from benchmarks.measuring import Targets, parser_for
from benchmarks.strength import GREEDY, Bench
from solver.game.move import Move
from solver.game.rules import is_stuck
from solver.game.variant import MODES, Mode
from solver.game.view import View
from solver.position import Position

GUIDE = GuidePlayer()
Turn = tuple[View[Position], dict[Move, float]]


def turns_of(mode: Mode, rounds: int) -> list[Turn]:
    """Two-player self-play, with the engine's chance after each move."""
    positions = (each for record in self_play(mode, 2, rounds) for each in record.positions[:-1])
    views = [View.at(each.seen_by(each.mover)) for each in positions if not is_stuck(each)]
    request = AdviceRequest("instant", objective="win")
    return [(view, {row.move: row.chance for row in advise(view, request).moves}) for view in views]


def without(rule: Rule) -> GuidePlayer:
    rules, tie_breaks = (
        tuple(each for each in kind if each is not rule) for kind in (GUIDE.rules, GUIDE.tie_breaks)
    )
    return replace(GUIDE, rules=rules, tie_breaks=tie_breaks)


def chance(player: GuidePlayer, turn: Turn) -> float:
    view, chances = turn
    return sum(chances[move] * share for move, share in player.move_probabilities(view).items())


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--scale", type=float, default=1.0, help="times the usual number of deals")
    parser.add_argument("--jobs", type=int)
    flags = parser.parse_args()
    duels, with_icons = turns_of("basic", int(600 * flags.scale)), turns_of("icons", int(100 * flags.scale))
    for rule in (*GUIDE.rules, *GUIDE.tie_breaks):
        turns = with_icons if rule in (hoard, keep_sevens) else duels
        gains = [100 * (chance(GUIDE, turn) - chance(without(rule), turn)) for turn in turns]
        print(f"{rule.__name__}: {fmean(gains):+.2f} ± {half_width(gains):.2f} points a turn", flush=True)
    bench, bots = Bench(MODES, flags.scale, flags.jobs, None, Targets()), [bot_from("guide"), GREEDY]
    bench.targets.at_least("two-player basic", bench.play(bots, "basic", 2, 20_000).share, 0.55, ".1%")
    bench.play([Bot("guide without rule 3", without(be_hard_to_beat)), GREEDY], "basic", 2, 6000)
    for mode, players in [(mode, players) for mode in MODES for players in (2, 3, 4)][1:]:
        bench.play(bots, mode, players, 600)
    bench.targets.finish()


if __name__ == "__main__":
    main()
