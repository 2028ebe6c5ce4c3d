"""Reading a record: for each round a position, then its moves, among titles, comments and results."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, pairwise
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
    heading: Heading | Red7Error | None  # if one stands between this line and the one before


class _Titles(NamedTuple):
    """The lines above a position, among which its heading may stand."""

    lines: list[_Line]
    are_first: bool  # in the text, so that no round has read them


def parse_record(text: str) -> Record:
    """The last round, as far as it is written. Errors name the line."""
    return parse_rounds(text)[-1]


def parse_rounds(text: str) -> list[Record]:
    """Every round. A later one goes on from the one before, unless it has a heading or a `score=`."""
    rounds: list[Record] = []
    for found in each_round(numbered_lines(text)):
        if isinstance(found, Red7Error):
            raise found
        if len(rounds) == MOST_ROUNDS:
            raise NotationError(f"the record has too many rounds: keep at most {MOST_ROUNDS:,} in one file")
        rounds.append(found)
    return rounds


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    return enumerate(re.split(r"\r\n|\r|\n", without_invisibles(text)), 1)


def each_round(lines: Iterable[tuple[int, str]]) -> Iterator[Record | Red7Error]:
    """From numbered lines, holding one round at a time. A bad round gives its error, and the rest go on."""
    for found, following in pairwise(chain(_rounds_as_written(lines), [None])):
        if isinstance(found, Record) and isinstance(following, Record) and _is_one_match(found, following):
            found = replace(found, heading=found.heading._replace(match=True))
        assert found is not None
        yield found


def _is_one_match(first: Record, second: Record) -> bool:
    """Without a heading, only the scores of its second round show that a first one belongs to a match."""
    return first.start.variant.scoring and any(second.start.scores) and first.scores == second.start.scores


def _rounds_as_written(lines: Iterable[tuple[int, str]]) -> Iterator[Record | Red7Error]:
    earlier: Record | None = None
    try:
        for titles, (first, *moves), is_last in _passages(_contents(lines)):
            try:
                if titles.are_first:
                    _check_titles(titles.lines)
                heading = next(filter(None, [line.heading for line in [first, *titles.lines[::-1]]]), None)
                if isinstance(heading, Red7Error):
                    raise heading
                with _naming(first.number):
                    earlier = replace(_started(first.content, heading, earlier), start_line=first.number)
                earlier = _played(earlier, moves, is_last)
                earlier = earlier if is_last else with_last_passes(earlier)
                yield earlier
            except Red7Error as error:
                earlier = earlier and earlier.up_to(0)  # so that no score is carried over the gap
                yield error
    except Red7Error as error:
        yield error


def _passages(lines: Iterator[_Line]) -> Iterator[tuple[_Titles, list[_Line], bool]]:
    """For each round: the lines since the position before, its own lines, and whether it is the last."""
    titles, own = _Titles([], are_first=True), list[_Line]()
    for line in lines:
        if not is_meant_as_position(line.content):
            (own or titles.lines).append(line)
            continue
        if own:
            yield titles, own, False
            titles = _Titles(own[1:], are_first=False)
        own = [line]
    if not own:  # so that the error is about the line that was meant as a position
        if not titles.lines:
            raise NotationError("the record is empty: write a position on the first line, then the moves")
        at = next((at for at, line in enumerate(titles.lines) if holds_cards(line.content)), 0)
        titles, own = titles._replace(lines=titles.lines[:at]), titles.lines[at:]
    yield titles, own, True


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


def _contents(lines: Iterable[tuple[int, str]]) -> Iterator[_Line]:
    """Each line that says something."""
    opened_on = None  # the line of a { that is still open
    heading: Heading | Red7Error | None = None
    for number, line in lines:
        try:
            with _naming(number):
                heading = heading_in(line) or heading
        except Red7Error as error:  # it is the fault of the round below
            heading = error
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
    if isinstance(heading, Red7Error):
        raise heading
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
