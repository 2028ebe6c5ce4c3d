"""Reading a record: for each round a position, then its moves, among titles, comments and results."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from analyses.rounds.heading import Heading, heading_in
from analyses.rounds.record import Record
from analyses.rounds.written_moves import check_main_line, is_proved_stuck, legal_moves_in, without_side_lines
from solver.errors import NotationError, Red7Error, quote
from solver.game.cards import cards_in, set_text
from solver.game.move import PASS, Move
from solver.notation.likeness import holds_cards, is_meant_as_position, refuse_stray_option
from solver.notation.spelling import without_invisibles
from solver.notation.writing import switch_texts
from solver.position import Position, parse_position, read_position

MOST_ROUNDS = 100_000
_COMMENT = re.compile(r"#.*|\{[^}]*(?P<closed>\})?")
_RESULT = re.compile(
    r"""(?:^|[\s,;])(?:result[\s:]*)?[("]?
    (?:(?P<scores>[0-9]{1,3}(?:\s?[-–]\s?[0-9]{1,3}){1,3})|seat\s(?P<winner>[0-9])\s(?:wins|won))[)".]?$""",
    re.VERBOSE | re.IGNORECASE,
)
_LONGEST_RESULT = 40
_UNCLOSED = "a side line begins with a bracket that is never closed"


class _Line(NamedTuple):
    number: int
    content: str  # without its comments
    heading: Heading | None  # if one stands between this line and the one before


def parse_record(text: str) -> Record:
    """The last round, as far as it is written. Errors name the line."""
    return parse_rounds(text)[-1]


def parse_rounds(text: str) -> list[Record]:
    """Every round. A later one goes on from the one before, unless it has a heading or a `score=`."""
    rounds: list[Record] = []
    lines = list(_contents(text))
    if not lines:
        raise NotationError("the record is empty: write a position on the first line, then the moves")
    starts = [at for at, line in enumerate(lines) if is_meant_as_position(line.content)]
    if not starts:  # so that the error is about the line that was meant as one
        starts = [next((at for at, line in enumerate(lines) if holds_cards(line.content)), 0)]
    _check_titles(lines[: starts[0]])
    if len(starts) > MOST_ROUNDS:
        raise NotationError(
            f"the record has {len(starts):,} rounds: keep at most {MOST_ROUNDS:,} in one file"
        )
    for above, start, stop in zip([-1, *starts], starts, [*starts[1:], len(lines)], strict=False):
        if rounds:
            rounds[-1] = with_last_passes(rounds[-1])
        heading = next(filter(None, [line.heading for line in reversed(lines[above + 1 : start + 1])]), None)
        with _naming(lines[start].number):
            record = _started(lines[start].content, heading, rounds[-1] if rounds else None)
        rounds.append(_played(record, lines[start + 1 : stop], is_last=stop == len(lines)))
    return rounds


def with_moves(record: Record, text: str) -> Record:
    """The record with more moves, written as on one of its lines. Errors count the moves."""
    moves: list[Move] = []
    try:
        check_main_line(text)
        text, depth = without_side_lines(text)
        if depth:
            raise NotationError(_UNCLOSED)
        moves.extend(legal_moves_in(text, record.end))
    except Red7Error as error:
        raise type(error)(f"move {len(moves) + 1}: {error}") from error
    return replace(record, moves=(*record.moves, *moves), lines=())


def with_last_passes(record: Record) -> Record:
    """Finished, if all that it lacks is the passes of seats that are proved stuck."""
    longer = record
    while is_proved_stuck(longer.end):
        longer = replace(longer, moves=(*longer.moves, PASS), lines=longer.lines + longer.lines[-1:])
    return longer if longer.end.is_over else record


@contextmanager
def _naming(number: int) -> Iterator[None]:
    try:
        yield
    except Red7Error as error:
        raise type(error)(f"line {number}: {error}") from error


def _contents(text: str) -> Iterator[_Line]:
    """Each line that says something."""
    opened_on = None  # the line of a { that is still open
    heading = None
    for number, line in enumerate(re.split(r"\r\n|\r|\n", without_invisibles(text)), 1):
        with _naming(number):
            heading = heading_in(line) or heading
        line = line if opened_on is None else "{" + line
        last = [*_COMMENT.finditer(line)][-1:]
        is_open = any(comment[0].startswith("{") and not comment["closed"] for comment in last)
        opened_on = (opened_on or number) if is_open else None
        content, with_braces = _COMMENT.sub(" ", line).strip(), line.partition("#")[0].strip()
        if re.fullmatch(r"[\s/|]*/[\s/|]*(?:\w+\s*=.*)?", content):  # the braces held lists of cards
            content = with_braces
        if content:
            yield _Line(number, content, heading)
            heading = None
    if opened_on is not None:
        raise NotationError(f"line {opened_on}: the comment that begins with {{ has no }}")


def _check_titles(lines: list[_Line]) -> None:
    """Of the lines that are to be skipped."""
    for number, content, _ in lines:
        with _naming(number):
            refuse_stray_option(content)
            if holds_cards(content):
                raise NotationError(
                    f"{quote(content)} holds cards, but is neither a position (hand/palette | hand/palette) "
                    "nor the moves of a round: mend it, or if it is a title put # before it"
                )


def _played(record: Record, lines: list[_Line], is_last: bool) -> Record:
    depth = opened_on = 0  # of the side line that is still open
    for at, (number, content, _) in enumerate(lines):
        opened_on = opened_on if depth else number
        try:
            with _naming(number):
                refuse_stray_option(content)
                if not (record.moves or depth):
                    check_main_line(content)
                content, depth = without_side_lines(content, depth)
                result = _RESULT.search(content, max(0, len(content) - _LONGEST_RESULT))
                moves = tuple(legal_moves_in(content[: result.start()] if result else content, record.end))
        except NotationError:
            if is_last or not with_last_passes(record).end.is_over:
                raise
            _check_titles(lines[at:])  # what is left is the title of the next round
            return record
        record = replace(record, moves=record.moves + moves, lines=record.lines + (number,) * len(moves))
        if result:
            record = with_last_passes(record)
            with _naming(number):
                _check_result(record.end, result)
    if depth:
        raise NotationError(f"line {opened_on}: {_UNCLOSED}")
    return record


def _started(content: str, heading: Heading | None, earlier: Record | None) -> Record:
    """A round under a heading of its own was saved whole, so it takes nothing from the one before."""
    start = _start(content, None if heading else earlier)
    heading = heading or (earlier.heading if earlier else Heading())
    if heading.seat and heading.seat > start.players:
        raise NotationError(
            f"the heading names seat {heading.seat}, but this round has {start.players} seats"
        )
    return replace(Record.starting(start), heading=heading)


def _start(content: str, earlier: Record | None) -> Position:
    position, given = read_position(content)
    if earlier is None or earlier.start.players != position.players:
        return position
    before = earlier.start
    options = [f"mode={before.variant.mode}", *switch_texts(before.variant)] if "mode" not in given else []
    content = " ".join([content, *(option for option in options if option.partition("=")[0] not in given)])
    position = parse_position(content)
    if "score" in given or not (position.variant.scoring and before.variant.scoring):
        return position
    return _carried_on(position, "gone" in given, earlier)


def _carried_on(position: Position, has_gone: bool, earlier: Record) -> Position:
    """With the scores and the scored cards that the round before leaves, unless that ended its match."""
    end, cure = earlier.end, "or give this round its own score="
    if not end.is_over:
        raise NotationError(f"the round before is unfinished, so the scores are not known: finish it, {cure}")
    scores, scored = earlier.scores, earlier.scored_cards
    if earlier.match_winners:
        return position
    if has_gone:
        return replace(position, scores=scores)
    if dealt := scored & ~position.unseen:
        verb = "was" if len(cards_in(dealt)) == 1 else "were"
        raise NotationError(f"{set_text(dealt)} {verb} scored earlier in the match: deal other cards, {cure}")
    unknown = min(position.deck_unknown, position.undealt - scored.bit_count())
    if unknown < 0:
        raise NotationError(f"too few cards are left for this round: write fewer ?, {cure}")
    return replace(position, scores=scores, gone=scored, deck_unknown=unknown)


def _check_result(end: Position, result: re.Match[str]) -> None:
    """It may be 1 for the winner, the round's points or the scores of the match."""
    written = quote(result[0].strip(" ,;"))
    if not end.is_over:
        raise NotationError(
            f"the result {written} comes while seat {end.turn} is to move: if it went out, write its pass"
        )
    figures = tuple(map(int, re.findall("[0-9]+", result["scores"] or "")))
    won = [seat == end.seats_in[0] for seat in range(end.players)]
    points = tuple(end.winning_points * each for each in won)
    totals = tuple(map(sum, zip(end.scores, points, strict=True)))
    if figures not in (tuple(won), points, totals) and result["winner"] != str(end.winner):
        score = f", for {end.winning_points} points" * end.variant.scoring
        raise NotationError(
            f"the result {written} contradicts the moves, by which seat {end.winner} wins{score}"
        )
