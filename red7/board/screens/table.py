"""A real match, followed from one seat."""

from red7.board.arguments import Arguments
from red7.board.backups import name_of
from red7.board.games import TABLE, game_as_shown, game_named
from red7.board.replies import Json
from red7.board.screens.rounds import round_data, standing_data
from red7.board.store import Document, Store
from red7.board.table_matches import YOU, Deal, TableMatch, from_browser
from solver.game.cards import set_text


def show(store: Store, given: Arguments) -> Json:
    document = game_named(store, TABLE, given)
    return _match_data(document, TableMatch.read(document.content))


def start(store: Store, given: Arguments) -> Json:
    match = TableMatch().dealt(Deal.read(given))
    return _match_data(store.add(TABLE, match.content()), match)


def deal(store: Store, given: Arguments) -> Json:
    document = game_as_shown(store, TABLE, given)
    return _saved(store, document, TableMatch.read(document.content).dealt(Deal.read(given)))


def move(store: Store, given: Arguments) -> Json:
    document = game_as_shown(store, TABLE, given)
    return _saved(store, document, TableMatch.read(document.content).after(given.needed_text("move")))


def undo(store: Store, given: Arguments) -> Json:
    document = game_as_shown(store, TABLE, given)
    return _saved(store, document, TableMatch.read(document.content).undone())


def adopt(store: Store, given: Arguments) -> Json:
    """Takes in the match that a browser kept. Two tabs may both bring it."""
    match = from_browser(given.mapping("match"))
    if not (match.rounds or (match.draft and (match.draft.hand or match.draft.palettes.strip("|")))):
        return {"game": None}
    name = name_of(match.content())
    return {"game": (store.find(TABLE, name) or store.add(TABLE, match.content(), name)).name}


def _saved(store: Store, document: Document, match: TableMatch) -> Json:
    return _match_data(store.replace(document, match.content()), match)


def _match_data(document: Document, match: TableMatch) -> Json:
    rounds, next_deal = match.rounds, match.next_deal()
    data = {
        "game": document.name,
        "version": document.version,
        "rounds": len(rounds),
        "nextDeal": next_deal and next_deal._asdict(),
    }
    if not rounds:
        return data
    last = rounds[-1]
    return data | {
        "round": round_data(last, YOU),
        "standing": standing_data(rounds, YOU),
        "scored": set_text(last.scored_cards) if last.in_match and last.end.is_over else "",
        "settings": match.empty_deal()._asdict(),
    }
