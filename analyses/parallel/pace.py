"""Cutting work into tasks that are long enough to hide the cost of sending them to a worker."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

_Item = TypeVar("_Item")
_FASTEST_GROWTH = 8  # a few easy items say little about the next thousand


class Pace:
    """Sizes each task by how long the last one took. No result may depend on the cuts."""

    def __init__(self, seconds: float, largest: int) -> None:
        self._seconds, self._largest, self._size = seconds, largest, 1

    def cut(self, items: Sequence[_Item]) -> Iterator[Sequence[_Item]]:
        at = 0
        while task := items[at : at + self._size]:
            at += len(task)
            yield task

    def note(self, items: int, seconds: float) -> None:
        fitting = int(items * self._seconds / max(seconds, 1e-6))
        self._size = max(1, min(fitting, _FASTEST_GROWTH * items, self._largest))
