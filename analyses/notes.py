"""What an answer leaves out, and why."""

from collections.abc import Mapping
from typing import ClassVar, Self


class Note(str):
    """A code with its figures. It reads as the sentence that `red7/wording/notes.py` has for the code."""

    sentences: ClassVar[Mapping[str, str]] = {}
    code: str
    figures: Mapping[str, object]

    def __new__(cls, code: str, /, **figures: object) -> Self:
        note = super().__new__(cls, cls.sentences.get(code, code).format_map(figures))
        note.code, note.figures = code, figures
        return note

    def __getnewargs_ex__(self) -> tuple[tuple[str], Mapping[str, object]]:
        return (self.code,), self.figures
