"""Whether `normal` states true chances, how it plays and how long it takes beside an earlier commit.

python -m benchmarks.chances error --keep build                # all twelve tables, from the position alone
python -m benchmarks.chances error --keep build --moves --table basic 2    # given the moves so far
python -m benchmarks.chances time --keep build
python -m benchmarks.chances strength --keep build --moves --count 800
python -m benchmarks.chances referee                           # `deep` against plain rounds

The positions are from self-play, one a deal, where the mover has a choice. Training deals from other seeds.
"""

import math
import shelve
import tempfile
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from random import Random
from statistics import fmean

import red7
from analyses.advice.knowledge import Knowledge
from analyses.advice.model import Advice, AdviceRequest, MoveAdvice
from analyses.advice.ranges import Ranges
from analyses.arena.bots import BUILT_IN
from analyses.hidden.worlds import sample_deck, sample_world
from analyses.players.engine import EnginePlayer
from analyses.players.player import Player, pick_move
from analyses.rounds.playout import play_out
from analyses.rounds.record import Record
from analyses.statistics import half_width
from benchmarks.comparison.advice_timer import timed_advice
from benchmarks.comparison.building import RELEASED, installed
from benchmarks.comparison.earlier_advice import EarlierAdvice, as_typed, earlier_advice
from benchmarks.measuring import Targets, parser_for
from benchmarks.strength import Forgetful
from solver.dealing import deal
from solver.game.move import Move
from solver.game.variant import MODES, Mode, Variant
from solver.game.view import View
from solver.kernel.network.shape import STAGES
from solver.position import Position
from solver.search.estimator import Estimator, Outlook, mean_outlook

TABLES = [(mode, players) for mode in MODES for players in (2, 3, 4)]
MOST_ERROR = {("basic", 2): 1.5, ("basic", 3): 2, ("advanced", 2): 2.5}  # in points
LEAST_LEAD = {("basic", 2): 0.52, ("advanced", 2): 0.7}  # the share of rounds, or points a round
REFERENCE_SEED = 7001
REFERENCE_WIDTH = 0.01  # either way
REFERENCE_HANDS = 10_000  # the effective size that the reads aim at
REFERENCE_READING_NODES = 2_000_000
FEWEST_BATCHES = 40
REFEREED_ROUNDS = 1000
INSTANT = BUILT_IN["instant"]


@dataclass(frozen=True)
class Bench:
    mode: Mode
    players: int
    count: int
    seed: int
    with_moves: bool
    commit: str
    keep: Path
    targets: Targets

    def __str__(self) -> str:
        return f"{self.mode}, {self.players} players, {'with' if self.with_moves else 'without'} the moves"

    def dealt(self, index: int) -> Position:
        return deal(self.seed, index, self.players, Variant(self.mode), known_deck=True)

    def views(self) -> Iterator[View[Position]]:
        for index in count():
            record = play_out(self.dealt(index), [INSTANT] * self.players)
            views = [record.up_to(at).view(each.mover) for at, each in enumerate(record.positions[:-1])]
            if choices := [view for view in views if len(view.position.moves()) > 2]:
                view = Random(f"{self.seed} {index}").choice(choices)
                yield view if self.with_moves else View.at(view.position)

    def estimates(self, **settings: object) -> Iterator[tuple[View[Position], Advice]]:
        """Without the positions whose best move has an exact figure."""
        advised = ((view, red7.advise(*as_typed(view), **settings)) for view in self.views())  # type: ignore[arg-type]
        return islice(((view, advice) for view, advice in advised if advice.moves[0].interval), self.count)

    def earlier(self) -> AbstractContextManager[EarlierAdvice]:
        return earlier_advice(installed(self.commit, self.keep))


def reference(view: View[Position], move: Move, kept: MutableMapping[str, Outlook]) -> Outlook:
    """The plain mean of whole rollouts, in worlds that `normal` has not seen."""
    key = f"{as_typed(view)} {move}"
    if key not in kept:
        position, knowledge = view.position, Knowledge(view, view.position.mover)
        estimator = Estimator(position, AdviceRequest().objective_in(position), knowledge.cards_scored)
        ranges = Ranges(knowledge, estimator, REFERENCE_SEED, REFERENCE_READING_NODES, REFERENCE_HANDS)
        question = position, position.mover, knowledge.private_in(position), move
        size, ends = max(1, position.unseen.bit_count()), list[Outlook]()
        while len(ends) < FEWEST_BATCHES or half_width([end.chance for end in ends]) > REFERENCE_WIDTH:
            first = size * len(ends)
            ends.append(
                estimator.roll_out(*question, ranges.worlds(first, size), STAGES, REFERENCE_SEED, first)[-1]
            )
        kept[key] = mean_outlook(ends)
    return kept[key]


def error(bench: Bench) -> None:
    """Of the chance that `normal` states for its own move. The interval is of the objective's figure."""
    errors, held = [], []
    # Delete this file when the weights or the reads change.
    with shelve.open(str(bench.keep / "rollouts")) as kept:
        for view, advice in bench.estimates():
            best = advice.moves[0]
            truth = reference(view, best.move, kept)
            errors.append(100 * abs(best.chance - truth.chance))
            held.append(_holds(best, truth.worth(advice.objective)))
    print(
        f"{bench}: {len(errors)} positions, mean error {fmean(errors):.2f} ± {half_width(errors):.2f} points"
    )
    if most := MOST_ERROR.get((bench.mode, bench.players)):
        bench.targets.at_most(f"mean error, {bench}", fmean(errors), most)
    bench.targets.at_most(f"off by over 10, {bench}", fmean(each > 10 for each in errors), 0.01, ".1%")
    bench.targets.at_least(f"within the interval, {bench}", fmean(held), 0.9, ".1%")


def _holds(entry: MoveAdvice, figure: float) -> bool:
    return entry.interval is not None and entry.interval[0] <= figure <= entry.interval[1]


def timing(bench: Bench) -> None:
    """In CPU time, with the two copies taking turns. The first position loads the weights, and is dropped."""
    with bench.earlier() as earlier:
        views = islice(bench.views(), bench.count + 1)
        _, *pairs = [(earlier.timed(view)[1], timed_advice(*as_typed(view))[1]) for view in views]
    before, now = zip(*pairs, strict=True)
    print(f"{bench}: {len(now)} positions, {1000 * fmean(now):.0f} ms against {1000 * fmean(before):.0f}")
    bench.targets.at_most(f"times as long, {bench}", fmean(now) / fmean(before), 12, ".1f")
    bench.targets.at_most(f"worst seconds, {bench}", max(now), 2)


def strength(bench: Bench) -> None:
    """Each deal is played once for each seat, with the earlier commit in the other seats."""
    figures = []
    with bench.earlier() as earlier:
        both: list[Player] = [EnginePlayer(AdviceRequest()), earlier]
        ours, theirs = both if bench.with_moves else map(Forgetful, both)
        for index in range(bench.count):
            seats = range(bench.players)
            tables = [[ours if seat == own else theirs for seat in seats] for own in seats]
            ends = [play_out(bench.dealt(index), table).end for table in tables]
            figures.append(fmean(_figure(end, own) for own, end in enumerate(ends)))
    print(f"{bench}: {len(figures):,} deals, {fmean(figures):.3f} ± {half_width(figures):.3f}")
    if least := LEAST_LEAD.get((bench.mode, bench.players)):
        bench.targets.at_least(f"against {bench.commit}, {bench}", fmean(figures), least, ".3f")


def _figure(end: Position, seat: int) -> float:
    is_won = seat in end.seats_in
    return end.winning_points * (1 if is_won else -1) if end.variant.scoring else is_won


def referee(bench: Bench) -> None:
    """Rounds under the rules in Python, dealt and played with none of the rollouts' code."""
    gaps, squares = [], []
    for number, (view, advice) in enumerate(bench.estimates(effort="deep", time=60)):
        position, best = view.position, advice.moves[0]
        wins = [_refereed(position, best.move, number, index) for index in range(REFEREED_ROUNDS)]
        gaps.append(best.chance - fmean(wins))
        squares.append(gaps[-1] ** 2 * REFEREED_ROUNDS / (best.chance * (1 - best.chance)))
    rounds = len(gaps) * REFEREED_ROUNDS
    print(
        f"{bench}: {len(gaps)} positions, {rounds:,} rounds, `deep` is {100 * fmean(gaps):+.2f} points above"
    )
    # The referee's luck alone would give 1, and the error of `deep` itself adds a little.
    most = 1.2 + 2 * math.sqrt(2 / len(gaps))
    bench.targets.at_most(f"mean squared gap in standard errors, {bench}", fmean(squares), most)


def _refereed(position: Position, move: Move, seed: int, index: int) -> bool:
    world = sample_world(position, seed, index)
    deck = sample_deck(world, seed, index).deck
    record = Record(world).then(move, deck)
    while not record.end.is_over:
        view = View.at(record.view(record.end.mover).position)
        record = record.then(pick_move(INSTANT, view, 0, None), deck)
    return position.mover in record.end.seats_in


# Each part, with its usual tables and count.
PARTS: dict[str, tuple[Callable[[Bench], None], list[tuple[Mode, int]], int]] = {
    "error": (error, TABLES, 100),
    "time": (timing, TABLES, 40),
    "strength": (strength, [("basic", 2), ("advanced", 2)], 500),
    "referee": (referee, [("basic", 2), ("basic", 3), ("advanced", 2), ("expert", 2)], 6),
}


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument(
        "--table", nargs=2, action="append", metavar=("MODE", "PLAYERS"), help="may be repeated"
    )
    parser.add_argument("--count", type=int, help="of positions or deals, for each table")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--moves", action="store_true", help="give the moves so far; not for referee")
    parser.add_argument("--against", default=RELEASED, metavar="COMMIT")
    parser.add_argument(
        "--keep", type=Path, metavar="FOLDER", help="keep the rollouts and the commit's build"
    )
    flags = parser.parse_args()
    part, tables, usual_count = PARTS[flags.part]
    if flags.table:
        tables = [each for each in TABLES if [each[0], str(each[1])] in flags.table]
        if len(tables) < len(flags.table):
            parser.error(f"a table is one of {', '.join(MODES)}, and 2, 3 or 4")
    if flags.moves and part is referee:
        parser.error("the referee deals all hidden hands alike, so it takes no --moves")
    targets = Targets()
    with tempfile.TemporaryDirectory() as scratch:
        keep = flags.keep or Path(scratch)
        keep.mkdir(parents=True, exist_ok=True)
        for mode, players in tables:
            count = flags.count or usual_count
            part(Bench(mode, players, count, flags.seed, flags.moves, flags.against, keep, targets))
    targets.finish()


if __name__ == "__main__":
    main()
