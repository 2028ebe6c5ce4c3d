"""The work on which this tree is compared with a commit."""

import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from operator import itemgetter
from pathlib import Path

from benchmarks.chance import KEEPS_DRAWING, SMALL_PALETTE_SECONDS, endgames, is_close
from benchmarks.comparison.building import installed
from benchmarks.comparison.contest import Contest
from benchmarks.comparison.copies import Answer, ComparisonError, Copy, this_tree
from benchmarks.comparison.positions import hidden_cards_within, known_deals, weak_to_strong
from benchmarks.cores import HARD_INDICES, hard_deals
from benchmarks.hidden import CORES, views
from benchmarks.sets import DUELS, SETS

_ONE_CORE = ("--jobs", 1)
_VERDICT = ("--quick", "--objective", "win")
_HARD_LIMIT = ("--time", 60)  # the earlier commit may need far longer than this tree
_is_exact = itemgetter("exact")


def batch(contest: Contest) -> None:
    """solve --file --quick --json --jobs 1 on fresh two-player basic deals, whole process"""
    deals = DUELS.deals(contest.size(10_000))
    contest.race("the batch", deals, lambda copy, file: copy.solve("--file", file, "--quick", *_ONE_CORE))


def search_alone(contest: Contest) -> None:
    """The search alone on fresh basic deals"""
    for deal_set in SETS:
        if deal_set.mode == "basic":
            contest.race(deal_set.name, deal_set.deals(contest.size(deal_set.size)), Copy.search)


def advanced_duels(contest: Contest) -> None:
    """The search alone on fresh two-player advanced deals with a known deck: who wins, and the points"""
    for deal_set in SETS:
        if deal_set.mode == "advanced":
            work = partial(Copy.search, question="points" if deal_set.points else "win")
            contest.race(deal_set.name, deal_set.deals(contest.size(deal_set.size)), work)


def every_move(contest: Contest) -> None:
    """red7.solve for every move of fresh two-player basic deals"""
    contest.race("every move", DUELS.deals(contest.size(500)), partial(Copy.search, question="moves"))


def every_world(contest: Contest) -> None:
    """solve --exact --quick on every world of an opening hand, two cores"""
    hands = 5
    hidden_cards = hidden_cards_within(contest.scale * hands)
    for view in weak_to_strong(hidden_cards, contest.size(hands)):
        earlier, later = contest.answers(view, "--exact", "--quick", "--jobs", CORES)
        name = f"{view}, {later['share']:.1%} of {later['worlds']:,} worlds winnable, seconds"
        contest.show(name, (earlier["seconds"], later["seconds"]))


def five_hidden(contest: Contest) -> None:
    """Every move exact against hidden cards within the default budget, two cores"""
    positions = list(islice(views(5), contest.size(10)))
    contest.settle("five hidden cards", positions, ("--jobs", CORES), _is_exact)


def unknown_deck(contest: Contest) -> None:
    """Every move within 0.01 points with an unknown deck within the default budget, one core"""
    for hand in (3, 4):
        positions = endgames(hand, 4, contest.size(100))
        contest.settle(f"{hand}-card endgames", positions, _ONE_CORE, is_close)


def small_palettes(contest: Contest) -> None:
    """Every move within 0.01 points in 5 s where small palettes keep drawing, one core"""
    flags = ("--time", SMALL_PALETTE_SECONDS, *_ONE_CORE)
    contest.settle(KEEPS_DRAWING, [KEEPS_DRAWING], flags, is_close)
    contest.settle("hands of 2, palettes of 1", endgames(2, 1, contest.size(50)), flags, is_close)


def two_cores(contest: Contest) -> None:
    """One hard open position with --jobs 2 against --jobs 1"""
    for players, mode in HARD_INDICES:
        name, totals = f"{players} players, {mode}", {1: [0.0, 0.0], CORES: [0.0, 0.0]}
        positions = hard_deals(players, mode)[: contest.size(5)]
        for position in positions:
            for jobs, seconds in totals.items():
                for copy, answer in enumerate(
                    contest.answers(position, *_VERDICT, *_HARD_LIMIT, "--jobs", jobs)
                ):
                    seconds[copy] += answer["seconds"]
        for jobs, seconds in totals.items():
            contest.show(f"{name}, seconds for {len(positions)} with --jobs {jobs}", seconds)
        contest.show(f"{name}, gain", [one / two for one, two in zip(*totals.values(), strict=True)])


def known_deck(contest: Contest) -> None:
    """Fresh deals with a known deck, decided within the default budget, one core"""
    for players, mode, full in ((2, "expert", 200), (4, "advanced", 100), (3, "expert", 100)):
        deals = list(islice(known_deals(players, mode), contest.size(full)))
        contest.settle(f"{players} players, {mode}", deals, (*_VERDICT, *_ONE_CORE), _has_value)


def _has_value(answer: Answer) -> bool:
    return answer["value"] is not None


ROWS: dict[str, Callable[[Contest], None]] = {
    "batch": batch,
    "search": search_alone,
    "advanced": advanced_duels,
    "moves": every_move,
    "worlds": every_world,
    "hidden": five_hidden,
    "chance": unknown_deck,
    "draws": small_palettes,
    "cores": two_cores,
    "verdicts": known_deck,
}


def run_rows(commit: str, names: Sequence[str], scale: float, keep: Path | None) -> None:
    """Every row, unless some are named. Exits with status 1 if an answer differs."""
    if unknown := [name for name in names if name not in ROWS]:
        raise ComparisonError(f"there is no row {unknown[0]}: choose from {', '.join(ROWS)}")
    with tempfile.TemporaryDirectory() as scratch:
        contest = Contest(installed(commit, keep or Path(scratch)), this_tree(), scale)
        for name in names or ROWS:
            print(f"{name}: {ROWS[name].__doc__}", flush=True)
            ROWS[name](contest)
    if contest.differences:
        sys.exit(f"Answers that differ: {contest.differences}")
    print("No answer differs.")
