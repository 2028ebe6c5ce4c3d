"""A round so far, as every screen that makes moves shows it."""

from analyses.rounds.reading import with_moves
from analyses.rounds.record import Record
from red7.board.arguments import Arguments
from red7.board.replies import Json
from red7.web.cards import table_svg
from red7.web.entry import entry_step
from red7.web.tables import table_data
from red7.wording.board import round_outcome
from red7.wording.moves import caption
from red7.wording.play import standing_sentence
from solver.game.cards import set_text
from solver.game.view import hiding
from solver.notation.moves import parse_move
from solver.position import Position, parse_position
from solver.search.budget import Monitor


def read_round(given: Arguments) -> Record:
    """From `position` and `moves`. `hide`, such as "23", turns those seats' hands and draws face down."""
    start, hide = parse_position(given.needed_text("position")), given.text("hide") or ""
    hidden_cards = sum(hand for seat, hand in enumerate(start.hands, 1) if str(seat) in hide)
    record = with_moves(Record.starting(hiding(start, hidden_cards)), given.moves())
    made = zip(record.positions, record.moves, strict=False)
    moves = tuple(move.naming(None) if str(before.turn) in hide else move for before, move in made)
    return Record(record.start, moves, record.exposed)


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
        "unseen": set_text(end.unseen),
        "winner": end.winner,
        "outcome": round_outcome(end, you) if end.is_over else None,
        "record": str(record),
    }


def match_data(record: Record, you: int) -> Json:
    """Once the round is over, `scored` has the cards that later deals leave out."""
    end, winners = record.end, record.match_winners
    return {
        "scores": record.scores,
        "target": end.target,
        "scored": set_text(record.scored_cards) if end.is_over else None,
        "outcome": standing_sentence(record.scores, winners, end.target, you) if winners else None,
    }


def show(given: Arguments, monitor: Monitor) -> Json:
    record = read_round(given)
    shown = parse_position(given.needed_text("position")).hands
    return round_data(record, None) | {"hideable": [bool(hand) for hand in shown]}


def step(given: Arguments, monitor: Monitor) -> Json:
    return entry_step(parse_position(given.needed_text("position")), parse_move(given.needed_text("soFar")))


def picture(given: Arguments, monitor: Monitor) -> Json:
    return {"svg": table_svg(read_round(given).end)}
