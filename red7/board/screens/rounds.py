"""A round so far, as every screen that makes moves shows it."""

from collections.abc import Sequence
from dataclasses import replace

from analyses.rounds.reading import with_moves
from analyses.rounds.record import Record
from red7.board.arguments import Arguments
from red7.board.replies import Json
from red7.web.cards import table_svg
from red7.web.entry import entry_step
from red7.web.tables import table_data
from red7.wording.board import round_outcome
from red7.wording.games import match_outcome
from red7.wording.moves import caption
from solver.errors import Red7Error
from solver.game.cards import set_text
from solver.game.move import Move
from solver.game.view import hiding
from solver.notation.moves import parse_move
from solver.position import Position, parse_position


def read_round(given: Arguments) -> Record:
    """From `position` and `moves`. `hide`, such as "23", turns those seats' hands and draws face down."""
    return _hiding_draws(with_moves(_start(given), given.moves()), given)


def _start(given: Arguments) -> Record:
    start, hide = parse_position(given.needed_text("position")), given.text("hide") or ""
    hidden_cards = sum(hand for seat, hand in enumerate(start.hands, 1) if str(seat) in hide)
    return Record.starting(hiding(start, hidden_cards))


def _hiding_draws(record: Record, given: Arguments) -> Record:
    made, hide = zip(record.positions, record.moves, strict=False), given.text("hide") or ""
    moves = tuple(move.naming(None) if str(before.turn) in hide else move for before, move in made)
    return replace(record, moves=moves)


def own_seat(given: Arguments, position: Position) -> int | None:
    """The seat that the page calls "you", from 1."""
    return given.whole("you", 1, position.players)


def round_data(record: Record, you: int | None, may_move: bool = True) -> Json:
    end = record.end
    return {
        "start": str(record.start),
        "position": str(end),
        "moves": [
            {"seat": before.turn, "move": str(move), "words": caption(move)}
            for before, move in zip(record.positions, record.moves, strict=False)
        ],
        "turn": end.turn,
        "table": table_data(end),
        "entry": entry_step(end, is_own=end.turn == you) if may_move and not end.is_over else None,
        "drawable": set_text(end.unseen) if _draws_face_up(record, you) else None,
        "winner": end.winner,
        "outcome": round_outcome(end, you) if end.is_over else None,
    }


def _draws_face_up(record: Record, you: int | None) -> bool:
    """Another seat's hand stays its own secret, even at a moment when every card in it is known."""
    end = record.end
    if you is not None:
        return end.turn == you
    return not any(position.hidden[end.mover] for position in record.positions)


def standing_data(rounds: Sequence[Record], you: int | None) -> Json:
    last = rounds[-1]
    if last.in_match:
        return {
            "title": f"Match to {last.end.target}",
            "scores": last.scores,
            "outcome": match_outcome(last, you),
        }
    winners = [each.end.winner for each in rounds]
    return {"title": "Rounds won", "scores": [winners.count(seat + 1) for seat in range(last.end.players)]}


def show(given: Arguments) -> Json:
    """The round after `at` moves of a line. `fitting` counts its moves up to the first that is not legal."""
    record, line = _start(given), given.moves().split()
    position, misfit = record.start, None
    moves: list[Move] = []
    for text in line:
        try:
            position = position.play(move := parse_move(text))
        except Red7Error as error:
            misfit = f"the line now ends before move {len(moves) + 1}, because {error}"
            break
        moves.append(move)
    so_far = _hiding_draws(replace(record, moves=tuple(moves[: given.whole("at", 0, len(line))])), given)
    return round_data(so_far, None) | {
        "record": str(so_far),
        "hideable": [bool(hand) for hand in parse_position(given.needed_text("position")).hands],
        "fitting": len(moves),
        "misfit": misfit,
    }


def step(given: Arguments) -> Json:
    return entry_step(parse_position(given.needed_text("position")), parse_move(given.needed_text("soFar")))


def picture(given: Arguments) -> Json:
    return {"svg": table_svg(read_round(given).end)}
