"""A turn in progress: the steps that move cards, with no judgement of legality."""

from dataclasses import dataclass
from typing import Generic

from solver.game.cards import Card, CardSet, Colour, cards_in, colour_of, number_of
from solver.game.leading import strength
from solver.game.move import Move
from solver.game.state import AnyState


@dataclass(slots=True)
class Turn(Generic[AnyState]):
    start: AnyState
    hand: CardSet
    hidden: int
    unseen: CardSet
    palettes: list[CardSet]
    deck: tuple[Card, ...]
    deck_unknown: int
    rule: Colour
    gone: CardSet
    pauses: bool = False  # a 3 drew an unknown card

    @classmethod
    def begin(cls, position: AnyState) -> "Turn[AnyState]":
        seat = position.mover
        return cls(
            position, position.hands[seat], position.hidden[seat], position.unseen, list(position.palettes),
            position.deck, position.deck_unknown, position.rule, position.gone,
        )  # fmt: skip

    def copy(self) -> "Turn[AnyState]":
        return Turn(
            self.start, self.hand, self.hidden, self.unseen, self.palettes.copy(),
            self.deck, self.deck_unknown, self.rule, self.gone, self.pauses,
        )  # fmt: skip

    @property
    def palette(self) -> CardSet:
        return self.palettes[self.start.mover]

    @property
    def playable(self) -> CardSet:
        """The cards in hand; a `?` may be any unseen card."""
        return self.hand | (self.unseen if self.hidden else 0)

    def leads(self, rule: Colour) -> bool:
        own = strength(self.palettes[self.start.mover], rule)
        for palette in self.palettes:
            if strength(palette, rule) > own:
                return False
        return own > 0

    def may_draw_after(self, card: Card) -> bool:
        """Whether putting this card on the canvas earns the optional draw."""
        has_deck = bool(self.deck or self.deck_unknown)
        return self.start.variant.scoring and has_deck and number_of(card) > self.palette.bit_count()

    def targets_of(self, card: Card) -> list[Card]:
        """The cards that a 1 or a 7, just played, can move."""
        if not self.start.variant.icons or number_of(card) not in (1, 7):
            return []
        if number_of(card) == 7:
            return cards_in(self.palette & ~(1 << card))
        variant = self.start.variant
        smallest = self.palette.bit_count() if variant.ones_limited else 2 if variant.ones_spare else 0
        others = [palette for seat, palette in enumerate(self.palettes) if seat != self.start.mover]
        return cards_in(sum(palette for palette in others if palette.bit_count() >= smallest))

    def targets_when_losing(self, card: Card) -> list[Card]:
        """Nothing goes to the canvas in a losing play, so a 7 that has no other use does not act."""
        return [] if number_of(card) == 7 and self.start.variant.sevens_canvas else self.targets_of(card)

    def must_play_again(self, card: Card) -> bool:
        """Whether the card just played is a 5 that can act."""
        return self.start.variant.icons and number_of(card) == 5 and bool(self.playable)

    def play(self, card: Card, drawn: Card | None = None) -> None:
        """Play a card to the palette. A 3 draws, since that takes no choice."""
        self.lay(card)
        if self.start.variant.icons and number_of(card) == 3 and (self.deck or self.deck_unknown):
            self.pauses = not self.deck
            self.draw(drawn)

    def lay(self, card: Card) -> None:
        """Play a card to the palette, with no action."""
        self._take_from_hand(card)
        self.palettes[self.start.mover] |= 1 << card

    def move_target(self, target: Card, to_canvas: bool) -> None:
        self.palettes = [palette & ~(1 << target) for palette in self.palettes]
        if to_canvas:
            self._put_on_canvas(target)
        else:
            self.deck = (target, *self.deck)

    def discard(self, card: Card) -> None:
        self._take_from_hand(card)
        self._put_on_canvas(card)

    def draw(self, drawn: Card | None) -> None:
        """Draw the top card. An unknown one is `drawn`, or stays hidden."""
        if self.deck:
            self.hand |= 1 << self.deck[0]
            self.deck = self.deck[1:]
            return
        self.deck_unknown -= 1
        if drawn is None:
            self.hidden += 1
        else:
            self.hand |= 1 << drawn
            self.unseen &= ~(1 << drawn)

    def make(self, move: Move) -> None:
        """Take every step of a move, short of going out."""
        for card in move.plays:
            if move.passes and not self.start.variant.losing_acts:
                self.lay(card)
            else:
                self.play(card, move.drawn)
        if move.target is not None:
            self.move_target(move.target, move.to_canvas)
        if move.discard is not None:
            self.discard(move.discard)
        if move.draws:
            self.draw(move.drawn)

    def end(self) -> AnyState:
        start, seat = self.start, self.start.mover
        return type(start)(
            hands=(*start.hands[:seat], self.hand, *start.hands[seat + 1 :]),
            palettes=tuple(self.palettes),
            hidden=(*start.hidden[:seat], self.hidden, *start.hidden[seat + 1 :]),
            seats_in=start.seats_in,
            rule=self.rule,
            mover=seat if self.pauses else start.seat_after(seat),
            variant=start.variant,
            deck=self.deck,
            deck_unknown=self.deck_unknown,
            gone=self.gone,
            gone_hidden=start.gone_hidden,
            scores=start.scores,
            paused=self.pauses,
            face_down=start.face_down,
        )

    def _take_from_hand(self, card: Card) -> None:
        if self.hand >> card & 1:
            self.hand ^= 1 << card
        else:
            self.hidden -= 1
            self.unseen &= ~(1 << card)

    def _put_on_canvas(self, card: Card) -> None:
        self.rule = colour_of(card)
        self.gone |= 1 << card
