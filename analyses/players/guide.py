"""The player that follows docs/guide.md: a few rules of thumb, with no search and no network."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from analyses.players.simple import equally_likely, top_moves
from solver.game.cards import RED, CardSet, cards_in, highest, of_colour, of_number
from solver.game.leading import rules_led_by, strength
from solver.game.move import Move
from solver.game.rules import after, moves_staying_in
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Monitor

FEW_OUTS = 4


class Ending:
    """The table after a move, from the seat that made it."""

    def __init__(self, before: Position, move: Move) -> None:
        self.before, self.end, self.seat = before, after(before, move), before.mover
        self.hand, self.palette = self.end.hands[self.seat], self.end.palettes[self.seat]
        self.follower = self.end.seat_after(self.seat)
        self.follower_cards = before.unseen | self.end.hands[self.follower]
        self.is_basic_duel = len(before.seats_in) == 2 and not before.variant.uses_deck

    def colours_led(self, seat: int) -> CardSet:
        """Every card whose colour is a rule under which the seat leads."""
        return sum(map(of_colour, rules_led_by(self.end.palettes, seat)))

    @cached_property
    def outs(self) -> CardSet:
        """The cards that the next seat might hold, and that would take the lead in its palette."""
        theirs, rule = self.end.palettes[self.follower], self.end.rule
        lead = strength(self.palette, rule)
        return sum(
            1 << card for card in cards_in(self.follower_cards) if strength(theirs | 1 << card, rule) > lead
        )


Rule: TypeAlias = Callable[[Ending], int]


def keep_ways_back(ending: Ending) -> int:
    return (ending.hand & ending.colours_led(ending.seat)).bit_count()


def keep_cards(ending: Ending) -> int:
    return ending.end.hand_size(ending.seat) + ending.palette.bit_count()


def be_hard_to_beat(ending: Ending) -> int:
    return ending.outs.bit_count() <= FEW_OUTS


def keep_reds_behind_a_seven(ending: Ending) -> int:
    seven = highest((ending.hand | ending.palette) & of_number(7))
    rivals = (palette for seat, palette in enumerate(ending.end.palettes) if seat != ending.seat)
    return (ending.hand & of_colour(RED)).bit_count() if seven > max(rivals) else 0


def hoard(ending: Ending) -> int:
    return 0 if ending.is_basic_duel else 2 * ending.end.hand_size(ending.seat)


def keep_sevens(ending: Ending) -> int:
    return 0 if ending.is_basic_duel else (ending.hand & of_number(7)).bit_count()


def leave_few_answers(ending: Ending) -> int:
    return -(ending.outs | ending.follower_cards & ending.colours_led(ending.follower)).bit_count()


def spend_low(ending: Ending) -> int:
    """Sets of cards compare by their highest card."""
    return -(ending.before.hands[ending.seat] & ~ending.hand)


@dataclass(frozen=True, slots=True)
class GuidePlayer:
    """Takes the move with the most points by its `rules`, and then by each tie-break in turn."""

    rules: tuple[Rule, ...] = (
        keep_ways_back,
        keep_cards,
        be_hard_to_beat,
        keep_reds_behind_a_seven,
        hoard,
        keep_sevens,
    )
    tie_breaks: tuple[Rule, ...] = (leave_few_answers, spend_low)

    def move_probabilities(self, view: View[Position], monitor: Monitor | None = None) -> dict[Move, float]:
        endings = {move: Ending(view.position, move) for move in moves_staying_in(view.position)}
        moves = list(endings)
        for rules in (self.rules, *zip(self.tie_breaks)):
            points = {move: sum(rule(endings[move]) for rule in rules) for move in moves}
            moves = top_moves(moves, points.__getitem__)
        return equally_likely(moves)
