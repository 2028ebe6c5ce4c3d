"""Reading a record: a position, then moves, with optional numbering and `#` comments."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from analyses.rounds.record import FORMAT, Record
from solver.errors import NotationError, Red7Error, quote
from solver.game.cards import cards_in
from solver.game.legality import play_checked, why_illegal
from solver.game.move import Move
from solver.game.rules import after
from solver.notation.moves import parse_move
from solver.notation.spelling import tidy, without_invisibles
from solver.position import Position, parse_position

_HEADER = re.compile(r"#\s*red7-solve record, format ([0-9]{1,9})")
# What may stand between moves: separators, bullets, arrows, and numbering such as 1. 2) (3) 4... "5: "
_FILLER = re.compile(r"(?:[\s,;*•]|-+>|→|-\s|\(?[0-9]+\s?(?:\.+|\)|:\s))*")
_BARE_NUMBER = re.compile(r"[0-9]+[\s,;]+(?=\S)")
_WORD = re.compile(r"[^\s,;]+")
_GAP_BEFORE_DISCARD = re.compile(r"[\s,]:\S")
_MOST_WORDS = 24  # in one move: four 5s and more, all in words


def parse_record(text: str) -> Record:
    """Errors name the line."""
    record, position = None, None
    moves, lines = [], []
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        try:
            _check_format(line)
            content = without_invisibles(line.partition("#")[0]).strip()
            if not content:
                continue
            if position is None:
                position = _start(content)
                record = Record.starting(position)
                continue
            for move in _moves(content, position):
                position = play_checked(position, move)
                moves.append(move)
                lines.append(number)
        except Red7Error as error:
            raise type(error)(f"line {number}: {error}") from error
    if record is None:
        raise NotationError("the record is empty: write a position on the first line, then the moves")
    return replace(record, moves=tuple(moves), lines=tuple(lines))


def with_moves(record: Record, text: str) -> Record:
    """The record with more moves, written as on one of its lines. Errors count the moves."""
    position, moves = record.end, []
    try:
        for move in _moves(text, position):
            position = play_checked(position, move)
            moves.append(move)
    except Red7Error as error:
        raise type(error)(f"move {len(moves) + 1}: {error}") from error
    return replace(record, moves=(*record.moves, *moves), lines=())


def _check_format(line: str) -> None:
    if (header := _HEADER.search(line)) and int(header[1]) > FORMAT:
        raise NotationError(
            f"this record has format {header[1]}, and this release reads up to {FORMAT}: upgrade red7-solve"
        )


def _start(content: str) -> Position:
    try:
        return parse_position(content)
    except NotationError as error:
        raise NotationError(
            f"{error}. A record has its position alone on the first line; put # before a title"
        ) from error


def _moves(content: str, position: Position) -> Iterator[Move]:
    """The moves of one line, each of which the caller checks before the next is read."""
    text = tidy(content, "a line of moves").rstrip(".")
    if "|" in text:
        raise NotationError(f"{quote(text)} is a second position: keep one round in each record")
    while text := _without_filler(text):
        move, written = _first_move(text, position)
        yield move
        position, text = after(position, move), text[len(written) :]


def _without_filler(text: str) -> str:
    text = _FILLER.sub("", text, count=1)
    bare = _BARE_NUMBER.match(text)
    # A number is only numbering if it cannot begin a card, as the 7 of `7 red` does.
    if bare and _longest_move(text) is None:
        return _FILLER.sub("", text[bare.end() :], count=1)
    return text


def _longest_move(text: str) -> tuple[Move, str] | None:
    for word in reversed(list(_WORD.finditer(text))[:_MOST_WORDS]):
        with suppress(NotationError):
            return parse_move(text[: word.end()]), text[: word.end()]
    return None


def _first_move(text: str, position: Position) -> tuple[Move, str]:
    """The first move, and the text that it takes up."""
    joint, written = _longest_move(text) or (parse_move(_unread(text)), text)
    gap = _GAP_BEFORE_DISCARD.search(written)
    if gap is None or not joint.plays:
        return joint, written
    # `R7 :G2` is one move or two, and never legal as both, since only one seat leads under green.
    first = parse_move(written[: gap.start()].rstrip(", "))
    if not why_illegal(position, joint):
        return joint, written
    holds = joint.discard in cards_in(position.hands[position.mover])
    pauses = not why_illegal(position, first) and after(position, first).paused
    # If the mover holds the discard, the error should be about the whole turn.
    return (joint, written) if holds and not pauses else (first, written[: gap.start()])


def _unread(text: str) -> str:
    """Text that is no move, up to where a move starts, so that the error quotes only the bad part."""
    for word in list(_WORD.finditer(text))[1:_MOST_WORDS]:
        if _longest_move(_FILLER.sub("", text[word.start() :], count=1)):
            return text[: word.start()].strip(" ,;")
    return text
