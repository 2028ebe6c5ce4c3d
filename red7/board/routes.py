"""Every route, as a plain function. A server or a Web Worker passes each request to the `Dispatcher`."""

from collections.abc import Callable
from http import HTTPStatus
from typing import NamedTuple

from red7.board import limits, public
from red7.board.arguments import parse_arguments
from red7.board.replies import Body, Refusal, Reply, refuse, reply
from red7.board.screens import (
    answers,
    coach,
    drills,
    equilibrium,
    games,
    play,
    puzzles,
    review,
    rounds,
    setup,
    table,
)
from red7.board.store import Store
from solver.errors import Cancelled, Red7Error, quote
from solver.search.budget import Monitor, OutOfBudget

_UNANSWERED = (
    "the budget ran out before the answer was proved: raise time or nodes. "
    f"This server stops any search after {limits.DEADLINE_SECONDS} seconds"
)
_NO_MEMORY = "there is not enough free memory for this: try again, or ask for less"


class Route(NamedTuple):
    """`answer` takes the store if it `reads` or `writes`, the arguments, and a monitor if it `searches`."""

    answer: Callable[..., Body]
    reads: bool = False
    writes: bool = False
    searches: bool = False
    most_bytes: int = limits.MOST_BODY_BYTES


ROUTES = {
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
    "/page/equilibrium": Route(equilibrium.show, searches=True),
    "/page/table/start": Route(table.start, writes=True),
    "/page/table/show": Route(table.show, reads=True),
    "/page/table/deal": Route(table.deal, writes=True),
    "/page/table/move": Route(table.move, writes=True),
    "/page/table/undo": Route(table.undo, writes=True),
    "/page/table/adopt": Route(table.adopt, writes=True, most_bytes=limits.MOST_RECORD_BYTES),
    "/page/play/start": Route(play.start, writes=True),
    "/page/play/show": Route(play.show, reads=True),
    "/page/play/move": Route(play.move, writes=True),
    "/page/play/undo": Route(play.undo, writes=True),
    "/page/play/next": Route(play.next_round, writes=True),
    "/page/play/reply": Route(play.reply, writes=True, searches=True),
    "/page/play/hint": Route(play.hint, reads=True, searches=True),
    "/page/games/list": Route(games.listing, reads=True),
    "/page/games/record": Route(games.record, reads=True),
    "/page/games/delete": Route(games.delete, writes=True),
    "/page/games/export": Route(games.export_all, reads=True),
    "/page/games/import": Route(games.import_all, writes=True, most_bytes=limits.MOST_IMPORT_BYTES),
    "/page/review": Route(review.show, searches=True, most_bytes=limits.MOST_RECORD_BYTES),
    "/page/review/text": Route(review.text_of_file, most_bytes=limits.MOST_RECORD_BYTES),
    "/page/coach/show": Route(coach.show, writes=True, searches=True),
    "/page/coach/judge": Route(coach.judge_round, writes=True, searches=True),
    "/page/coach/upload": Route(coach.upload, writes=True, most_bytes=limits.MOST_RECORD_BYTES),
    "/page/coach/remove": Route(coach.remove_upload, writes=True),
    "/page/drills/next": Route(drills.next_drill, writes=True, searches=True),
    "/page/drills/answer": Route(drills.answer, writes=True, searches=True),
    "/page/drills/remove": Route(drills.remove, writes=True),
    "/page/puzzle": Route(puzzles.find, searches=True),
}


class Dispatcher:
    """`open_store` is called for each request that needs the store, so the others work without one."""

    def __init__(self, open_store: Callable[[], Store]) -> None:
        self._open_store = open_store

    def answer(self, path: str, body: str | bytes, monitor: Monitor) -> Reply:
        if (route := ROUTES.get(path)) is None:
            return no_such_route(path)
        try:
            store = [self._open_store()] if route.reads or route.writes else []
            return reply(route.answer(*store, parse_arguments(body), *[monitor] * route.searches))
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
            return not (path in ROUTES and ROUTES[path].searches)
        try:
            return parse_arguments(body).text("effort") == "instant"
        except Red7Error:
            return True

    def writes(self, path: str) -> bool:
        return path in ROUTES and ROUTES[path].writes


def no_such_route(path: str) -> Reply:
    message = f"there is no {quote(path)}: the API is POST /api/solve, advise, doomed, moves and review"
    return refuse(HTTPStatus.NOT_FOUND, message)
