"""What self-play teaches a player: the figures of the engine's part of docs/findings.md.

python -m benchmarks.findings
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from statistics import fmean

import red7
from analyses.arena.bots import BUILT_IN
from analyses.rounds.playout import play_out
from analyses.rounds.record import Record
from analyses.statistics import half_width
from benchmarks.measuring import parser_for
from benchmarks.sets import SEED
from solver.dealing import deal
from solver.game.leading import points
from solver.game.rules import is_stuck
from solver.game.variant import MODES, Mode, Variant

FEWEST = 30  # cases, for a figure to be printed


def self_play(mode: Mode, players: int, rounds: int) -> list[Record]:
    dealt = (deal(SEED, index, players, Variant(mode), known_deck=True) for index in range(rounds))
    return [play_out(position, [BUILT_IN["instant"]] * players) for position in dealt]


def show(title: str, cases: Iterable[tuple[Hashable, float]], style: str = ".1%") -> None:
    groups = defaultdict(list)
    for key, figure in cases:
        groups[key].append(figure)
    cells = [
        f"{key}: {fmean(figures):{style}} ± {half_width(figures):{style.lstrip('+')}}"
        for key, figures in sorted(groups.items())
        if len(figures) >= FEWEST
    ]
    print(f"{title}\n  {'; '.join(cells)}", flush=True)


def starting(records: list[Record], table: str) -> None:
    show(
        f"The starter's share of the rounds, {table}",
        (("all", each.end.winner == each.start.turn) for each in records),
    )


def card_worths(mode: Mode, deals: int) -> None:
    """The two-player starter's chance with a card in hand, less its mean chance, by the engine's estimate."""
    starts = [deal(SEED, index, 2, Variant(mode)) for index in range(deals)]
    views = [start.seen_by(start.mover) for start in starts]
    chances = [red7.advise(view, effort="instant", objective="win").moves[0].chance for view in views]
    mean = fmean(chances)
    held = [
        (card, chance - mean)
        for view, chance in zip(views, chances, strict=True)
        for card in view.seat().hand
    ]
    show(f"The worth of a card by number, {mode}", ((card.number, gain) for card, gain in held), "+.1%")
    show(f"The worth of a card by colour, {mode}", ((str(card.colour), gain) for card, gain in held), "+.1%")


def discarding(records: list[Record], table: str) -> None:
    """Of the turns on which a play alone would stay in, how many discard all the same."""
    cases = [
        (position.hand_size(position.mover), move.discard is not None)
        for record in records
        for position, move in zip(record.positions, record.moves, strict=False)
        if not move.passes and any(each.plays and each.discard is None for each in position.moves())
    ]
    show(f"Discards by choice, by cards in hand, {table}", cases)


def folding(records: list[Record]) -> None:
    turns = [
        (position, move)
        for record in records
        for position, move in zip(record.positions, record.moves, strict=False)
        if not is_stuck(position)
    ]
    show("Rounds that end in a fold", (("all", not is_stuck(record.positions[-2])) for record in records))
    conceded = (
        (min(points(position.palettes[position.leader - 1], position.rule) // 4 * 4, 16), move.passes)
        for position, move in turns
        if position.leader
    )
    show("Folds among the turns with a move, by the points conceded, in fours", conceded)
    chances = (
        (
            min(int(10 * max(entry.chance for entry in red7.advise(view, effort="instant").moves)), 5) * 10,
            move.passes,
        )
        for view, move in ((position.seen_by(position.mover), move) for position, move in turns)
    )
    show("And by the best chance of winning, in tens of percent", chances)


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--rounds", type=int, default=2500, help="at each table")
    rounds = parser.parse_args().rounds
    tables: list[tuple[Mode, int]] = [("basic", 3), ("basic", 4), *((mode, 2) for mode in MODES)]
    for mode, players in tables:
        records, table = self_play(mode, players, rounds), f"{mode}, {players} players"
        starting(records, table)
        if players == 2 and not Variant(mode).icons:
            discarding(records, table)
        if mode == "advanced":
            folding(records)
    for mode in MODES:
        card_worths(mode, 2 * rounds)


if __name__ == "__main__":
    main()
