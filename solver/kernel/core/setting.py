"""What stays fixed while a position is searched: the variant, the match and the known deck."""

from __future__ import annotations

from typing import Annotated, Any, Final

import cython

from solver.kernel.core.native import Flag, Int

MOST_PUT_BACK: Final = 4  # known cards that a loaded position may have on top of `deck`


@cython.final
@cython.cclass
class Setting:
    players: Int
    scoring: Flag
    icons: Flag
    ones_limited: Flag
    ones_spare: Flag
    sevens_canvas: Flag
    has_losing_plays: Flag
    pass_stuck: Flag
    to_target: Annotated[list[Int], 4]  # the points that each seat lacks to win the match
    deck: Annotated[list[Int], 49]  # bottom first; a table says how many are left
    deck_size: Int
    terms: object

    def __init__(self) -> None:
        self.to_target = [0] * 4
        self.deck = [0] * 49
        self.deck_size = 0
        self.terms = None

    @cython.ccall
    def adopt(self, position: Any) -> Flag:
        """Take a position's setting. True if it differs, so that the memo no longer applies."""
        variant = position.variant
        deck = position.deck if variant.uses_deck else ()
        terms = (variant, position.scores)
        changed: Flag = terms != self.terms
        if changed:
            self.terms = terms
            self.players = position.players
            self.scoring = variant.scoring
            self.icons = variant.icons
            self.ones_limited = variant.ones_limited
            self.ones_spare = variant.ones_spare
            self.sevens_canvas = variant.sevens_canvas
            self.has_losing_plays = variant.has_losing_plays
            self.pass_stuck = variant.pass_stuck
            for seat, score in enumerate(position.scores):
                self.to_target[seat] = position.target - score
        if changed or len(deck) - self.shared_depth(deck) > (MOST_PUT_BACK if self.icons else 0):
            self.deck_size = len(deck)
            for depth, card in enumerate(reversed(deck)):
                self.deck[depth] = card
            return True
        return False

    @cython.cfunc
    def follow(self, other: Setting, position: Any) -> Flag:
        """`adopt` a position as another setting has. Keys tell a deck by its size, so take that too."""
        changed: Flag = self.adopt(position) or self.deck_size != other.deck_size
        depth: Int
        for depth in range(other.deck_size):
            changed |= self.deck[depth] != other.deck[depth]
            self.deck[depth] = other.deck[depth]
        self.deck_size = other.deck_size
        return changed

    @cython.nogil
    def smallest_robbed(self, own_size: Int) -> Int:
        """The fewest cards of a palette that a 1 takes from, given the size of its own, with the 1."""
        return own_size if self.ones_limited else 2 * self.ones_spare

    @cython.ccall
    def shared_depth(self, deck: Any) -> Int:
        """How many cards at the bottom of a known deck are those of this one."""
        size: Int = len(deck)
        depth: Int = 0
        while depth < min(size, self.deck_size) and deck[size - 1 - depth] == self.deck[depth]:
            depth += 1
        return depth
