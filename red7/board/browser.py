"""The board inside a Web Worker, where `static/site/worker.js` passes each request to `Worker.answer`."""

import gc
import io
import json
import os
import sys
from collections.abc import Callable, Iterable
from functools import cache
from importlib import invalidate_caches
from pathlib import Path
from threading import Event
from time import monotonic
from typing import TYPE_CHECKING, Any
from zipfile import ZipFile

from red7.board.replies import Json
from red7.board.store import Document, Store
from solver.search.budget import Monitor

if TYPE_CHECKING:
    from red7.board.routes import Dispatcher

_POLL_SECONDS = 0.06


class SnapshotStore(Store):
    """Python cannot wait for IndexedDB. So it works on a copy, whose `changes` the page then commits.

    A row is a `Document` with its content as JSON text.
    """

    def __init__(self, rows: Iterable[Json]) -> None:
        self._before = {(row["kind"], row["name"]): row for row in rows}
        self._rows = dict(self._before)

    def find(self, kind: str, name: str) -> Document | None:
        row = self._rows.get((kind, name))
        return None if row is None else _document(row)

    def documents(self) -> list[Document]:
        return list(map(_document, self._rows.values()))

    def put(self, document: Document, over: int | None) -> bool:
        key = document.kind, document.name
        if is_current := _version(self._rows.get(key)) == over:
            self._rows[key] = document._asdict() | {"content": json.dumps(document.content)}
        return is_current

    def remove(self, document: Document) -> bool:
        key = document.kind, document.name
        if is_current := _version(self._rows.get(key)) == document.version:
            del self._rows[key]
        return is_current

    def changes(self) -> list[Json]:
        """Each holds only if the stored version is still `over`. With no `row`, it is a deletion."""
        return [
            {"key": key, "over": _version(self._before.get(key)), "row": self._rows.get(key)}
            for key in self._before | self._rows
            if self._before.get(key) is not self._rows.get(key)
        ]


def _document(row: Json) -> Document:
    return Document(**row)._replace(content=json.loads(row["content"]))


def _version(row: Json | None) -> int | None:
    return None if row is None else int(row["version"])


class PolledStop(Event):
    """No other thread can set it, so it asks the page now and then."""

    def __init__(self, is_unwanted: Callable[[], bool]) -> None:
        super().__init__()
        self._is_unwanted = is_unwanted
        self._next_poll = monotonic() + _POLL_SECONDS
        self.was_seen = False

    def is_set(self) -> bool:
        if not self.was_seen and monotonic() >= self._next_poll:
            self.was_seen = self._is_unwanted()
            self._next_poll = monotonic() + _POLL_SECONDS
        return self.was_seen or super().is_set()


class MissingPart(BaseException):
    """No handler of errors may catch it: the page fetches the part, and asks again."""


class Worker:
    """`missing` names the parts that are yet to be fetched: top modules, and files under `root`."""

    def __init__(self, root: str, missing: Iterable[str]) -> None:
        self._root, self._missing = Path(root), set(missing)
        sys.addaudithook(self._refuse_missing_parts)

    def install(self, name: str, archive: bytes) -> None:
        self._missing.discard(name)
        with ZipFile(io.BytesIO(archive)) as files:
            files.extractall(self._root)
        invalidate_caches()

    def answer(self, path: str, body: str, rows: str, is_unwanted: Callable[[], bool]) -> str:
        """JSON. A request that is `stopped` or has a part `missing` changes nothing, and is repeated."""
        store, stop = SnapshotStore(json.loads(rows)), PolledStop(is_unwanted)
        try:
            reply = _dispatcher_type()(lambda: store).answer(path, body, Monitor(stop=stop))
        except MissingPart as part:
            return json.dumps({"missing": part.args[0]})
        finally:
            gc.collect()  # or a memo in a cycle would still hold its memory when the next is made
        if stop.was_seen:
            return json.dumps({"stopped": True})
        return json.dumps(reply._asdict() | {"changes": store.changes()})

    def _refuse_missing_parts(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "import":
            name = arguments[0].partition(".")[0]
        elif event == "open":
            name = str(arguments[0]).removeprefix(f"{self._root}{os.sep}")
        else:
            return
        if name in self._missing:
            raise MissingPart(name)


@cache
def _dispatcher_type() -> "type[Dispatcher]":
    """Imported in a request, since the routes may need a library that is yet to be fetched."""
    from red7.board.routes import Dispatcher

    gc.freeze()  # so that collecting after each request need not walk the modules
    return Dispatcher
