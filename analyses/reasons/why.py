"""Choosing the two or three facts that say most for a move."""

from collections.abc import Iterator
from itertools import islice

from analyses.reasons import facts
from analyses.reasons.model import Reason
from solver.game.cards import COLOUR_LETTERS, CardSet, Colour, card_text, cards_in
from solver.game.leading import matching, points
from solver.game.move import Move, cards_spent
from solver.game.rules import after, is_stuck, moves_staying_in
from solver.position import Position

FEWEST, MOST = 2, 3
_TELLING_SHARE = 0.02  # of hands: a smaller share, or gap between two, is no reason
_MOST_ANSWERING = 0.5  # of the unseen cards: that more of them beat a move says nothing for it


def reasons_for(position: Position, move: Move, other: Move | None = None) -> tuple[Reason, ...]:
    """First where it does better than the `other` move, then what holds of it alone. Both are legal."""
    if move.passes:
        return tuple(_for_going_out(position))
    other = None if other is None or other.passes else other.naming(None)
    seat, ours = position.mover, after(position, move.naming(None))
    theirs = None if other is None else after(position, other)
    found = [
        *_on_next_seat(ours, other, theirs),
        *_on_own_cards(seat, ours, other, theirs),
        *_on_rules(seat, ours, other, theirs),
        *_on_hidden_cards(ours, other, theirs),
    ]
    if len(list(islice(moves_staying_in(position), 2))) == 1:
        found.insert(0, Reason("only-move", ours))
    # What the next seat faces matters most, even where the other move does as much.
    telling = [each for each in found if each.against or each.kind in ("only-move", "stuck", "pressure")]
    plain = [each for each in found if each not in telling]
    if ours.leader == position.turn and not ours.paused:
        cards = _texts(matching(ours.palettes[seat], ours.rule))
        plain.append(Reason("lead", ours, {"rule": COLOUR_LETTERS[ours.rule], "cards": cards}))
    if len(ours.seats_in) == 2 and any(each.figures.get("share") == 1 for each in found):
        return (*(each for each in plain if each.kind == "lead"), *(r for r in found if r.kind == "stuck"))
    return tuple([*telling, *plain][: min(MOST, max(FEWEST, len(telling)))])


def pressure_on(position: Position, replies: list[Move]) -> Iterator[Reason]:
    if found := facts.pressure(position, replies):
        figures = {"seat": position.turn, "need": found.need, "cards": _texts(found.cards)}
        yield Reason("pressure", position, figures)


def _for_going_out(position: Position) -> Iterator[Reason]:
    if is_stuck(position):
        yield Reason("no-move", position)
    elif position.variant.scoring:
        rest = after(position, Move(passes=True))
        if (leader := rest.winner or rest.leader) is not None:
            palette = rest.palettes[leader - 1]
            figures = {"seat": leader, "points": points(palette, rest.rule), "ends_round": rest.is_over}
            yield Reason("fold", position, figures | {"cards": _texts(matching(palette, rest.rule))})


def _on_next_seat(ours: Position, other: Move | None, theirs: Position | None) -> Iterator[Reason]:
    if ours.paused or (share := facts.stuck_share(ours)) is None:
        return
    theirs = None if theirs is None or theirs.paused else theirs
    if share >= _TELLING_SHARE:
        figures = {"seat": ours.turn, "share": share}
        lesser = None if theirs is None else facts.stuck_share(theirs)
        if lesser is not None and share - lesser >= _TELLING_SHARE:
            yield Reason("stuck", ours, figures | {"other": lesser}, other)
        elif lesser is None or share >= lesser:
            yield Reason("stuck", ours, figures)
    elif replies := facts.shown_replies(ours):
        yield from pressure_on(ours, replies)
        if theirs is not None and len(more := facts.shown_replies(theirs) or []) > len(replies):
            yield Reason(
                "replies", ours, {"seat": ours.turn, "count": len(replies), "other": len(more)}, other
            )


def _on_own_cards(seat: int, ours: Position, other: Move | None, theirs: Position | None) -> Iterator[Reason]:
    if other is not None and theirs is not None:
        for card in cards_in(ours.hands[seat] & cards_spent(other)):
            if use := facts.use_of(card, ours, seat):
                figures = {"card": card_text(card), "use": use.name, "rules": _letters(use.rules)}
                yield Reason("keeps", ours, figures, other)
                break
        if ours.hand_size(seat) > theirs.hand_size(seat):
            yield Reason(
                "cards", ours, {"count": ours.hand_size(seat), "other": theirs.hand_size(seat)}, other
            )
            return
    if ours.paused:
        yield Reason("cards", ours, {"count": ours.hand_size(seat)})


def _on_rules(seat: int, ours: Position, other: Move | None, theirs: Position | None) -> Iterator[Reason]:
    led = facts.rules_led(ours, seat)
    if theirs is not None and len(fewer := facts.rules_led(theirs, seat)) < len(led):
        yield Reason("rules", ours, {"rules": _letters(led), "other": _letters(fewer)}, other)
    elif len(led) > 1:
        yield Reason("rules", ours, {"rules": _letters(led)})


def _on_hidden_cards(ours: Position, other: Move | None, theirs: Position | None) -> Iterator[Reason]:
    if ours.paused or not ours.hidden[ours.mover]:
        return
    cards = facts.lone_answers(ours)
    figures = {"seat": ours.turn, "cards": _texts(cards), "unseen": ours.unseen.bit_count()}
    more = 0 if theirs is None or theirs.paused else facts.lone_answers(theirs).bit_count()
    if more > cards.bit_count():
        yield Reason("answers", ours, figures | {"other": more}, other)
    elif cards.bit_count() <= _MOST_ANSWERING * ours.unseen.bit_count():
        yield Reason("answers", ours, figures)


def _texts(cards: CardSet) -> list[str]:
    return list(map(card_text, cards_in(cards)))


def _letters(rules: list[Colour]) -> list[str]:
    return [COLOUR_LETTERS[rule] for rule in rules]
