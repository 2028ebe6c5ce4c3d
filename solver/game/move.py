"""A move, in notation and in words."""

from dataclasses import dataclass, replace

from solver.game import named_cards
from solver.game.cards import Card, CardSet, card_text, card_words, number_of, set_of


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """One turn, or the part of a turn before or after a 3 draws an unknown card."""

    plays: tuple[Card, ...] = ()  # to the palette, in order; all but the last are 5s
    target: Card | None = None  # what the last card played, a 1 or a 7, moves
    to_canvas: bool = False  # the 7's target goes to the canvas, not onto the deck
    discard: Card | None = None
    draws: bool = False  # takes the optional draw
    drawn: Card | None = None  # what an unknown card turned out to be
    passes: bool = False  # the player goes out, after the plays if there are any

    def __str__(self) -> str:
        if self.passes and not self.plays:
            return "pass"
        text = ".".join([card_text(card) for card in self.plays])
        if self.target is not None:
            text += self._action_letter() + card_text(self.target)
        if self.discard is not None:
            text += ":" + card_text(self.discard)
        if self.draws:
            text += "+"
        if self.drawn is not None:
            text += f"({card_text(self.drawn)})"
        return text + ".out" if self.passes else text or "stop"

    def __hash__(self) -> int:
        """Without None, whose hash Python 3.11 varies: a bot's set of moves has one order in every run."""
        return hash((self.plays, self.target or 0, self.discard or 0, self.draws, self.drawn or 0))

    def __repr__(self) -> str:
        return f"<Move {self}>"

    @property
    def played(self) -> tuple[named_cards.Card, ...]:
        """The cards that go to the palette, in order."""
        return tuple(map(named_cards.Card, self.plays))

    @property
    def discarded(self) -> named_cards.Card | None:
        """The card that goes to the canvas, from the hand or by a 7."""
        return None if self.canvas_card is None else named_cards.Card(self.canvas_card)

    @property
    def moved(self) -> named_cards.Card | None:
        """The palette card that a 1 or a 7 moves."""
        return None if self.target is None else named_cards.Card(self.target)

    @property
    def canvas_card(self) -> Card | None:
        """The card that this move puts on the canvas, setting the rule."""
        return self.target if self.to_canvas else self.discard

    def naming(self, drawn: Card | None) -> "Move":
        """The same move, with its unknown draw named, or unnamed."""
        return replace(self, drawn=drawn)

    def in_words(self) -> str:
        if self.passes and not self.plays:
            return "pass"
        parts = ["play " + " then ".join(map(card_words, self.plays))] if self.plays else []
        if self.target is not None:
            action = {"x": "take {}", "c": "move {} to the canvas", "d": "move {} onto the deck"}
            parts.append(action[self._action_letter()].format(card_words(self.target)))
        if self.discard is not None:
            parts.append(f"discard {card_words(self.discard)}")
        if self.drawn is not None:
            parts.append(f"draw {card_words(self.drawn)}")
        elif self.draws:
            parts.append("draw")
        if self.passes:
            parts.append("go out")
        return ", ".join(parts) or "stop without a discard"

    def _action_letter(self) -> str:
        if number_of(self.plays[-1]) == 1:
            return "x"
        return "c" if self.to_canvas else "d"


PASS = Move(passes=True)
STOP = Move()


def cards_spent(move: Move) -> CardSet:
    """Those that leave the hand."""
    return set_of(move.plays) | (0 if move.discard is None else 1 << move.discard)
