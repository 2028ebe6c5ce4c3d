"""Reading a line of moves as people write them: numbered, marked, with side lines, less evident passes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from solver.errors import IllegalMoveError, NotationError, quote
from solver.game.cards import cards_in, number_of
from solver.game.legality import why_illegal
from solver.game.move import PASS, Move
from solver.game.rules import after, is_stuck, possible_draws
from solver.notation.likeness import count_cards_in
from solver.notation.moves import parse_move
from solver.notation.spelling import tidy
from solver.position import Position

# What may stand between moves: separators, bullets, arrows, and numbering such as 1. 2) (3) 4... "5: "
_FILLER = re.compile(r"(?:[\s,;*•]|-+>|→|-\s|\(?[0-9]+\s?(?:\.+|\)|:\s))*")
_BARE_NUMBER = re.compile(r"[0-9]+[\s,;]+(?=\S)")
_WORD = re.compile(r"[^\s,;]+")
_GAP_BEFORE_DISCARD = re.compile(r"[\s,]:\S")
_MOST_WORDS = 24  # in one move: four 5s and more, all in words
_MARKS = re.compile(r"\(\s*[!?]+\s*\)|[!?]+|\$[0-9]+")
_BRACKET = re.compile(r"[(\[][^()\[\]]*[)\]]")
_PIECE = re.compile(rf"{_BRACKET.pattern}|[()\[\]]|[^()\[\]]+")


def without_side_lines(text: str, depth: int = 0) -> tuple[str, int]:
    """With the number of brackets open at its end, given that at its start.

    A bracket with a lone card or none stays, as it may be a draw, a move's number or a result.
    """
    kept = []
    for piece in _PIECE.findall(text):
        if piece in ("(", "[") or (depth and piece in (")", "]")):
            depth += 1 if piece in "([" else -1
            kept.append(" ")
        elif not depth:
            cards = count_cards_in(piece) if piece[0] in "([" else 0
            kept.append(" " if cards > 1 or (cards and re.search("[:.]", piece)) else piece)
    return "".join(kept).strip(), depth


def check_main_line(text: str) -> None:
    """Of the first moves. Skipping a bracket there would drop a list of moves as programs print it."""
    text = _FILLER.sub("", text, count=1)
    if text.startswith(("(", "[")) and count_cards_in(re.split(r"[)\]]", text)[0]):
        raise NotationError(f"{quote(text)} begins with a side line: write the moves played without brackets")


def legal_moves_in(content: str, position: Position) -> Iterator[Move]:
    """The moves of one line, with the pass of each seat that is skipped and proved stuck."""
    text = _MARKS.sub(" ", tidy(content, "a line of moves")).rstrip(". ")
    drawing = None  # the last move, if it drew a card that it did not name
    while text := _without_filler(text):
        if aside := _BRACKET.match(text):
            if drawing and count_cards_in(aside[0]):
                raise NotationError(
                    f"{quote(aside[0])} could be a draw or a side line: write a draw as {drawing}(R4), "
                    "and a remark in {braces}"
                )
            text = text[aside.end() :]
            continue
        moves, length = _next_moves(text, position)
        for move in moves:
            yield move
            drawing = (
                move if move.drawn is None and text[length:] and possible_draws(position, move) else None
            )
            position = after(position, move)
        text = text[length:]


def is_proved_stuck(position: Position) -> bool:
    return not (position.is_over or position.hidden[position.mover]) and is_stuck(position)


def _next_moves(text: str, position: Position) -> tuple[list[Move], int]:
    """The first move after any passes that it implies, and the length of its text."""
    passes: list[Move] = []
    later = position
    while True:
        move, written = _first_move(text, later)
        if not why_illegal(later, move):
            return [*passes, move], len(written)
        if not is_proved_stuck(later) or len(later.seats_in) == 2:
            break
        passes, later = [*passes, PASS], after(later, PASS)
    if passes and not _holds(position, move):
        position = later
    move, _ = _first_move(text, position)
    raise IllegalMoveError(
        f"{quote(str(move))} is not legal: {why_illegal(position, move)}{_cure(position, move)}"
    )


def _holds(position: Position, move: Move) -> bool:
    return any(card in cards_in(position.hands[position.mover]) for card in (*move.plays, move.discard))


def _cure(position: Position, move: Move) -> str:
    if position.is_over or why_illegal(position, PASS):
        return ""
    going_out = replace(move, passes=True)
    if move.plays and not why_illegal(position, going_out):
        return f". If that put seat {position.turn} out, write {going_out} or pass"
    later = position
    while not (later := after(later, PASS)).is_over:
        if not why_illegal(later, move):
            return f". If it is seat {later.turn}'s move, write pass for seat {position.turn} before it"
    return ""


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
    if joint.drawn is not None and written.endswith(")") and _draws_nothing(position, joint):
        written = written[: written.rindex("(")]  # a side line of one card
        joint = parse_move(written)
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


def _draws_nothing(position: Position, move: Move) -> bool:
    """Nor could it, if a + had been forgotten."""
    plays_a_three = position.variant.icons and any(number_of(card) == 3 for card in move.plays)
    return not (move.draws or plays_a_three or (position.variant.scoring and move.canvas_card is not None))


def _unread(text: str) -> str:
    """Text that is no move, up to where a move starts, so that the error quotes only the bad part."""
    for word in list(_WORD.finditer(text))[1:_MOST_WORDS]:
        if _longest_move(_FILLER.sub("", text[word.start() :], count=1)):
            return text[: word.start()].strip(" ,;")
    return text
