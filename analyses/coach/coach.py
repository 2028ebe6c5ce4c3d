"""`coach`: judging a stream of rounds on all cores."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from analyses.advice.efforts import EFFORTS, Effort
from analyses.checks import check_choice, check_whole
from analyses.coach.accounts import Account, Place, account_of, judge, player_of
from analyses.coach.report import Coaching, Fault, Ledger
from analyses.parallel.pace import Pace
from analyses.parallel.scheduling import Scheduler
from analyses.rounds.judgements import Review
from analyses.rounds.record import Record
from solver.errors import Red7Error
from solver.search.budget import Monitor, Progress
from solver.search.prover import COMPILED

MOST_AT_NORMAL = 200  # rounds, with no effort given: more would take many minutes
_AT_ONCE = 96  # rounds in memory
_TASK_SECONDS, _MOST_A_TASK = 0.2, 8


class PlayedRound(NamedTuple):
    place: Place
    record: Record


def coach(
    rounds: Iterable[PlayedRound | Fault],
    seat: int | None = None,
    effort: Effort | None = None,
    seed: int = 0,
    jobs: int | None = 1,
    monitor: Monitor | None = None,
    expected: int | None = None,
    on_fault: Callable[[Fault], object] = bool,
) -> Coaching:
    """`expected` is about how many rounds will come, for the progress."""
    check_whole("seed", seed)
    if seat is not None:
        check_whole("seat", seat, 1, 4)
    if effort is not None:
        check_choice("effort", effort, EFFORTS)
    monitor, ledger = monitor or Monitor(), Ledger()

    def skip(fault: Fault) -> None:
        ledger.skip(fault)
        on_fault(fault)

    seated = seated_rounds(rounds, seat, skip)
    if effort is None:
        first = list(islice(seated, MOST_AT_NORMAL + 1))
        effort, seated = "normal" if len(first) <= MOST_AT_NORMAL else "instant", chain(iter(first), seated)
        del first
    effort = effort if COMPILED else "instant"
    work = partial(_accounts, effort, seed)
    with Scheduler(jobs, Pace(_TASK_SECONDS, _MOST_A_TASK)) as scheduler:
        while not monitor.stop.is_set() and (block := list(islice(seated, _AT_ONCE))):
            with closing(scheduler.results(work, block, monitor.stop.is_set)) as results:
                for account in chain.from_iterable(results):
                    ledger.add(account)
                    if monitor.report:
                        total = expected and max(expected, ledger.rounds)
                        monitor.report(Progress("judging rounds", ledger.rounds, total))
            del block
    return ledger.coaching(effort, monitor.stop.is_set())


def totals(reviewed: Iterable[tuple[PlayedRound, Review]], effort: Effort) -> dict[int | None, Coaching]:
    """By seat, from 1. Under None is the records' own player, if they name one."""
    ledgers: dict[int | None, Ledger] = {}
    for (place, record), review in reviewed:
        hidden = record.revealed().start.hidden
        for seat in (at + 1 for at in record.start.seats_in if not hidden[at]):
            account = account_of(record, review.moves, seat, place)
            for who in [seat, *[None] * (seat == record.heading.seat)]:
                ledgers.setdefault(who, Ledger()).add(account)
    return {who: ledgers[who].coaching(effort) for who in sorted(ledgers, key=lambda who: who or 0)}


def seated_rounds(
    rounds: Iterable[PlayedRound | Fault], seat: int | None, skip: Callable[[Fault], None]
) -> Iterator[tuple[PlayedRound, int]]:
    """Each round that has a move, with its player's seat."""
    for each in rounds:
        if isinstance(each, Fault):
            skip(each)
        elif each.record.moves:
            try:
                yield each, player_of(each.record, seat)
            except Red7Error as error:
                skip(Fault(each.place.file, each.record.start_line, str(error)))


def _accounts(
    effort: Effort, seed: int, rounds: Sequence[tuple[PlayedRound, int]], monitor: Monitor
) -> list[Account]:
    """Only those that were judged to the end."""
    found = (judge(each.record, seat, each.place, effort, seed, monitor) for each, seat in rounds)
    return [account for account in found if not monitor.stop.is_set()]
