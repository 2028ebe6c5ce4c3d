"""Reading a list of cards: a hand, a palette, the deck or the cards that are gone."""

import re
from typing import NamedTuple

from solver.errors import NotationError, quote
from solver.game.cards import CARD_TEXTS, NUMBERS, Card, make_card
from solver.notation.spelling import read_colour

_CARDS_BY_TEXT = {text: card for card, text in CARD_TEXTS.items()}
_GAPS = " \t,;[](){}"  # programs print lists in brackets, and ours names each item Card.R7
_ITEM = re.compile(
    r"""[][(){}\s,;]*(?:Card\.)?(?:
        (?P<hidden>\?)(?:\s*[xX]\s*(?P<times>[0-9]+))?
      | (?P<rest>\.\.\.)
      | (?P<colour>[^\W\d_]+)\s*-?\s*(?P<number>[0-9]+)
      | (?P<number_first>[0-9]+)\s*-?\s*(?P<colour_last>[^\W\d_]+)
    )""",
    re.VERBOSE,
)


class CardList(NamedTuple):
    cards: list[Card]
    hidden: int = 0
    takes_rest: bool = False  # it ends in `...`


def read_card(colour: str, number: str, written: str, beside_spanish: bool) -> Card:
    value = read_colour(colour, written, beside_spanish)
    if len(number) > 1 or int(number) not in NUMBERS:
        raise NotationError(f"{quote(written)} is not a card: numbers run from 1 to 7")
    return make_card(value, int(number))


def read_card_list(text: str, beside_spanish: bool, is_deck: bool = False) -> CardList:
    text = text.strip().strip(",;").strip()
    if not beside_spanish:
        try:  # canonical text, as in a batch of generated deals
            return CardList([_CARDS_BY_TEXT[text[at : at + 2]] for at in range(0, len(text), 2)])
        except KeyError:
            pass
    if text.strip(_GAPS) in ("", "-"):
        return CardList([])
    items = _split(text)
    _refuse_mixed_order(items, text)
    cards, hidden = [], 0
    for item in items:
        if item["rest"]:
            if not is_deck or item is not items[-1]:
                raise NotationError(
                    f'"..." in {quote(text)} belongs only at the end of deck=; write ? for a hidden card'
                )
        elif item["hidden"]:
            hidden += int(item["times"] or 1)
        elif is_deck and hidden:
            raise NotationError(f"deck={quote(text)} has a known card below a ?: put the known cards first")
        else:
            colour, number = item["colour"] or item["colour_last"], item["number"] or item["number_first"]
            cards.append(read_card(colour, number, item[0].lstrip(_GAPS), beside_spanish))
    return CardList(cards, hidden, bool(items[-1]["rest"]))


def _split(text: str) -> list[re.Match[str]]:
    items, at = [], 0
    while at < len(text.rstrip(_GAPS)):
        item = _ITEM.match(text, at)
        if item is None:
            where = f" in {quote(text)}" if at else ""
            raise NotationError(
                f"cannot read {quote(text[at:])}{where}: a card is a colour and a number, such as R7 or red 7"
            )
        items.append(item)
        at = item.end()
    return items


def _refuse_mixed_order(items: list[re.Match[str]], text: str) -> None:
    """`7R O3` may be a slip for other cards, so letters go number-first in a whole list or not at all."""
    letter_last = any(len(item["colour_last"] or "") == 1 for item in items)
    if letter_last and any(item["colour"] for item in items):
        raise NotationError(f"{quote(text)} mixes R7 and 7R: write the whole list in one order")
