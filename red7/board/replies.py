"""Answers and refusals, as JSON."""

import json
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any, TypeAlias

from starlette.responses import Response

Json: TypeAlias = dict[str, Any]
Body: TypeAlias = Json | list[Json]  # a list where `--json` prints several lines


class Refusal(Exception):
    """A request that is turned away for some cause other than its arguments."""

    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


def reply(body: Body, status: int = HTTPStatus.OK, headers: Mapping[str, str] | None = None) -> Response:
    return Response(json.dumps(body) + "\n", status, headers, media_type="application/json")


def refuse(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        headers = {"Retry-After": "1"}
    return reply({"error": message}, status, headers)
