"""The routes, and how what goes wrong in one becomes its status."""

from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from pathlib import Path
from threading import Event
from typing import TypeAlias

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from red7.board import limits, public
from red7.board.arguments import Arguments, read_arguments
from red7.board.guard import Guard
from red7.board.page import page_routes
from red7.board.replies import Body, Refusal, refuse, reply
from red7.board.saved_games import SavedGames
from red7.board.screens import answers, puzzles, review, rounds, setup, table
from red7.board.screens.play import Play
from red7.board.work_queues import WorkQueue
from solver.errors import Cancelled, Red7Error, quote
from solver.search.budget import OutOfBudget

Answer: TypeAlias = Callable[[Arguments, Event], Body]

_UNANSWERED = (
    "the budget ran out before the answer was proved: raise time or nodes. "
    f"This server stops any search after {limits.DEADLINE_SECONDS} seconds"
)


class Board:
    """`app` is the ASGI application. With a `token`, every request must bring it."""

    def __init__(self, state: Path, host: str | None = None, token: str | None = None) -> None:
        self._searches = WorkQueue("searches", limits.MOST_SEARCHES, limits.SEARCH_PATIENCE_SECONDS)
        self._quick = WorkQueue("quick answers", limits.MOST_QUICK_ANSWERS, limits.QUICK_PATIENCE_SECONDS)
        play = Play(SavedGames(state))
        self.app = Starlette(
            routes=[
                self._route("/api/solve", public.answer_solve),
                self._route(
                    "/api/advise", public.answer_advise, lambda given: given.text("effort") == "instant"
                ),
                self._route("/api/doomed", public.answer_doomed),
                self._route("/api/moves", public.answer_moves, _always),
                self._route("/api/review", public.answer_review),
                self._route("/page/round", rounds.show, _always),
                self._route("/page/step", rounds.step, _always),
                self._route("/page/picture", rounds.picture, _always),
                self._route("/page/deal", setup.deal, _always),
                self._route("/page/draft", setup.draft, _always),
                self._route("/page/first-answer", answers.first_answer, _always),
                self._route("/page/answer", answers.deepen),
                self._route("/page/table", table.show, _always),
                self._route("/page/play/start", play.start, _always),
                self._route("/page/play/show", play.show, _always),
                self._route("/page/play/move", play.move, _always),
                self._route("/page/play/undo", play.undo, _always),
                self._route("/page/play/next", play.next_round, _always),
                self._route("/page/play/record", play.record, _always),
                self._route("/page/play/reply", play.reply),
                self._route("/page/play/hint", play.hint),
                self._route("/page/review", review.show),
                self._route("/page/puzzle", puzzles.find),
                *page_routes(),
            ],
            middleware=[Middleware(Guard, host=host, token=token)],
            exception_handlers={HTTPException: _no_such_route, Exception: _own_fault},
        )

    def stop_searches(self) -> None:
        self._searches.stop()
        self._quick.stop()

    def _route(self, path: str, answer: Answer, is_quick: Callable[[Arguments], bool] | None = None) -> Route:
        async def endpoint(request: Request) -> Response:
            try:
                given = await read_arguments(request)
                queue = self._quick if is_quick and is_quick(given) else self._searches
                # Once the body is read, the only message left to receive is the disconnection.
                return reply(await queue.run(partial(answer, given), request.receive))
            except Refusal as refusal:
                return refuse(refusal.status, str(refusal))
            except Red7Error as error:
                return refuse(HTTPStatus.BAD_REQUEST, str(error))
            except (OutOfBudget, Cancelled):
                return refuse(HTTPStatus.BAD_REQUEST, _UNANSWERED)
            except ClientDisconnect:
                return refuse(HTTPStatus.BAD_REQUEST, "the body was cut short")

        return Route(path, endpoint, methods=["POST"])


def _always(given: Arguments) -> bool:
    return True


async def _no_such_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    path = quote(request.scope["path"])
    if error.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
        message = f"{path} takes only {(error.headers or {})['Allow']}"
    else:
        message = f"there is no {path}: the API is POST /api/solve, advise, doomed, moves and review"
    return refuse(error.status_code, message, error.headers)


async def _own_fault(request: Request, error: Exception) -> Response:
    return refuse(
        HTTPStatus.INTERNAL_SERVER_ERROR, "a fault in red7-solve: the server's terminal has the details"
    )
