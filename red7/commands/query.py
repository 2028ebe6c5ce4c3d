"""What a command asks of each position, in a form that can be sent to another process."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

from analyses.solve.request import Request
from red7.commands.subject import Subject
from red7.terminal.streams import json_line
from solver.errors import Red7Error
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Monitor
from solver.search.engine import Engine

if TYPE_CHECKING:
    from red7.formats.rows import Row


class Answer(Protocol):
    def to_json(self) -> dict[str, Any]: ...


A = TypeVar("A", bound=Answer)


class Reply(NamedTuple):
    row: "Row"
    content: str | dict[str, Any]  # ready to print, or for a sheet the answer's fields
    error: str | None = None
    is_cut_short: bool = False


@dataclass(frozen=True, slots=True)
class Query(Generic[A]):
    analyse: Callable[[View[Position], Request, Monitor | None, Engine | None], A]
    request: Request
    # Takes the answer, the options that the text gave, and its place in a file. None prints JSON.
    page: Callable[[A, frozenset[str], str | None], str] | None
    sheet_fields: Sequence[str] = ()  # of the JSON, for a .csv file
    blind: bool = False  # for the lines of a file
    settings: str = ""  # beside `request`, whatever else decides the answers
    wants_fields: bool = False

    def ask(
        self, subject: Subject, monitor: Monitor, engine: Engine | None = None, row: "Row | None" = None
    ) -> str | dict[str, Any]:
        view, given = subject.read()
        answer = self.analyse(view, self.request, monitor, engine)
        if self.wants_fields:
            return answer.to_json()
        if self.page is None:
            return json_line(
                answer.to_json() | row.columns_json() if row and row.columns else answer.to_json()
            )
        return self.page(answer, given, None if row is None else row.label)

    def reply_to(self, row: "Row", monitor: Monitor, engine: Engine) -> Reply:
        try:
            content = self.ask(Subject(row.position(), blind=self.blind), monitor, engine, row)
        except Red7Error as error:
            return Reply(row, "", str(error))
        return Reply(row, content, is_cut_short=monitor.stop.is_set())
