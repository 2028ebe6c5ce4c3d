"""Reading a position."""

import re
from dataclasses import replace
from typing import NamedTuple

from solver.errors import NotationError, quote
from solver.game.cards import RED, Card, Colour, card_text, colour_of, set_of
from solver.game.rules import starter
from solver.game.state import AnyState, State
from solver.game.variant import HAND_SIZE
from solver.notation.card_lists import CardList, read_card_list
from solver.notation.options import (
    read_flag,
    read_scores,
    read_turn,
    read_variant,
    refuse_bare_option,
    split_options,
)
from solver.notation.spelling import has_spanish, read_colour, tidy

_EXAMPLE = '"R7O3G2/B4 | Y6I5V1/G5"'
_HIDDEN_RUN = re.compile(r"(?:\?(?:\s*[xX]\s*[0-9]+)?)+")
_NO_CARDS = CardList([])
_REST_OF_DECK = CardList([], takes_rest=True)


class _Seat(NamedTuple):
    hand: CardList
    palette: CardList
    is_in: bool = True


def read_state(text: str, kind: type[AnyState]) -> tuple[AnyState, frozenset[str]]:
    """With the options that the text names; the others took their defaults."""
    text = tidy(text, "a position")
    spanish = has_spanish(text)
    seats_text, options = split_options(text)
    seats = _read_seats(seats_text, spanish)
    seats_in = tuple([index for index, seat in enumerate(seats) if seat.is_in])
    if len(seats_in) < 2:
        raise NotationError(f"{quote(seats_text)} is a finished round: at least two seats must be in")
    deck = read_card_list(options["deck"], spanish, is_deck=True) if "deck" in options else _REST_OF_DECK
    gone = read_card_list(options["gone"], spanish) if "gone" in options else _NO_CARDS
    rule, top = _read_rule(options, spanish)
    if top is not None and top not in gone.cards:
        gone = gone._replace(cards=[*gone.cards, top])
    spare = _count_spare_cards(seats, deck, gone, text)
    position = kind(
        hands=tuple([set_of(seat.hand.cards) for seat in seats]),
        palettes=tuple([set_of(seat.palette.cards) for seat in seats]),
        hidden=tuple([seat.hand.hidden for seat in seats]),
        seats_in=seats_in,
        rule=rule,
        mover=read_turn(options["turn"], len(seats), seats_in) if "turn" in options else seats_in[0],
        variant=read_variant(options),
        deck=tuple(deck.cards),
        deck_unknown=deck.hidden + (spare if deck.takes_rest else 0),
        gone=set_of(gone.cards),
        gone_hidden=gone.hidden,
        scores=read_scores(options, len(seats)),
        paused=read_flag(options, "step", "discard"),
    )
    if "turn" not in options:
        position = replace(position, mover=_default_mover(position))
    given = frozenset(options) | ({"rule"} if "canvas" in options else set())
    return position, given if top is None else given | {"gone"}


def _read_rule(options: dict[str, str], spanish: bool) -> tuple[Colour, Card | None]:
    """From `rule=` or `canvas=`, with the canvas's top card if either names it."""
    rules, top = {}, None
    for name in filter(options.__contains__, ("rule", "canvas")):
        value, written = options[name], f"{name}={options[name]}"
        if not any(map(str.isdigit, value)):
            rules[written] = read_colour(value, written, spanish)
            continue
        cards = read_card_list(value, spanish)
        if len(cards.cards) != 1 or cards.hidden or top not in (None, cards.cards[0]):
            raise NotationError(f"{quote(written)} must name only the top card: put the others in gone=")
        top = cards.cards[0]
        rules[written] = colour_of(top)
    if len(set(rules.values())) > 1:
        raise NotationError(f"{' and '.join(map(quote, rules))} are different rules: keep one")
    return next(iter(rules.values()), RED), top


def _read_seats(text: str, spanish: bool) -> list[_Seat]:
    if not text.strip():
        raise NotationError(f"the position has no seats: write hand/palette for each, as in {_EXAMPLE}")
    written = text.split("|")
    if not 2 <= len(written) <= 4:
        count = "one seat" if len(written) == 1 else f"{len(written)} seats"
        raise NotationError(f"{quote(text)} has {count}: give two to four, separated by |, as in {_EXAMPLE}")
    return [_read_seat(seat.strip(), number, spanish) for number, seat in enumerate(written, 1)]


def _read_seat(text: str, number: int, spanish: bool) -> _Seat:
    sides = text.split("/")
    if len(sides) != 2:
        if text.lower().rstrip(",; ") == "out":
            return _Seat(_NO_CARDS, _NO_CARDS, is_in=False)
        raise NotationError(f"seat {number} is {quote(text)}: write hand/palette with one /, or out")
    try:
        hand, palette = read_card_list(sides[0], spanish), read_card_list(sides[1], spanish)
    except NotationError:
        refuse_bare_option(text)
        raise
    if palette.hidden:
        raise NotationError(
            f"seat {number}'s palette {quote(sides[1])} has a ?: palettes lie face up, so name it"
        )
    return _Seat(hand, palette)


def _count_spare_cards(seats: list[_Seat], deck: CardList, gone: CardList, text: str) -> int:
    """How many unseen cards no `?` accounts for. Refuses cards that do not add up."""
    named, hidden = deck.cards + gone.cards, deck.hidden + gone.hidden
    for seat in seats:
        named += seat.hand.cards + seat.palette.cards
        hidden += seat.hand.hidden
    if len(set(named)) < len(named):
        card = next(card for card in named if named.count(card) > 1)
        lists = {"deck=": deck, "gone=": gone}
        for number, seat in enumerate(seats, 1):
            lists |= {f"seat {number}'s hand": seat.hand, f"seat {number}'s palette": seat.palette}
        places = " and ".join(place for place, found in lists.items() if card in found.cards)
        raise NotationError(
            f"{quote(card_text(card))} is repeated, in {places}: each card exists once, so keep one"
        )
    unseen = 49 - len(named)
    if hidden > unseen:
        count = hidden if hidden < 1000 else "too many"
        marks = ", ".join(_HIDDEN_RUN.findall(text))
        raise NotationError(
            f"{quote(marks)} makes {count} hidden cards but only {unseen} are unseen: write fewer ?"
        )
    return unseen - hidden


def is_fresh_deal(position: State) -> bool:
    """Whether the starting rule decides who moves when `turn=` is left out."""
    return position.rule == RED and all(
        position.hand_size(seat) == HAND_SIZE and position.palettes[seat].bit_count() == 1
        for seat in range(position.players)
    )


def _default_mover(position: State) -> int:
    if is_fresh_deal(position):
        return starter(position.palettes, position.variant)
    leader = position.leader
    return position.seats_in[0] if leader is None else position.seat_after(leader - 1)
