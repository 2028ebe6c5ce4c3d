"""Answers and refusals, as JSON."""

import json
from http import HTTPStatus
from typing import Any, NamedTuple, TypeAlias

Json: TypeAlias = dict[str, Any]
Body: TypeAlias = Json | list[Json]  # a list where `--json` prints several lines


class Refusal(Exception):
    """A request that is turned away for some cause other than its arguments."""

    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


class Reply(NamedTuple):
    status: int
    text: str


def reply(body: Body, status: int = HTTPStatus.OK) -> Reply:
    return Reply(int(status), json.dumps(body) + "\n")


def refuse(status: int, message: str) -> Reply:
    return reply({"error": message}, status)
