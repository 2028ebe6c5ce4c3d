"""A reply as Starlette sends it."""

from collections.abc import Mapping
from http import HTTPStatus

from starlette.responses import Response

from red7.board.replies import Reply


def as_response(reply: Reply, headers: Mapping[str, str] | None = None) -> Response:
    if reply.status == HTTPStatus.TOO_MANY_REQUESTS:
        headers = {"Retry-After": "1"}
    return Response(reply.text, reply.status, headers, media_type="application/json")
