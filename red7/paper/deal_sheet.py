"""Deals as a sheet from which to stack each deck. The PDF and the page have the same content."""

from itertools import count
from typing import Any

from analyses.deals import Deals
from analyses.fairness.fair_deals import FairDeals
from analyses.fairness.rates import WinRates
from red7.paper.typesetting import typeset
from red7.web.cards import card_svg
from red7.web.pages import render_page
from red7.wording.deals import band_words, dealer_words
from red7.wording.paper import DEALS_TITLE, stacking_steps
from red7.wording.switches import switch_sentences
from solver.game.cards import CARD_TEXTS, Card, card_text, card_words, cards_in
from solver.position import Position


def sheet_pdf(deals: Deals, title: str | None) -> bytes:
    faces = {text: card_svg(card) for card, text in CARD_TEXTS.items()}
    return typeset("deals.typ", _content(deals, title) | {"faces": faces})


def sheet_html(deals: Deals, title: str | None) -> str:
    return render_page("deals.html", **_content(deals, title))


def _content(deals: Deals, title: str | None) -> dict[str, Any]:
    dealer = deals.dealer
    notes = [
        f"{dealer_words(dealer, with_switches=False)}. Seed {dealer.seed}.",
        *switch_sentences(dealer.variant),
    ]
    rates: tuple[WinRates, ...] = ((),) * len(deals)
    if isinstance(deals, FairDeals):
        notes.append(f"Chosen as fair: {band_words(deals.band)}.")
        rates = deals.win_rates
    return {
        "title": title or DEALS_TITLE,
        "notes": " ".join(notes),
        "steps": stacking_steps(deals[0]),
        "deals": [_deal_content(*each) for each in zip(deals, rates, strict=True)],
    }


def _deal_content(deal: Position, rates: WinRates) -> dict[str, Any]:
    places = count(1)

    def stacked(cards: list[Card]) -> list[dict[str, Any]]:
        return [{"card": card_text(card), "words": card_words(card), "place": next(places)} for card in cards]

    seats = [
        {
            "name": f"Seat {seat + 1}",
            "note": ", ".join(
                ["starts"] * (seat == deal.mover)
                + [f"wins about {each.rate:.0%}" for each in rates[seat : seat + 1]]
            ),
            "hand": stacked(cards_in(deal.hands[seat])),
            "palette": stacked(cards_in(deal.palettes[seat])),
        }
        for seat in range(deal.players)
    ]
    deck = stacked([*deal.deck] if deal.variant.uses_deck else [])
    return {"seats": seats, "deck": deck, "position": str(deal)}
