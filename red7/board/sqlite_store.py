"""The store as one SQLite file, which several servers may share."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http import HTTPStatus
from pathlib import Path
from typing import Any

from red7.board.backups import import_documents, read_backup
from red7.board.replies import Refusal
from red7.board.store import FORMAT, Document, Store
from solver.errors import Red7Error, quote_path

_LOCK_SECONDS = 20
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS documents (
    kind TEXT NOT NULL, name TEXT NOT NULL, version INTEGER NOT NULL, changed REAL NOT NULL,
    content TEXT NOT NULL, PRIMARY KEY (kind, name)
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_THAT_VERSION = "WHERE kind = ? AND name = ? AND version = ?"


class SqliteStore(Store):
    def __init__(self, file: Path) -> None:
        self._file = file

    def find(self, kind: str, name: str) -> Document | None:
        return next(iter(self._selected("WHERE kind = ? AND name = ?", kind, name)), None)

    def documents(self) -> list[Document]:
        return self._selected("")

    def put(self, document: Document, over: int | None) -> bool:
        kind, name, *values = document._replace(content=json.dumps(document.content))
        if over is None:
            return self._changes(
                "INSERT OR IGNORE INTO documents VALUES (?, ?, ?, ?, ?)", kind, name, *values
            )
        update = f"UPDATE documents SET version = ?, changed = ?, content = ? {_THAT_VERSION}"
        return self._changes(update, *values, kind, name, over)

    def remove(self, document: Document) -> bool:
        return self._changes(f"DELETE FROM documents {_THAT_VERSION}", *document[:3])

    def _selected(self, condition: str, *values: str) -> list[Document]:
        with self._connection() as database:
            rows = database.execute(f"SELECT * FROM documents {condition}", values).fetchall()
        return [Document(*row)._replace(content=json.loads(row[-1])) for row in rows]

    def _changes(self, statement: str, *values: Any) -> bool:
        with self._connection() as database:
            return database.execute(statement, values).rowcount == 1

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        """Each statement is a transaction of its own."""
        try:
            with closing(sqlite3.connect(self._file, _LOCK_SECONDS, isolation_level=None)) as database:
                (found,) = database.execute("PRAGMA user_version").fetchone()
                if found > FORMAT:
                    raise _unusable(self._file, f"it has format {found}, so upgrade red7-solve")
                if not found:
                    database.executescript(_SCHEMA)
                yield database
        except sqlite3.DatabaseError as error:
            raise _unusable(
                self._file, f"{error}; mend that, or choose another folder with --state"
            ) from error


def open_state_folder(folder: Path) -> Store:
    """Takes in the games.json of release 0.1.0, and leaves it as games.json.bak."""
    store, old = SqliteStore(folder / "games.sqlite"), folder / "games.json"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with suppress(FileNotFoundError):  # there is none, or another request has just taken it in
            import_documents(store, read_backup(old.read_bytes(), old.stat().st_mtime))
            old.replace(folder / "games.json.bak")
    except OSError as error:
        cause = f"{(error.strerror or 'unusable').lower()}; choose another folder with --state"
        raise _unusable(Path(error.filename or folder), cause) from error
    except Red7Error as error:
        raise _unusable(old, f"{error}; move it away, or choose another folder with --state") from error
    return store


def _unusable(path: Path, cause: str) -> Refusal:
    return Refusal(
        HTTPStatus.SERVICE_UNAVAILABLE, f"cannot use the saved games in {quote_path(path)}: {cause}"
    )
