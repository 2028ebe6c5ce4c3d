"""What a command asks of each position, in a form that can be sent to another process."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from analyses.solve.request import Request
from red7.commands.subject import Subject
from red7.formats.text import Line
from red7.terminal.streams import json_line
from solver.errors import Red7Error
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Monitor
from solver.search.engine import Engine


class Answer(Protocol):
    def to_json(self) -> dict[str, Any]: ...


A = TypeVar("A", bound=Answer)


class Reply(NamedTuple):
    line: int
    text: str  # ready to print, or the cause of an error
    is_error: bool = False


@dataclass(frozen=True, slots=True)
class Query(Generic[A]):
    analyse: Callable[[View[Position], Request, Monitor | None, Engine | None], A]
    request: Request
    # Takes the answer, the options that the text gave, and its line in a file. None prints JSON.
    page: Callable[[A, frozenset[str], int | None], str] | None
    blind: bool = False  # for the lines of a file

    def ask(
        self, subject: Subject, monitor: Monitor, engine: Engine | None = None, line: int | None = None
    ) -> str:
        view, given = subject.read()
        answer = self.analyse(view, self.request, monitor, engine)
        return json_line(answer.to_json()) if self.page is None else self.page(answer, given, line)

    def reply_to(self, line: Line, monitor: Monitor, engine: Engine) -> Reply:
        number, text = line
        try:
            return Reply(number, self.ask(Subject(text, blind=self.blind), monitor, engine, number))
        except Red7Error as error:
            return Reply(number, str(error), is_error=True)
