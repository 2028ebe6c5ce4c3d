"""Everything in a store as one JSON text, and taking such a text in without losing anything."""

import hashlib
import json
import re
from collections.abc import Iterable
from typing import Any

from red7.board.games import GAME_KINDS, PLAY
from red7.board.store import FORMAT, Document, Store
from solver.errors import Red7Error

NAME = re.compile(r"[ -~]{1,4200}")  # of a document or a kind, with room for a position
_LARGEST_NUMBER = 2**40


def export_text(store: Store) -> str:
    return json.dumps({"format": FORMAT, "documents": [each._asdict() for each in store.documents()]}) + "\n"


def read_backup(text: str | bytes, changed: float) -> list[Document]:
    """An export, or a games.json, whose games have no dates and so take theirs from `changed`."""
    try:
        content = json.loads(text)
        if content["format"] > FORMAT:
            raise Red7Error(f"it has format {content['format']}, so upgrade red7-solve")
        if content["format"] == FORMAT:
            return [_checked(Document(**fields)) for fields in content["documents"]]
        latest_first = enumerate(reversed(content["games"].items()))
        return [_checked(Document(PLAY, name, 1, changed - age, game)) for age, (name, game) in latest_first]
    except Red7Error:
        raise
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise Red7Error("it is damaged, or is no file of saved games") from None


def _checked(document: Document) -> Document:
    is_named = NAME.fullmatch(document.kind) and NAME.fullmatch(document.name)
    in_range = all(0 <= number < _LARGEST_NUMBER for number in (document.version, document.changed))
    if not (is_named and in_range and type(document.version) is int):
        raise ValueError
    return document


def import_documents(store: Store, documents: Iterable[Document]) -> int:
    """How many were new. Where two differ under one name, games are both kept; otherwise the later is."""
    return sum(_imported(store, document) for document in documents)


def _imported(store: Store, document: Document) -> bool:
    here = store.find(document.kind, document.name)
    if here is None:
        return store.put(document, None)
    if here.content == document.content:
        return False
    if document.kind in GAME_KINDS:
        return store.put(document._replace(name=name_of(document.content)), None)
    is_later = document.changed > here.changed
    return is_later and store.put(document._replace(version=here.version + 1), here.version)


def name_of(content: Any) -> str:
    """The same for the same content, so that taking it in twice keeps it once."""
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]
