"""The list of past games, their records, and the backup of everything."""

import time

from analyses.rounds.record import rounds_text
from red7.board.arguments import Arguments
from red7.board.backups import export_text, import_documents, read_backup
from red7.board.games import GAME_KINDS, PLAY, game_as_shown, game_named, rounds_in
from red7.board.replies import Json
from red7.board.store import Document, Store
from red7.wording import games as wording
from solver.errors import Red7Error

_AT_A_TIME = 20  # each is replayed


def listing(store: Store, given: Arguments) -> Json:
    documents, skip = store.latest(GAME_KINDS), given.whole("skip", 0, 10**9) or 0
    return {"games": [_row(each) for each in documents[skip : skip + _AT_A_TIME]], "count": len(documents)}


def _row(document: Document) -> Json:
    row = {"kind": document.kind, "game": document.name, "version": document.version}
    row |= {"changed": document.changed}
    try:
        rounds = rounds_in(document)
    except Red7Error as error:
        return row | {"title": wording.DAMAGED, "state": str(error), "isDamaged": True}
    return row | {
        "title": wording.title(rounds),
        "state": wording.state(rounds),
        "rounds": len(rounds),
        "isOver": wording.is_over(rounds),
    }


def record(store: Store, given: Arguments) -> Json:
    """Of every round."""
    return {"record": rounds_text(rounds_in(game_named(store, _kind(given), given)))}


def delete(store: Store, given: Arguments) -> Json:
    store.delete(game_as_shown(store, _kind(given), given))
    return {}


def _kind(given: Arguments) -> str:
    return given.choice("kind", GAME_KINDS) or PLAY


def export_all(store: Store, given: Arguments) -> Json:
    return {"text": export_text(store)}


def import_all(store: Store, given: Arguments) -> Json:
    try:
        documents = read_backup(given.needed_text("text"), time.time())
    except Red7Error as error:
        raise Red7Error(f"cannot import this file: {error}") from error
    return {"words": wording.imported(import_documents(store, documents), len(documents))}
