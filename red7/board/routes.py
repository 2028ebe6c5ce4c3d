"""Every route, as a plain function. A server or a Web Worker passes each request to the `Dispatcher`."""

from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from red7.board import limits, public
from red7.board.arguments import Arguments, parse_arguments
from red7.board.replies import Body, Refusal, Reply, refuse, reply
from red7.board.saved_games import SavedGames
from red7.board.screens import answers, puzzles, review, rounds, setup, table
from red7.board.screens.play import Play
from solver.errors import Cancelled, Red7Error, quote
from solver.search.budget import Monitor, OutOfBudget

_UNANSWERED = (
    "the budget ran out before the answer was proved: raise time or nodes. "
    f"This server stops any search after {limits.DEADLINE_SECONDS} seconds"
)
_NO_MEMORY = "there is not enough free memory for this: try again, or ask for less"


class Route(NamedTuple):
    answer: Callable[[Arguments, Monitor], Body]
    searches: bool = False  # so it may take long
    writes: bool = False  # to the store
    most_bytes: int = limits.MOST_BODY_BYTES


def _routes(database: Path) -> dict[str, Route]:
    play = Play(SavedGames(database.parent))
    return {
        "/api/solve": Route(public.answer_solve, searches=True),
        "/api/advise": Route(public.answer_advise, searches=True),
        "/api/doomed": Route(public.answer_doomed, searches=True),
        "/api/moves": Route(public.answer_moves),
        "/api/review": Route(public.answer_review, searches=True),
        "/page/round": Route(rounds.show),
        "/page/step": Route(rounds.step),
        "/page/picture": Route(rounds.picture),
        "/page/deal": Route(setup.deal),
        "/page/draft": Route(setup.draft),
        "/page/first-answer": Route(answers.first_answer),
        "/page/answer": Route(answers.deepen, searches=True),
        "/page/table": Route(table.show),
        "/page/play/start": Route(play.start, writes=True),
        "/page/play/show": Route(play.show),
        "/page/play/move": Route(play.move, writes=True),
        "/page/play/undo": Route(play.undo, writes=True),
        "/page/play/next": Route(play.next_round, writes=True),
        "/page/play/record": Route(play.record),
        "/page/play/reply": Route(play.reply, searches=True, writes=True),
        "/page/play/hint": Route(play.hint, searches=True),
        "/page/review": Route(review.show, searches=True),
        "/page/puzzle": Route(puzzles.find, searches=True),
    }


class Dispatcher:
    """`database` is the file of the store, which is made when it is first needed."""

    def __init__(self, database: Path) -> None:
        self.routes = _routes(database)

    def answer(self, path: str, body: str | bytes, monitor: Monitor) -> Reply:
        if path not in self.routes:
            return no_such_route(path)
        try:
            return reply(self.routes[path].answer(parse_arguments(body), monitor))
        except Refusal as refusal:
            return refuse(refusal.status, str(refusal))
        except Red7Error as error:
            return refuse(HTTPStatus.BAD_REQUEST, str(error))
        except (OutOfBudget, Cancelled):
            return refuse(HTTPStatus.BAD_REQUEST, _UNANSWERED)
        except MemoryError:
            return refuse(HTTPStatus.SERVICE_UNAVAILABLE, _NO_MEMORY)

    def is_quick(self, path: str, body: str | bytes) -> bool:
        """Whether the answer comes at once, and so need not wait behind searches."""
        if path != "/api/advise":
            return not (path in self.routes and self.routes[path].searches)
        try:
            return parse_arguments(body).text("effort") == "instant"
        except Red7Error:
            return True

    def writes(self, path: str) -> bool:
        return path in self.routes and self.routes[path].writes


def no_such_route(path: str) -> Reply:
    message = f"there is no {quote(path)}: the API is POST /api/solve, advise, doomed, moves and review"
    return refuse(HTTPStatus.NOT_FOUND, message)
