"""A match at a real table, as seat 1 saw it."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from analyses.rounds.heading import Heading
from analyses.rounds.reading import with_moves
from analyses.rounds.record import Record
from red7.board.arguments import Arguments
from red7.board.replies import Json
from red7.board.store import reading_content
from solver.errors import IllegalMoveError, Red7Error
from solver.game.cards import set_text
from solver.game.variant import HAND_SIZE, MODES
from solver.notation.moves import parse_move
from solver.notation.writing import switch_texts
from solver.position import parse_position, read_position

YOU = 1


class Deal(NamedTuple):
    """As it is tapped in, so perhaps unfinished."""

    players: int
    mode: str
    options: str
    hand: str = ""
    palettes: str = ""  # each seat's, with a | between them

    @classmethod
    def read(cls, given: Arguments) -> "Deal":
        texts = (given.text(name) or "" for name in ("options", "hand", "palettes"))
        return cls(given.whole("players", 2, 4) or 2, given.choice("mode", MODES) or "basic", *texts)

    def notation(self) -> str:
        hands = [self.hand, *[f"?x{HAND_SIZE}"] * (self.players - 1)]
        seats = (f"{hand}/{palette}" for hand, palette in zip(hands, self.palettes.split("|"), strict=False))
        return f"{' | '.join(seats)} mode={self.mode} {self.options}"


@dataclass(frozen=True, slots=True)
class TableMatch:
    rounds: tuple[Record, ...] = ()
    deals: tuple[Deal, ...] = ()  # of each round
    draft: Deal | None = None  # the next deal, where one was taken back

    @classmethod
    def read(cls, content: Any) -> "TableMatch":
        with reading_content():
            rounds, draft = content["rounds"], content["draft"]
            return cls(
                tuple(with_moves(_started(each["position"]), " ".join(each["moves"])) for each in rounds),
                tuple(Deal.read(Arguments(each["deal"])) for each in rounds),
                None if draft is None else Deal.read(Arguments(draft)),
            )

    def content(self) -> Json:
        rounds = [
            {"position": str(record.start), "moves": list(map(str, record.moves)), "deal": deal._asdict()}
            for record, deal in zip(self.rounds, self.deals, strict=True)
        ]
        return {"rounds": rounds, "draft": self.draft and self.draft._asdict()}

    def next_deal(self) -> Deal | None:
        """What is known of it. None while a round is on, and once the match is over."""
        if not self.rounds:
            return self.draft
        last = self.rounds[-1]
        if not last.end.is_over or last.match_winners:
            return None
        return self.draft or self.empty_deal()

    def empty_deal(self) -> Deal:
        """Of the options, only the house rules outlast their round: `score=` and `turn=` do not."""
        start = self.rounds[-1].start
        return Deal(start.players, start.variant.mode, " ".join(switch_texts(start.variant)))

    def dealt(self, deal: Deal) -> "TableMatch":
        text = deal.notation()
        if self.rounds:
            expected, last = self.next_deal(), self.rounds[-1]
            if expected is None:
                raise Red7Error("the match is over" if last.end.is_over else "this round is not over yet")
            if (deal.players, deal.mode) != (expected.players, expected.mode):
                raise Red7Error("a match keeps its players and its mode: start a new one to change them")
            if last.start.variant.scoring:
                if read_position(text)[1] & {"score", "gone"}:
                    raise Red7Error(
                        "the match keeps the score and the scored cards: leave out score= and gone="
                    )
                text += f" score={','.join(map(str, last.scores))}"
                text += f" gone={set_text(last.scored_cards)}{'?' * last.start.gone_hidden}"
        return TableMatch((*self.rounds, _started(text)), (*self.deals, deal))

    def after(self, text: str) -> "TableMatch":
        if not self.rounds:
            raise Red7Error("no round has been dealt yet")
        last, move = self.rounds[-1], parse_move(text)
        last.end.play(move)
        if move.drawn is not None and last.end.turn != YOU:
            raise IllegalMoveError(f"seat {last.end.turn} draws face down: leave its card out")
        return replace(self, rounds=(*self.rounds[:-1], replace(last, moves=(*last.moves, move))))

    def undone(self) -> "TableMatch":
        """Without its last move, or else without its last deal."""
        if not self.rounds:
            raise Red7Error("there is nothing to undo")
        *earlier, last = self.rounds
        if last.moves:
            return replace(self, rounds=(*earlier, last.up_to(len(last.moves) - 1)))
        return TableMatch(tuple(earlier), self.deals[:-1], self.deals[-1])


def _started(position: str) -> Record:
    start = parse_position(position)
    return replace(Record.starting(start), heading=Heading(YOU, match=start.variant.scoring))


def from_browser(kept: Any) -> TableMatch:
    """From format 1 of the browser's storage, where release 0.1.0 kept the match."""

    def deal(draft: Any) -> Json:
        palettes = "|".join("".join(palette) for palette in draft["palettes"])
        return {**draft, "hand": "".join(draft["hand"]), "palettes": palettes}

    with reading_content():
        rounds = [{**each, "deal": deal(each["draft"])} for each in kept["rounds"]]
        draft = deal(kept["draft"]) if kept.get("draft") else None
    match = TableMatch.read({"rounds": rounds, "draft": draft})
    if match.rounds and match.draft:  # its options may hold the score= of the first round
        return replace(match, draft=match.draft._replace(options=match.empty_deal().options))
    return match
