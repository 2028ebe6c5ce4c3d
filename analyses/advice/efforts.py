"""The levels of effort, apart from the engine, so that a flag can name them without loading it."""

from typing import Literal, TypeAlias, get_args

Effort: TypeAlias = Literal["instant", "normal", "deep"]
EFFORTS: tuple[Effort, ...] = get_args(Effort)
