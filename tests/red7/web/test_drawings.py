import json
from xml.etree import ElementTree

import pytest

import red7.web.notebook
from analyses.solve.request import Request
from analyses.solve.solve import solve
from red7.web.cards import FILLS, INKS, card_symbols
from red7.web.pages import embed_json, render_page
from solver.game.cards import ALL_CARDS, card_text, cards_in
from solver.position import parse_position
from solver.search.budget import Budget
from tests.support.positions import random_position
from tests.support.trees import SMALL, TABLES


def words_of(svg):
    return list(ElementTree.fromstring(svg).itertext())


def luminance(colour):
    channels = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def test_every_card_has_a_symbol_with_its_letter_and_rule():
    symbols = {symbol.get("id"): symbol for symbol in ElementTree.fromstring(card_symbols())}
    for card in cards_in(ALL_CARDS):
        assert "".join(symbols[f"card-{card_text(card)}"].itertext()).startswith(card_text(card))
    assert list(symbols["card-V2"].itertext()) == ["V", "2", "most", "below 4"]
    assert list(symbols["card-R7"].itertext()) == ["R", "7", "highest", "card"]


def test_inks_are_readable():
    for pair in zip(FILLS, INKS, strict=True):
        dark, light = sorted(map(luminance, pair))
        assert (light + 0.05) / (dark + 0.05) >= 4.5


@pytest.mark.parametrize(("mode", "players"), TABLES)
def test_a_position_draws_every_card(mode, players):
    position = random_position(0, mode, players, hidden=2)
    words = "".join(words_of(position._repr_svg_()))
    for card in [*cards_in(sum(position.hands) | sum(position.palettes)), *position.deck]:
        assert card_text(card) in words
    assert words.count("?") == sum(position.hidden)


def test_a_solution_draws_its_verdict_moves_and_line():
    solution = solve(parse_position(SMALL))
    words = words_of(solution._repr_svg_())
    assert "Seat 1 wins in 2 moves: play red 7." in words
    assert f"Best line: R7, Y6:I5, {solution.line[2]}, pass" in words
    assert ":G2" in words


def test_a_drawn_estimate_says_that_it_is_one():
    solution = solve(parse_position("R7O3G2/B4 | ?????/G5"), Request(budget=Budget(samples=20)))
    words = " ".join(words_of(solution._repr_svg_()))
    assert "estimated" in words and "(best)" not in words


def test_text_stays_text_in_a_page():
    hostile = "</script><!--<img src=x>"
    page = render_page("explorer.html", title=hostile, size="", notes=[hostile], data={"text": hostile})
    assert "<img" not in page and "<!--" not in page
    assert json.loads(embed_json([hostile])) == [hostile]


@pytest.mark.parametrize(
    ("options", "figure"),
    [("", "chance"), ("mode=advanced deck=", "points"), ("mode=advanced deck= score=30,35", "match")],
)
def test_a_drawing_with_advice_puts_the_advised_move_first_and_calls_no_other_best(options, figure):
    objective = "match" if figure == "match" else None
    solution = red7.solve(f"R7O3G2/B4I4 | ???/G5Y5 rule=O turn=1 {options}", objective=objective)
    words, moves = words_of(solution._repr_svg_()), [str(each.move) for each in solution.advice.moves]
    assert [word for word in words if word in moves] == moves
    assert words[words.index(moves[0]) + 1].startswith(f"{figure} ~") and "(best)" not in " ".join(words)
