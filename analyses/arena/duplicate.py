"""Each deal is played in every seating, with the same deck, so that most of its luck cancels."""

import pickle
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from analyses.arena.child import end_together
from analyses.arena.contest import WIN, Contest, Outcome
from analyses.arena.guests import ProcessPlayer
from analyses.deals import MOST_DEALS
from analyses.players.player import Player
from analyses.rounds.heading import Heading
from analyses.rounds.playout import play_out
from analyses.rounds.record import Record
from solver.dealing import deal
from solver.errors import BotError, quote_path
from solver.game.rules import payoff
from solver.position import Position
from solver.search.budget import Monitor

# This process's instances of the bots, for each run's folder, by seating and seat. They outlast a task,
# because they are slow to start. As each keeps to its seating, none meets a deal twice.
_INSTANCES: dict[Path | None, dict[tuple[int, int], ProcessPlayer]] = {}


class Played(NamedTuple):
    outcomes: list[Outcome]  # up to the stop or the fault
    fault: BotError | None = None


def play_deals(contest: Contest, folder: Path | None, indices: Sequence[int], monitor: Monitor) -> Played:
    """A worker that is stopped returns nothing, so this also leaves its result in the run's `folder`."""
    tables, outcomes, fault = _tables(contest, folder), [], None
    try:
        for index in indices:
            outcome = _outcome(contest, tables, index, monitor)
            if monitor.stop.is_set():
                break
            outcomes.append(outcome)
    except BotError as error:
        fault = error
    if folder and monitor.stop.is_set():
        draft = folder / f"{indices[0]}.part"
        draft.write_bytes(pickle.dumps(Played(outcomes, fault)))
        draft.replace(draft.with_suffix(""))
        dismiss_bots(folder)
    return Played(outcomes, fault)


def left_behind(folder: Path | None, index: int) -> Played:
    """By the stopped task that began with this deal."""
    if folder is None or not (folder / str(index)).exists():
        return Played([])
    played: Played = pickle.loads((folder / str(index)).read_bytes())
    return played


def dismiss_bots(folder: Path | None) -> None:
    end_together(each.child for each in _INSTANCES.pop(folder, {}).values() if each.child)


def _tables(contest: Contest, folder: Path | None) -> list[list[Player]]:
    """The players of each seating."""
    instances = _INSTANCES.setdefault(folder, {})

    def seated(number: int, seat: int, player: Player) -> Player:
        if isinstance(player, ProcessPlayer):
            return instances.setdefault((number, seat), replace(player))
        return player

    return [
        [seated(number, seat, contest.bots[bot].player) for seat, bot in enumerate(seating)]
        for number, seating in enumerate(contest.seatings)
    ]


def _outcome(contest: Contest, tables: list[list[Player]], index: int, monitor: Monitor) -> Outcome:
    dealt = replace(contest.dealer, deck="known").deal(index)
    wins, points, count, games = [0] * len(contest.bots), [0] * len(contest.bots), 0, []
    known: dict[tuple[int, ...], list[Record]] = {}  # built-in twins that swap seats play the same round
    for seating, table in zip(contest.seatings, tables, strict=True):
        if (key := tuple(map(id, table))) not in known:
            known[key] = _rounds(contest, table, index, dealt, monitor)
        rounds = known[key]
        end = rounds[-1].end
        winners = [seat - 1 for seat in rounds[-1].match_winners] if contest.match else end.seats_in
        for seat, bot in enumerate(seating):
            wins[bot] += WIN // len(winners) if seat in winners else 0
            points[bot] += payoff(end, seat, "points") if end.variant.scoring and not contest.match else 0
        count += len(rounds)
        if contest.keeps_games:
            games += [_record_text(contest, seating, index, record) for record in rounds]
    return Outcome(tuple(wins), tuple(points), count, "".join(games))


def _rounds(
    contest: Contest, table: list[Player], index: int, dealt: Position, monitor: Monitor
) -> list[Record]:
    """One, or those of a match."""
    seed = contest.dealer.seed
    rounds = [last := play_out(dealt, table, seed, monitor=monitor, in_match=contest.match)]
    while contest.match and not (last.match_winners or monitor.stop.is_set()):
        number = index + len(rounds) * MOST_DEALS  # which no other match reaches
        dealt = deal(
            seed, number, dealt.players, dealt.variant,
            known_deck=True, gone=last.scored_cards, scores=last.scores,
        )  # fmt: skip
        rounds.append(last := play_out(dealt, table, seed, monitor=monitor))
    return rounds


def _record_text(contest: Contest, seating: tuple[int, ...], index: int, record: Record) -> str:
    """Its player is the first bot, whom `coach` therefore judges."""
    heading, _, rest = str(
        replace(record, heading=Heading(seating.index(0) + 1, match=contest.match))
    ).partition("\n")
    names = " | ".join(quote_path(contest.bots[bot].name) for bot in seating)
    return f"{heading}\n# deal {index + 1} of seed {contest.dealer.seed}: {names}\n{rest}\n"
