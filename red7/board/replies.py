"""Answers and refusals, as JSON."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any, TypeAlias

from starlette.responses import Response

from red7.terminal.streams import json_line

Json: TypeAlias = dict[str, Any]


class Refusal(Exception):
    """A request that is turned away for some cause other than its arguments."""

    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


def reply(fields: Json, status: int = HTTPStatus.OK, headers: Mapping[str, str] | None = None) -> Response:
    """The very line that `--json` prints."""
    return Response(json_line(fields), status, headers, media_type="application/json")


def refuse(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        headers = {"Retry-After": "1"}
    return reply({"error": message}, status, headers)
