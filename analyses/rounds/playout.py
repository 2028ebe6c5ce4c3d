"""A round played to its end by a player in every seat."""

from collections.abc import Sequence
from dataclasses import replace

from analyses.players.player import Player, pick_move
from analyses.rounds.heading import Heading
from analyses.rounds.record import Record
from solver.position import Position
from solver.search.budget import Monitor


def play_out(
    dealt: Position,
    players: Sequence[Player],
    seed: int = 0,
    is_open: bool = False,
    monitor: Monitor | None = None,
    in_match: bool = False,
) -> Record:
    """In a mode that draws, deal with a known deck. No player sees its order, even with open hands."""
    record = Record(replace(dealt, deck=(), deck_unknown=dealt.deck_size), heading=Heading(match=in_match))
    while not record.end.is_over:
        seat = record.end.mover
        record = record.then(pick_move(players[seat], record.view(seat, is_open), seed, monitor), dealt.deck)
    return record
