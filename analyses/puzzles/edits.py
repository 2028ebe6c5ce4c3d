"""Changing one card of a position."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from solver.game.cards import Card, card_text, cards_in, set_of
from solver.position import Position


@dataclass(frozen=True, slots=True)
class Edit:
    """Removes a card, adds one, or replaces one by another."""

    seat: int  # from 1
    pile: Literal["hand", "palette"]
    removed: Card | None = None
    added: Card | None = None

    def applied_to(self, position: Position) -> Position:
        """A replaced card takes the other's place: in the deck, out of play, or unseen."""
        old, new = (0 if card is None else 1 << card for card in (self.removed, self.added))
        piles = [*(position.hands if self.pile == "hand" else position.palettes)]
        piles[self.seat - 1] ^= old | new
        # Left unseen, a removed card could turn up in a hidden hand or in a draw.
        is_named = position.gone or position.has_hidden or position.variant.uses_deck
        goes_out = new & position.gone if new else is_named
        deck = (self.removed if card == self.added else card for card in position.deck)
        edited = replace(
            position,
            hands=tuple(piles) if self.pile == "hand" else position.hands,
            palettes=tuple(piles) if self.pile == "palette" else position.palettes,
            gone=position.gone & ~new | (old if goes_out else 0),
            deck=tuple(card for card in deck if card is not None),
        )
        has_the_rest = position.deck_unknown == position.undealt
        unknown = edited.undealt if has_the_rest else min(position.deck_unknown, edited.undealt)
        return replace(edited, deck_unknown=unknown)

    def to_json(self) -> dict[str, Any]:
        removed, added = (None if card is None else card_text(card) for card in (self.removed, self.added))
        return {"seat": self.seat, "pile": self.pile, "removed": removed, "added": added}


def removals(position: Position) -> list[Edit]:
    """The cards of hands first."""
    seats = position.seats_in
    return [
        *(Edit(seat + 1, "hand", card) for seat in seats for card in cards_in(position.hands[seat])),
        *(Edit(seat + 1, "palette", card) for seat in seats for card in cards_in(position.palettes[seat])),
    ]


def replacements(position: Position) -> list[Edit]:
    return [replace(edit, added=card) for edit in removals(position) for card in _spare_cards(position)]


def additions(position: Position) -> list[Edit]:
    return [
        edit
        for seat in position.seats_in
        for card in _spare_cards(position)
        for edit in (Edit(seat + 1, "hand", added=card), Edit(seat + 1, "palette", added=card))
    ]


def _spare_cards(position: Position) -> list[Card]:
    return cards_in(position.unseen | position.gone | set_of(position.deck))
