"""A round as it was played, and what each seat knew along the way."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate

from analyses.rounds.heading import Heading
from solver.game.cards import Card, CardSet
from solver.game.leading import matching
from solver.game.move import Move, cards_spent
from solver.game.rules import after, possible_draws
from solver.game.variant import most_cards_scored
from solver.game.view import View, other_hands, view_of
from solver.notation.positions import is_fresh_deal
from solver.position import Position


@dataclass(frozen=True)
class Record:
    """Seats are indices from 0. Every move is legal."""

    start: Position
    moves: tuple[Move, ...] = ()
    exposed: CardSet = 0  # the cards of the starting hands that everyone knows
    lines: tuple[int, ...] = ()  # of each move, if the record was read from text
    heading: Heading = Heading()  # noqa: RUF009, as it is a tuple
    start_line: int | None = field(default=None, compare=False)  # of its position

    @classmethod
    def starting(cls, start: Position) -> "Record":
        """A card named beside a `?` was seen by someone else, so it counts as known to all."""
        mixed = [hand for hand, hidden in zip(start.hands, start.hidden, strict=True) if hidden]
        return cls(start, exposed=sum(mixed))

    @cached_property
    def positions(self) -> tuple[Position, ...]:
        """The start, then the position after each move."""
        return tuple(accumulate(self.moves, after, initial=self.start))

    @property
    def end(self) -> Position:
        return self.positions[-1]

    @property
    def in_match(self) -> bool:
        """The scores show it of any round but the first."""
        return self.start.variant.scoring and (self.heading.match or any(self.start.scores))

    @property
    def turns(self) -> int:
        """How many turns were not passes. A turn that pauses for a draw takes two moves."""
        ends = zip(self.moves, self.positions[1:], strict=True)
        return sum(not (move.passes or position.paused) for move, position in ends)

    @property
    def scores(self) -> tuple[int, ...]:
        """With this round's points, once it is over."""
        end = self.end
        points = end.winning_points if end.is_over and end.variant.scoring else 0
        return tuple(score + points * (seat == end.winner) for seat, score in enumerate(end.scores, 1))

    @property
    def scored_cards(self) -> CardSet:
        """In this finished round and those before. Only a fresh deal tells the earlier ones from discards."""
        earlier, end = self.start.gone if is_fresh_deal(self.start) else 0, self.end
        return earlier | matching(end.palettes[end.seats_in[0]], end.rule)

    @property
    def match_winners(self) -> tuple[int, ...]:
        """From 1. Empty unless this round ends a match; equal scores share the win."""
        end, scores = self.end, self.scores
        if not (end.is_over and end.variant.scoring):
            return ()
        if max(scores) < end.target and self.scored_cards.bit_count() <= most_cards_scored(end.players):
            return ()
        return tuple(seat for seat, score in enumerate(scores, 1) if score == max(scores))

    def view(self, seat: int, is_open: bool = False) -> View[Position]:
        """The round so far as one seat knows it. With open hands, that is all of it."""
        if is_open:
            view = View(self.start, self.moves, self.end, self.in_match)
        else:
            view = view_of(seat, self.positions, self.moves, self.exposed, self.in_match)
        seen = view.position
        may_draw_unseen = seen.has_chance and not seen.has_hidden and other_hands(seen, seat)
        if may_draw_unseen and (not is_open or any(each.has_hidden for each in self.positions)):
            return replace(view, position=replace(seen, face_down=True))
        return view

    def seen_by(self, seat: int, is_open: bool = False) -> "Record":
        """The same `view`, as a record."""
        view = self.view(seat, is_open)
        return replace(self, start=view.start, moves=view.moves)

    def then(self, move: Move, deck_order: Sequence[Card]) -> "Record":
        """With one more legal move. An unknown card that it draws is the first unseen one of `deck_order`."""
        if draws := possible_draws(self.end, move):
            move = move.naming(next(card for card in deck_order if card in draws))
        longer = Record(self.start, (*self.moves, move), self.exposed, heading=self.heading)
        vars(longer)["positions"] = (*self.positions, after(self.end, move))  # spares a replay of every move
        return longer

    def up_to(self, moves: int) -> "Record":
        """The round as it stood after this many moves."""
        return replace(self, moves=self.moves[:moves], lines=self.lines[:moves])

    def revealed(self) -> "Record":
        """The same round, naming each hidden starting card that is played later.

        After a seat's first unnamed draw, what it plays may have come from the deck, so no more is named.
        """
        hands, hidden = list(self.start.hands), list(self.start.hidden)
        drew_unseen = set()
        for position, move in zip(self.positions, self.moves, strict=False):
            seat = position.mover
            if seat not in drew_unseen:
                surprises = cards_spent(move) & position.unseen
                hands[seat] |= surprises
                hidden[seat] -= surprises.bit_count()
            if move.drawn is None and not move.passes and possible_draws(position, move):
                drew_unseen.add(seat)
        return replace(self, start=replace(self.start, hands=tuple(hands), hidden=tuple(hidden)))

    def __str__(self) -> str:
        """The text that `review` reads."""
        lines = [str(self.heading), str(self.start)]
        for number, (position, move) in enumerate(zip(self.positions, self.moves, strict=False), 1):
            lines.append(f"{f'{number}. {move}':<20} # seat {position.turn}")
        if self.end.is_over:
            lines.append(f"# seat {self.end.winner} wins")
        return "\n".join(lines) + "\n"


def rounds_text(rounds: Iterable[Record]) -> str:
    """Several rounds, such as a whole match, as the one text that `parse_rounds` reads."""
    return "\n".join(map(str, rounds))
