"""A move as a row of taps, each a card and where it goes, and what may be tapped next."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from solver.game.cards import Card, cards_in, number_of
from solver.game.legality import why_illegal
from solver.game.move import STOP, Move
from solver.game.turn import Turn
from solver.position import Position

UNBEGUN = Move()


class Tap(NamedTuple):
    card: Card
    place: str  # palette, canvas or deck
    so_far: Move  # with this tap


@dataclass(slots=True)
class Options:
    """What may follow a part of a move."""

    taps: list[Tap] = field(default_factory=list)
    endings: list[Move] = field(default_factory=list)  # whole moves that need no further card


def taps_of(move: Move) -> list[Tap]:
    taps = [Tap(card, "palette", Move(move.plays[:count])) for count, card in enumerate(move.plays, 1)]
    acted = Move(move.plays, move.target, move.to_canvas)
    if move.target is not None:
        taps.append(Tap(move.target, "canvas" if move.to_canvas else "deck", acted))
    if move.discard is not None:
        taps.append(Tap(move.discard, "canvas", replace(acted, discard=move.discard)))
    return taps


def options_among(moves: Iterable[Move]) -> dict[Move, Options]:
    """For every beginning of one of these moves."""
    found: dict[Move, Options] = defaultdict(Options)
    for move in moves:
        options = found[UNBEGUN]
        for tap in taps_of(move):
            if tap.so_far not in found:
                options.taps.append(tap)
            options = found[tap.so_far]
        options.endings.append(move)
    return dict(found)


def options_unlisted(position: Position, so_far: Move) -> Options:
    """Where the moves are too many to list, as a hidden hand's are.

    Any card may be tried, as at a real table. Only a tap that ends the turn is judged.
    """
    tried = [taps_of(longer)[-1] for longer in _continuations(position, so_far)]
    taps = [tap for tap in tried if tap.place != "canvas" or not why_illegal(position, tap.so_far)]
    endings = [move for move in (so_far, replace(so_far, draws=True)) if not why_illegal(position, move)]
    going_out = replace(so_far, passes=True)
    if (so_far == STOP or not endings) and not why_illegal(position, going_out):
        endings.append(going_out)
    return Options(taps, endings)


def acting_number(position: Position, so_far: Move) -> int | None:
    """The number of the card just played, if its icon has yet to act."""
    if not so_far.plays or so_far != Move(so_far.plays):
        return None
    turn, last = _turn_after(position, so_far), so_far.plays[-1]
    return number_of(last) if turn.must_play_again(last) or turn.targets_of(last) else None


def _turn_after(position: Position, so_far: Move) -> Turn[Position]:
    turn = Turn.begin(position)
    turn.make(so_far)
    return turn


def _continuations(position: Position, so_far: Move) -> Iterator[Move]:
    turn, acting = _turn_after(position, so_far), acting_number(position, so_far)
    held = cards_in(turn.playable)
    if acting == 5 or (so_far == UNBEGUN and not position.paused):
        yield from (Move((*so_far.plays, card)) for card in held)
    if acting in (1, 7):
        for target in turn.targets_of(so_far.plays[-1]):
            if acting == 7:
                yield replace(so_far, target=target, to_canvas=True)
            if acting == 1 or not position.variant.sevens_canvas:
                yield replace(so_far, target=target)
    if acting is None and so_far.canvas_card is None:
        yield from (replace(so_far, discard=card) for card in held)
