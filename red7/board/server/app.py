"""The board as an ASGI application: the page's files, and the routes on their threads."""

import asyncio
from functools import partial
from http import HTTPStatus
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from red7.board import limits
from red7.board.page import INDEX, page_files
from red7.board.replies import Refusal, refuse
from red7.board.routes import ROUTES, Dispatcher, no_such_route
from red7.board.server.guard import Guard
from red7.board.server.responses import as_response
from red7.board.server.work_queues import WorkQueue
from red7.board.sqlite_store import open_state_folder
from solver.errors import quote

_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}


class Board:
    """`app` is the ASGI application. With a `token`, every request must bring it."""

    def __init__(self, state: Path, host: str | None = None, token: str | None = None) -> None:
        self._searches = WorkQueue("searches", limits.MOST_SEARCHES, limits.SEARCH_PATIENCE_SECONDS)
        self._quick = WorkQueue("quick answers", limits.MOST_QUICK_ANSWERS, limits.QUICK_PATIENCE_SECONDS)
        self._dispatcher = Dispatcher(partial(open_state_folder, state))
        self.app = Starlette(
            routes=[
                *(Route(path, partial(self._answer, path), methods=["POST"]) for path in ROUTES),
                *(_file_route(name, text) for name, text in page_files().items()),
            ],
            middleware=[Middleware(Guard, host=host, token=token)],
            exception_handlers={HTTPException: _wrong_route, Exception: _own_fault},
        )

    def stop_searches(self) -> None:
        self._searches.stop()
        self._quick.stop()

    async def _answer(self, path: str, request: Request) -> Response:
        try:
            body = await _body(request, ROUTES[path].most_bytes)
            queue = self._quick if self._dispatcher.is_quick(path, body) else self._searches
            # Once the body is read, the only message left to receive is the disconnection.
            return as_response(await queue.run(partial(self._dispatcher.answer, path, body), request.receive))
        except Refusal as refusal:
            return as_response(refuse(refusal.status, str(refusal)))
        except ClientDisconnect:
            return as_response(refuse(HTTPStatus.BAD_REQUEST, "the body was cut short"))


def _file_route(name: str, text: str) -> Route:
    """A fixed route to text in memory, so that no request reaches the file system."""

    async def endpoint(request: Request) -> Response:
        return Response(text, media_type=_MEDIA_TYPES[Path(name).suffix])

    return Route("/" + name.removeprefix(INDEX), endpoint)


async def _body(request: Request, most: int) -> bytes:
    too_large = Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"the body is over the limit of {most:,} bytes")
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise too_large
    except TimeoutError:
        message = f"the body did not arrive within {limits.BODY_SECONDS:g} seconds"
        raise Refusal(HTTPStatus.REQUEST_TIMEOUT, message) from None
    return bytes(body)


async def _wrong_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    path = request.scope["path"]
    if error.status_code != HTTPStatus.METHOD_NOT_ALLOWED:
        return as_response(no_such_route(path))
    message = f"{quote(path)} takes only {(error.headers or {})['Allow']}"
    return as_response(refuse(error.status_code, message), error.headers)


async def _own_fault(request: Request, error: Exception) -> Response:
    message = "a fault in red7-solve: the server's terminal has the details"
    return as_response(refuse(HTTPStatus.INTERNAL_SERVER_ERROR, message))
