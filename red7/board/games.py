"""The two kinds of game that the store keeps, each as its rounds."""

from analyses.rounds.game import rounds_of
from analyses.rounds.record import Record
from red7.board import limits
from red7.board.arguments import Arguments
from red7.board.saved_games import SavedGame
from red7.board.store import Document, Store
from red7.board.table_matches import TableMatch
from solver.errors import Red7Error

PLAY, TABLE = GAME_KINDS = ("play", "table")


def game_named(store: Store, kind: str, given: Arguments) -> Document:
    return store.get(kind, given.needed_name("game"))


def game_as_shown(store: Store, kind: str, given: Arguments) -> Document:
    """For a change, which must name the version that it was made on."""
    if (version := given.whole("version", 0, limits.MOST_SEED)) is None:
        raise Red7Error("version is missing: reload the page")
    return store.get(kind, given.needed_name("game"), version)


def rounds_in(document: Document) -> tuple[Record, ...]:
    """A round against the engine shows every hand only once it is over."""
    if document.kind == TABLE:
        return TableMatch.read(document.content).rounds
    game = SavedGame.read(document.content).replayed()
    *earlier, last = rounds_of(game)
    return (*earlier, last if last.end.is_over else last.seen_by(game.seat - 1, game.open))
