"""The work on which this tree is compared with an earlier commit, and the target for each."""

import tempfile
import time
from collections.abc import Callable, Sequence
from itertools import islice
from operator import itemgetter
from pathlib import Path

from benchmarks.chance import KEEPS_DRAWING, SMALL_PALETTE_SECONDS, endgames
from benchmarks.comparison.building import installed
from benchmarks.comparison.contest import Contest
from benchmarks.comparison.copies import Answer, ComparisonError, Copy, this_tree
from benchmarks.comparison.positions import hard_deals, hidden_cards_within, known_deals, weak_to_strong
from benchmarks.hidden import CORES, views
from benchmarks.sets import DUELS, SETS

COMMIT = "735184d"
_ONE_CORE = ("--jobs", 1)
_VERDICT = ("--quick", "--objective", "win")
_HARD_LIMIT = ("--time", 60)  # the earlier commit may need far longer than this tree
_is_exact = itemgetter("exact")


def batch(contest: Contest) -> None:
    """solve --file --quick --json --jobs 1 on fresh two-player basic deals, whole process"""
    deals = DUELS.deals(contest.size(10_000))
    contest.race(
        "the batch", deals, lambda copy, file: copy.solve("--file", file, "--quick", *_ONE_CORE), 2.2
    )


def search_alone(contest: Contest) -> None:
    """The search alone on fresh basic deals"""
    for deal_set in SETS:
        if deal_set.mode == "basic":
            contest.race(deal_set.name, deal_set.deals(contest.size(deal_set.size)), Copy.search, 1.5)


def every_world(contest: Contest) -> None:
    """solve --exact --quick on every world of an opening hand, two cores"""
    hands = 5
    hidden_cards = hidden_cards_within(contest.scale * hands)
    times = []
    for view in weak_to_strong(hidden_cards, contest.size(hands)):
        earlier, later = contest.answers(view, "--exact", "--quick", "--jobs", CORES)
        times.append((earlier["seconds"], later["seconds"]))
        contest.show(
            f"{view}, {later['share']:.1%} of {later['worlds']:,} worlds winnable, seconds", times[-1]
        )
    before, now = map(sum, zip(*times, strict=True))
    contest.show("seconds in all", (before, now))
    contest.targets.at_least(f"times as fast, {hidden_cards} hidden cards", before / now, 5)


def five_hidden(contest: Contest) -> None:
    """Every move exact against hidden cards within the default budget, two cores"""
    positions = list(islice(views(5), contest.size(10)))
    contest.settle("five hidden cards", positions, ("--jobs", CORES), _is_exact, 0.9)


def unknown_deck(contest: Contest) -> None:
    """Every move exact with an unknown deck within the default budget, one core"""
    for hand, least in ((3, 0.99), (4, 0.9)):
        positions = endgames(hand, 4, contest.size(100))
        contest.settle(f"{hand}-card endgames", positions, _ONE_CORE, _is_exact, least)


def small_palettes(contest: Contest) -> None:
    """Every move exact in 5 s where small palettes keep drawing, one core"""
    flags = ("--time", SMALL_PALETTE_SECONDS, *_ONE_CORE)
    contest.settle(KEEPS_DRAWING, [KEEPS_DRAWING], flags, _is_exact, 1)
    contest.settle("hands of 2, palettes of 1", endgames(2, 1, contest.size(50)), flags, _is_exact, 1)


def two_cores(contest: Contest) -> None:
    """One hard open position with --jobs 2 against --jobs 1"""
    for players, mode in ((2, "expert"), (3, "advanced"), (4, "advanced")):
        name, totals = f"{players} players, {mode}", {1: [0.0, 0.0], CORES: [0.0, 0.0]}
        positions = list(islice(hard_deals(players, mode), contest.size(5)))
        for position in positions:
            for jobs, seconds in totals.items():
                for copy, answer in enumerate(
                    contest.answers(position, *_VERDICT, *_HARD_LIMIT, "--jobs", jobs)
                ):
                    seconds[copy] += answer["seconds"]
        for jobs, seconds in totals.items():
            contest.show(f"{name}, seconds for {len(positions)} with --jobs {jobs}", seconds)
        gains = [one / two for one, two in zip(*totals.values(), strict=True)]
        contest.show(f"{name}, gain", gains)
        contest.targets.at_least(f"times as fast on two cores, {name}", gains[1], 1.6)


def known_deck(contest: Contest) -> None:
    """Fresh deals with a known deck, decided within the default budget, one core"""
    for players, mode, full, least in (
        (2, "expert", 200, 0.995),
        (4, "advanced", 100, 0.95),
        (3, "expert", 100, 0.8),
    ):
        deals = list(islice(known_deals(players, mode), contest.size(full)))
        contest.settle(f"{players} players, {mode}", deals, (*_VERDICT, *_ONE_CORE), _has_value, least)


def _has_value(answer: Answer) -> bool:
    return answer["value"] is not None


ROWS: dict[int, Callable[[Contest], None]] = {
    1: batch,
    2: search_alone,
    3: every_world,
    4: five_hidden,
    5: unknown_deck,
    6: small_palettes,
    7: two_cores,
    8: known_deck,
}


def run_rows(numbers: Sequence[int], scale: float, keep: Path | None) -> None:
    """Every row, unless some are named. Exits with status 1 if a target is missed."""
    if unknown := [number for number in numbers if number not in ROWS]:
        raise ComparisonError(f"there is no row {unknown[0]}: choose from 1 to {len(ROWS)}")
    with tempfile.TemporaryDirectory() as scratch:
        contest = Contest(installed(COMMIT, keep or Path(scratch)), this_tree(), scale)
        for number in numbers or ROWS:
            began = time.perf_counter()
            print(f"Row {number}. {ROWS[number].__doc__}", flush=True)
            ROWS[number](contest)
            print(f"  the row took {time.perf_counter() - began:,.0f} s")
    print("All rows")
    contest.targets.at_most("answers that differ", contest.differences, 0, "d")
    contest.targets.finish()
