"""One reason for a move."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, TypeAlias

from solver.game.move import Move
from solver.position import Position

Kind: TypeAlias = Literal[
    "no-move", "only-move", "fold", "stuck", "pressure", "replies", "answers",
    "cards", "keeps", "rules", "lead"
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Reason:
    """It reads as the sentence that `red7/wording/reasons.py` has for its kind."""

    wording: ClassVar[Callable[["Reason"], str]]

    kind: Kind
    position: Position  # that it is true of: after the move, but before a pass
    figures: Mapping[str, Any] = field(default_factory=dict)  # as in JSON
    against: Move | None = None  # the move that it does better than. The figure `other` is that move's.

    @property
    def words(self) -> str:
        return type(self).wording(self)

    def __str__(self) -> str:
        return self.words

    def to_json(self) -> dict[str, Any]:
        against = {} if self.against is None else {"against": str(self.against)}
        return {"kind": self.kind, **self.figures, **against, "words": self.words}
