"""Why a stuck player is stuck: the best try under each rule, and what beats it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from solver.game.cards import COLOUR_LETTERS, COLOURS, CardSet, Colour, of_colour, set_text
from solver.game.leading import leader_of, matching, strength
from solver.game.move import Move
from solver.game.rules import after, moves_staying_in
from solver.game.turn import Turn
from solver.position import Position
from solver.search.prover import Prover


@dataclass(frozen=True, slots=True)
class Shortfall:
    rule: Colour
    reachable: bool  # whether the turn can end under this rule at all
    attempt: Move | None = None  # the nearest miss; None if no turn leaves a matching card
    cards: CardSet = 0  # the mover's matching cards after it
    leader: int | None = None  # who would lead, from 1
    leader_cards: CardSet = 0

    @property
    def short_by(self) -> int | None:
        """In matching cards; 0 means as many, but a lower top card."""
        return None if self.attempt is None else self.leader_cards.bit_count() - self.cards.bit_count()

    def to_json(self) -> dict[str, Any]:
        return {
            "rule": COLOUR_LETTERS[self.rule],
            "reachable": self.reachable,
            "attempt": None if self.attempt is None else str(self.attempt),
            "cards": set_text(self.cards),
            "leader": self.leader,
            "leader_cards": set_text(self.leader_cards),
            "short_by": self.short_by,
        }


def shortfalls(prover: Prover, position: Position) -> tuple[Shortfall, ...]:
    """For a mover who is stuck, from red to violet."""
    nearest: dict[Colour, tuple[tuple[int, int], Shortfall]] = {}
    for move in prover.listing(_attempts(position)):
        end = after(position, move)
        rule, palette = end.rule, end.palettes[position.mover]
        leader = leader_of(end.palettes, rule)
        assert leader is not None  # every attempt leaves the mover a matching card
        lead = end.palettes[leader]
        miss = Shortfall(rule, True, move, matching(palette, rule), leader + 1, matching(lead, rule))
        gap = (strength(lead, rule) - strength(palette, rule), len(str(move)))
        if rule not in nearest or gap < nearest[rule][0]:
            nearest[rule] = gap, miss
    hand = position.hands[position.mover]
    can_end_turn = bool(hand) or position.paused
    return tuple(
        nearest[rule][1]
        if rule in nearest
        else Shortfall(rule, bool(hand & of_colour(rule)) or (rule == position.rule and can_end_turn))
        for rule in COLOURS
    )


def _attempts(position: Position) -> Iterator[Move]:
    """The turns that would be legal if the others had no cards on the table."""
    alone = tuple(palette * (seat == position.mover) for seat, palette in enumerate(position.palettes))
    for move in moves_staying_in(replace(position, palettes=alone)):
        if move.draws:
            continue
        targets = []
        if move.plays and move.target is None:  # a 1 has targets again at the real table
            turn = Turn.begin(position)
            turn.make(Move(move.plays))
            targets = turn.targets_of(move.plays[-1])
        yield from [replace(move, target=target) for target in targets] or [move]
