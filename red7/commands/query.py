"""What a command asks of each position, in a form that can be sent to another process."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

from analyses.solve.request import Request
from red7.commands.subject import Subject
from red7.terminal.streams import json_line
from solver.errors import Red7Error
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Budget, Monitor
from solver.search.prover import Prover

if TYPE_CHECKING:
    from red7.formats.rows import Row


class Answer(Protocol):
    def to_json(self) -> dict[str, Any]: ...


A = TypeVar("A", bound=Answer)
# For a request that allows one, a faster way from texts to their lines of JSON. It may leave any out.
Shortcut: TypeAlias = Callable[[Sequence[str], Request, Prover], dict[str, str]]


class Reply(NamedTuple):
    row: "Row"
    content: str | dict[str, Any]  # ready to print, or for a sheet the answer's fields
    error: str | None = None
    is_cut_short: bool = False


@dataclass(frozen=True, slots=True)
class Query(Generic[A]):
    analyse: Callable[[View[Position], Request, Monitor | None, Prover | None], A]
    request: Request
    # Takes the answer, the options that the text gave, and its place in a file. None prints JSON.
    page: Callable[[A, frozenset[str], str | None], str] | None
    sheet_fields: Sequence[str] = ()  # of the JSON, for a .csv file
    blind: bool = False  # for the lines of a file
    settings: str = ""  # beside `request`, whatever else decides the answers
    wants_fields: bool = False
    shortcut: Shortcut | None = None

    def ask(
        self, subject: Subject, monitor: Monitor, prover: Prover | None = None, row: "Row | None" = None
    ) -> str | dict[str, Any]:
        view, given = subject.read(self.request.seat)
        answer = self.analyse(view, self.request, monitor, prover)
        if self.wants_fields:
            return answer.to_json()
        if self.page is None:
            return json_line(
                answer.to_json() | row.columns_json() if row and row.columns else answer.to_json()
            )
        return self.page(answer, given, None if row is None else row.label)

    def replies_to(self, rows: Sequence["Row"], monitor: Monitor) -> list[Reply]:
        """In order, until the monitor is stopped."""
        prover = _prover_for(self.request.budget)
        prover.monitor = monitor
        lines = self._shortcut_lines(rows, prover)
        replies = []
        for row in rows:
            if monitor.stop.is_set():
                break
            line = None if row.columns or row.is_fault else lines.get(row.text)
            replies.append(Reply(row, line) if line else self._reply_to(row, monitor, prover))
        prover.release_memo()
        return replies

    def _shortcut_lines(self, rows: Sequence["Row"], prover: Prover) -> dict[str, str]:
        if self.shortcut is None or self.page is not None:
            return {}
        return self.shortcut([row.text for row in rows if not row.columns], self.request, prover)

    def _reply_to(self, row: "Row", monitor: Monitor, prover: Prover) -> Reply:
        try:
            content = self.ask(Subject(row.position(), blind=self.blind), monitor, prover, row)
        except Red7Error as error:
            return Reply(row, "", str(error))
        return Reply(row, content, is_cut_short=monitor.stop.is_set())


@lru_cache(maxsize=1)
def _prover_for(budget: Budget) -> Prover:
    """One for all the rows that a process answers: making it takes as long as several easy positions."""
    return Prover(budget)
