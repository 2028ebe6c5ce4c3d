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
    level: int = STRONGEST,
    earlier: Sequence[Record] = (),
) -> Game:
    """The game before the engine has moved. Without a seed, one is picked at random.

    `earlier` are the rounds of the match before the `origin`.
    """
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
    request = AdviceRequest(objective=objective or ("match" if is_match else None), seed=seed, proofs=proofs)
    request = replace(request, objective=playable_objective(request.objective, start))
    unnamed = Heading(seat, match=is_match)
    return Game(
        _record=replace(record, heading=Heading(seat, level, is_match)),
        _engine=EnginePlayer(request, level),
        _earlier=tuple(each if each.heading.seat else replace(each, heading=unnamed) for each in earlier),
        round=len(earlier) + 1,
        seat=seat,
        seed=seed,
        open=is_open,
        match=is_match,
    )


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
