"""What the coach keeps beside the games: uploaded records, each round's account, and the drills."""

import math
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from analyses.coach.accounts import Account, Place, Slip
from analyses.coach.coach import PlayedRound, seated_rounds
from analyses.coach.drills import Drill
from analyses.coach.report import Fault
from analyses.rounds.reading import parse_record
from analyses.rounds.record import Record
from red7.board.backups import name_of
from red7.board.games import GAME_KINDS, rounds_in
from red7.board.store import Document, Store, reading_content
from red7.formats.records import rounds_in_text
from red7.wording.games import DAMAGED, title
from solver.errors import Red7Error
from solver.game.variant import Mode
from solver.notation.moves import parse_move
from solver.position import parse_position
from solver.search.networks import network_file

if TYPE_CHECKING:  # the other screens do not wait for it
    from fsrs import Card

UPLOAD, ACCOUNT, DRILL = "upload", "account", "drill"


def own_rounds(documents: Sequence[Document], faults: list[Fault]) -> Iterator[PlayedRound]:
    """Of the games and the uploads, the earliest first. Each heading names the player's seat."""
    for document in sorted(documents, key=lambda each: each.changed):
        try:
            with reading_content():
                found = list(rounds_of_document(document, faults))
        except Red7Error as error:
            faults.append(Fault(DAMAGED, None, str(error)))
        else:
            yield from found


def rounds_of_document(document: Document, faults: list[Fault]) -> Iterator[PlayedRound]:
    """A game's round counts once it is over for its player."""
    rounds: Iterator[PlayedRound | Fault] = iter(())
    seat = None
    if document.kind == UPLOAD:
        content = document.content
        rounds, seat = rounds_in_text(str(content["name"]), content["text"]), content["seat"]
    elif document.kind in GAME_KINDS:
        records = rounds_in(document)
        rounds = (
            PlayedRound(Place(title(records), number), record)
            for number, record in enumerate(records, 1)
            if record.end.is_over or (record.heading.seat or 1) - 1 not in record.end.seats_in
        )
    for (place, record), player in seated_rounds(rounds, seat, faults.append):
        yield PlayedRound(place, replace(record, heading=record.heading._replace(seat=player)))


def account_name(record: Record) -> str:
    """Another engine judges the round anew."""
    return name_of([str(record), _engine_mark(record.start.variant.mode)])


@cache
def _engine_mark(mode: Mode) -> int:
    """Of this mode's network alone, since the static site fetches each when it is needed."""
    return zlib.crc32(network_file(mode).read_bytes())


def account_content(account: Account) -> dict[str, Any]:
    slips = [
        [slip.number, *map(str, (slip.position, slip.played, slip.best)), slip.lost, slip.is_costly]
        for slip in account.slips
    ]
    return account._asdict() | {"slips": slips}


def read_account(content: Any, place: Place) -> Account | None:
    """None if it is damaged, so that the round is judged again."""
    with suppress(Red7Error), reading_content():
        slips = []
        for number, text, played, best, lost, is_costly in content["slips"]:
            position, moves = parse_position(text), (parse_move(played), parse_move(best))
            for move in moves:
                position.play(move)
            slips.append(Slip(place, int(number), None, position, *moves, _figure(lost), bool(is_costly)))
        decisions, lost, luck, share = (
            _figure(content[name]) for name in ("decisions", "lost", "luck", "share")
        )
        won = None if content["won"] is None else bool(content["won"])
        return Account(int(decisions), lost, luck, won, share, bool(content["is_scored"]), tuple(slips))
    return None


def _figure(value: float) -> float:
    if not math.fabs(value) < 1000:
        raise ValueError
    return value


class KeptDrill(NamedTuple):
    document: Document
    drill: Drill
    card: "Card"

    @classmethod
    def read(cls, document: Document) -> "KeptDrill":
        from fsrs import Card

        with reading_content():
            content = document.content
            so_far, wrong = parse_record(content["record"]), parse_move(content["wrong"])
            so_far.end.play(wrong)
            card = Card.from_dict(content["card"])
            if card.due.tzinfo is None:
                raise ValueError
            return cls(document, Drill(so_far, wrong, bool(content["is_starter"])), card)

    def rescheduled(self, store: Store, is_right: bool) -> "KeptDrill":
        """Refused if it has been answered since it was read."""
        from fsrs import Rating, Scheduler

        with reading_content():
            card, _ = Scheduler().review_card(self.card, Rating.Good if is_right else Rating.Again, now())
        document = store.replace(self.document, self.document.content | {"card": card.to_dict()})
        return KeptDrill(document, self.drill, card)


def keep_drill(store: Store, drill: Drill) -> Document:
    """One that is already kept stays. A new one has no date, so that imported practice outranks it."""
    from fsrs import Card

    record = str(drill.so_far)
    content = {"record": record, "wrong": str(drill.wrong), "is_starter": drill.is_starter}
    name = name_of(record)
    store.put(Document(DRILL, name, 1, 0, content | {"card": Card(0, due=now()).to_dict()}), None)
    return store.get(DRILL, name)


def drills_by_date(documents: Sequence[Document]) -> list[KeptDrill]:
    """The soonest due first, without any that is damaged."""
    found = []
    for document in documents:
        if document.kind == DRILL:
            with suppress(Red7Error):
                found.append(KeptDrill.read(document))
    return sorted(found, key=lambda kept: kept.card.due)


def now() -> datetime:
    return datetime.now(UTC)
