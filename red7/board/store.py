"""What the board keeps: JSON documents by kind and name, each with a version that every change raises."""

import secrets
import time
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any, NamedTuple

from red7.board.replies import Refusal
from solver.errors import Red7Error

FORMAT = 2  # of the database and of an export; 1 was games.json


class Document(NamedTuple):
    kind: str
    name: str
    version: int
    changed: float  # seconds since 1970
    content: Any


class Store(ABC):
    """A place to keep documents needs only the four abstract methods, each of them atomic."""

    @abstractmethod
    def find(self, kind: str, name: str) -> Document | None: ...

    @abstractmethod
    def documents(self) -> list[Document]: ...

    @abstractmethod
    def put(self, document: Document, over: int | None) -> bool:
        """Write it, if the version stored is `over`, or with None if nothing is stored."""

    @abstractmethod
    def remove(self, document: Document) -> bool:
        """Delete it, if its version is the one stored."""

    def get(self, kind: str, name: str, version: int | None = None) -> Document:
        """With a `version`, the document must still be at it."""
        if (document := self.find(kind, name)) is None:
            raise Refusal(HTTPStatus.NOT_FOUND, "there is no such game here: it may have been deleted")
        _unless_stale(version in (None, document.version))
        return document

    def add(self, kind: str, content: Any, name: str | None = None) -> Document:
        document = Document(kind, name or secrets.token_hex(8), 1, time.time(), content)
        _unless_stale(self.put(document, None))
        return document

    def replace(self, old: Document, content: Any) -> Document:
        new = old._replace(version=old.version + 1, changed=time.time(), content=content)
        _unless_stale(self.put(new, old.version))
        return new

    def delete(self, document: Document) -> None:
        _unless_stale(self.remove(document))

    def latest(self, kinds: Collection[str]) -> list[Document]:
        """The last changed first."""
        found = [document for document in self.documents() if document.kind in kinds]
        return sorted(found, key=lambda document: -document.changed)


def _unless_stale(is_current: bool) -> None:
    if not is_current:
        raise Refusal(
            HTTPStatus.CONFLICT, "this game had moved on, perhaps in another tab, so that was not done"
        )


@contextmanager
def reading_content() -> Iterator[None]:
    """An imported document is kept as it came, so its content may be anything."""
    try:
        yield
    except Red7Error as error:
        raise Red7Error(f"this saved game is damaged: {error}") from error
    except (TypeError, ValueError, LookupError, AttributeError) as error:
        raise Red7Error("this saved game is damaged: a part of it is missing or of the wrong kind") from error
