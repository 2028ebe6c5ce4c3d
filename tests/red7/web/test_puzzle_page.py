import json

import pytest

import red7
from solver.game.cards import card_text
from tests.support.browser import PHONE, open_page, scrolls_sideways
from tests.support.paths import SAMPLES

SAMPLE = SAMPLES / "puzzles-format-1.jsonl"


@pytest.fixture
def pack_page(tmp_path):
    red7.puzzle(from_=SAMPLE, out=tmp_path / "pack.html")
    return tmp_path / "pack.html"


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def use(page, card, action):
    page.click(f"button[data-card={card}]")
    press(page, action)


def make_move(page, move):
    for card in move.plays:
        use(page, card_text(card), "Play it")
    if move.target is not None:
        is_taken = "x" in str(move)
        use(
            page,
            card_text(move.target),
            "Take it" if is_taken else "To canvas" if move.to_canvas else "Onto deck",
        )
    if move.discard is not None:
        use(page, card_text(move.discard), "Discard it")
    # A turn that can end in only one way ends by itself.
    if move.passes or page.get_by_role("button", name="Take back").count() or str(move) == "stop":
        press(page, "Pass" if move.passes else "Draw" if move.draws else "End turn")
    page.wait_for_selector("#game:not([data-phase=showing])")


def cards_of(page, seat, row):
    cards = page.locator(".seat", has_text=f"Seat {seat}").locator(".cards").nth(int(row == "palette"))
    return " ".join(card.get_attribute("data-card") for card in cards.locator(".card").all())


def test_a_wrong_move_is_refuted_on_the_table_and_the_puzzle_can_then_be_solved(pack_page):
    with open_page(pack_page) as page:
        assert page.inner_text("#task") == "Win in 3"
        use(page, "G4", "Play it")
        assert cards_of(page, 2, "palette") == "R6 Y5 G4 I1"
        use(page, "I3", "Discard it")
        page.wait_for_selector("[data-phase=failed]")
        assert "play violet 2, discard violet 6. In the end, you are stuck" in page.inner_text("#message")
        assert cards_of(page, 1, "palette") == "Y7 V2" and "Violet" in page.inner_text(".rule")
        press(page, "Try again")
        assert cards_of(page, 2, "hand") == "V5 G4 I3"
        press(page, "Hint")
        assert page.get_attribute(".hinted", "data-card") == "I3"
        for step in red7.puzzle(from_=SAMPLE)[0].steps:
            make_move(page, step.answer.move)
        assert page.inner_text("#message") == "Solved: you win."
        assert "quiet-play" in page.inner_text("#themes")
        press(page, "Next puzzle")
        page.wait_for_selector("text=Puzzle 2 of 6")


def test_every_kind_can_be_solved_on_a_phone(pack_page):
    with open_page(pack_page, PHONE, reduced_motion="reduce") as page:
        for number, puzzle in enumerate(red7.puzzle(from_=SAMPLE), 1):
            press(page, str(number))
            page.wait_for_selector(f"text=Puzzle {number} of")
            assert not scrolls_sideways(page)
            for step in puzzle.steps:
                make_move(page, step.accepted[-1].move)
            assert page.inner_text("#message").startswith("Solved")
        assert page.locator("#numbers .solved").count() == 6


def test_the_keyboard_alone_makes_a_move_and_print_ends_with_the_solutions(pack_page):
    with open_page(pack_page, reduced_motion="reduce") as page:
        for key in ("Tab", "Enter", "Escape", "Tab", "Tab", "Enter", "Enter", "Tab", "Tab", "Enter"):
            page.keyboard.press(key)
        page.wait_for_selector("text=Right. Seat 1: play violet 6, discard indigo 4. Your move.")
        press(page, "Solution")
        page.wait_for_selector("text=That is the solution")
        assert not page.locator("#numbers .solved").count() and not page.is_visible("#solutions")
        page.emulate_media(media="print")
        assert not page.is_visible("#game") and page.locator(".diagrams svg:visible").count() == 6
        assert page.inner_text("#solutions li").split()[:3] == ["I3", "V6:I4", "G4"]


def test_text_in_a_saved_pack_stays_text(tmp_path):
    theme = "</script><b id=injected>bold</b>"
    fields = json.loads(SAMPLE.read_text().splitlines()[0]) | {"themes": [theme]}
    (tmp_path / "pack.jsonl").write_text(json.dumps(fields))
    red7.puzzle(from_=tmp_path / "pack.jsonl", out=tmp_path / "pack.html")
    with open_page(tmp_path / "pack.html", reduced_motion="reduce") as page:
        press(page, "Solution")
        assert page.inner_text("#themes dt") == theme and not page.locator("#injected").count()
