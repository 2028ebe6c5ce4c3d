"""What a command is asked about: a position with any moves after it, a record, or a file of positions."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from red7.wording.assumptions import DRAWN
from solver.errors import Red7Error, quote_path
from solver.game.view import View
from solver.notation.options import OPTION_NAMES
from solver.position import Position, read_position

_SETTLED_BY_MOVES = frozenset(["rule", "turn", "gone"])


class Subject(NamedTuple):
    position: str | None
    moves: Sequence[str] | None = None
    record: Path | None = None
    file: Path | None = None
    blind: bool = False
    is_open: bool = False

    def check(self) -> None:
        sources = {"a position": self.position, "--record": self.record, "--file": self.file}
        given = [name for name, source in sources.items() if source is not None]
        if len(given) > 1:
            raise Red7Error(f"give {given[0]} or {given[1]}, not both")
        if not given:
            raise Red7Error('give a position in quotes, such as "R7O3G2/B4 | Y6I5V1/G5", or --file F')
        text = self.position
        if text is not None and (text == "-" or ("|" not in text and os.path.isfile(text))):
            raise Red7Error(
                f"to read positions from {quote_path(text)}, put --file before it; for a round, --record"
            )

    def read(self, seat: int | None = None) -> tuple[View[Position], frozenset[str]]:
        """The round so far, as `seat` may see it, and the options that took no default."""
        start, given = (
            (None, frozenset(OPTION_NAMES)) if self.position is None else read_position(self.position)
        )
        if start is not None and not self.moves and not self.blind:
            return View.at(start), given
        from red7.api.rounds import as_view  # a lone position does not wait for the reader of records

        view = as_view(start, self.moves or (), self.record, self.blind, self.is_open, seat)
        if start is None and not (view.start.variant.uses_deck or view.start.deck):
            given -= {"deck"}
        if view.start.deck != view.position.deck:
            given |= {DRAWN}
        return view, given | _SETTLED_BY_MOVES if view.moves else given
