"""Setting up a game against the engine: from a deal, a position or a saved round."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from analyses.advice.model import AdviceRequest, playable_objective
from analyses.checks import check_choice, check_whole
from analyses.hidden.worlds import sample_world
from analyses.players.engine import STRONGEST, EnginePlayer
from analyses.rounds.game import Game
from analyses.rounds.heading import Heading
from analyses.rounds.record import Record
from solver.dealing import deal
from solver.errors import Red7Error
from solver.game.variant import MODES, Mode, Objective, Variant
from solver.position import Position
from solver.search.budget import Budget

DEFAULT_SECONDS = 2.0  # for the proofs of one move, with open hands
# `solve` samples worlds 0, 1, 2... of the same seed, so the true one must be none of those.
_TRUE_WORLD = -1


def new_game(
    origin: Position | Record | None,
    *,
    players: int | None,
    mode: Mode | None,
    seat: int | None,
    seed: int | None,
    is_open: bool,
    is_match: bool,
    objective: Objective | None,
    budget: Budget,
    level: int | None = None,
    earlier: Sequence[Record] = (),
) -> Game:
    """The game before the engine has moved. Without a seed, one is picked at random.

    A record as the `origin` goes on as its heading says, except where an argument says otherwise.
    `earlier` are the rounds before it, which count if they are of its match.
    """
    if isinstance(origin, Record):
        saved = origin.heading
        seat, level = _saved_seat(origin) if seat is None else seat, saved.level if level is None else level
        is_open = is_open or saved.open
        is_match = is_match or saved.match or (bool(earlier) and origin.in_match)
    earlier = earlier if is_match else ()
    level = STRONGEST if level is None else level
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    check_whole("seed", seed)
    check_whole("level", level, 1, STRONGEST)
    if origin is None:
        record = Record(_first_deal(seed, players, mode or ("advanced" if is_match else "basic")))
        usual_seat = 1
    elif players is not None or mode is not None:
        raise Red7Error("a position has its own seats and mode=: leave out players and mode")
    else:
        record = origin if isinstance(origin, Record) else Record.starting(origin)
        usual_seat = _first_shown_seat(record.end) + 1
        record = _with_all_hands(record, seed)
    start, seat = record.start, usual_seat if seat is None else seat
    check_whole("seat", seat, least=1, most=start.players)
    if seat - 1 not in start.seats_in:
        raise Red7Error(f"seat {seat} is out: choose a seat that is in")
    if is_match and not start.variant.scoring:
        raise Red7Error(f"{start.variant.mode} mode keeps no score: play a match in advanced or expert mode")
    if budget.is_default:
        budget = replace(budget, seconds=DEFAULT_SECONDS)
    # An unknown deck would use up all the time on every move, and seldom be proved.
    proofs = None if budget.is_default and start.has_chance else budget
    # Not with the game's seed, which no record holds: `advise` and `review` must repeat a hint's figures.
    request = AdviceRequest(objective=playable_objective(objective, start), proofs=proofs)
    unnamed = Heading(seat, match=is_match)
    return Game(
        _record=replace(record, heading=Heading(seat, level, is_match, is_open)),
        _engine=EnginePlayer(request, level),
        _earlier=tuple(each if each.heading.seat else replace(each, heading=unnamed) for each in earlier),
        round=len(earlier) + 1,
        seat=seat,
        seed=seed,
        open=is_open,
        match=is_match,
    )


def _saved_seat(record: Record) -> int | None:
    """A guess would show the engine's hand, unless the record hides it."""
    if record.heading.format == 1 and not record.start.has_hidden:
        raise Red7Error("this record is too old to say whose seat it was: add --seat, and any --level")
    return record.heading.seat


def _first_deal(seed: int, players: int | None, mode: Mode) -> Position:
    check_choice("mode", mode, MODES)
    players = 2 if players is None else players
    check_whole("players", players)
    return deal(seed, 0, players, Variant(mode))


def _first_shown_seat(position: Position) -> int:
    order = sorted(position.seats_in, key=lambda seat: (seat - position.mover) % position.players)
    return next((seat for seat in order if not position.hidden[seat]), position.mover)


def _with_all_hands(record: Record, seed: int) -> Record:
    """A record with hidden cards starts afresh from its last position, with those cards dealt."""
    if not any(position.has_hidden for position in record.positions):
        return replace(record, lines=())
    if record.end.is_over:
        raise Red7Error(f"the round is over, and seat {record.end.winner} has won")
    return replace(Record.starting(record.end), start=sample_world(record.end, seed, _TRUE_WORLD))
