import json

import pytest

import red7
from analyses.puzzles.themes import THEMES
from solver.game.cards import card_text
from tests.support.browser import PHONE, cards_of, chromium, open_page, press, scrolls_sideways, use
from tests.support.paths import SAMPLES

SAMPLE = SAMPLES / "puzzles-format-1.jsonl"


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def pack_page(tmp_path):
    red7.puzzle(from_=SAMPLE, out=tmp_path / "pack.html")
    return tmp_path / "pack.html"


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


def test_a_wrong_move_is_refuted_on_the_table_and_the_puzzle_can_then_be_solved(pack_page, browser):
    with open_page(pack_page, browser=browser) as page:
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
        puzzle = red7.puzzle(from_=SAMPLE)[0]
        for step in puzzle.steps:
            make_move(page, step.answer.move)
        assert page.inner_text("#message") == "Solved: you win."
        assert "quiet-play" in page.inner_text("#themes")
        assert page.locator("#explanation p").all_inner_texts() == list(puzzle.explanation)
        page.get_by_role("button", name="Next puzzle").dblclick()
        page.wait_for_selector("text=Puzzle 2 of 6")
        assert page.get_attribute("#game", "data-phase") == "asking" and not page.inner_text("#explanation")


def test_every_kind_can_be_solved_on_a_phone(pack_page, browser):
    with open_page(pack_page, PHONE, browser=browser, reduced_motion="reduce") as page:
        for number, puzzle in enumerate(red7.puzzle(from_=SAMPLE), 1):
            press(page, str(number))
            page.wait_for_selector(f"text=Puzzle {number} of")
            assert not scrolls_sideways(page)
            for step in puzzle.steps:
                make_move(page, step.accepted[-1].move)
            assert page.inner_text("#message").startswith("Solved")
        assert "last puzzle, and you have solved 6 of 6" in page.inner_text("#message")
        assert page.inner_text(":focus") == "Start again"
        page.reload()
        assert page.locator("#numbers .solved").count() == 6


def test_the_keyboard_alone_makes_a_move_and_print_ends_with_the_solutions(pack_page, browser):
    with open_page(pack_page, browser=browser, reduced_motion="reduce") as page:
        for key in ("Tab", "Enter", "Escape", "Tab", "Tab", "Enter", "Enter", "Tab", "Tab", "Enter"):
            page.keyboard.press(key)
        page.wait_for_selector("text=Right. Seat 1: play violet 6, discard indigo 4. Your move.")
        press(page, "Solution")
        page.wait_for_selector("text=That is the solution")
        assert not page.locator("#numbers .solved").count() and not page.is_visible("#solutions")
        page.emulate_media(media="print")
        assert not page.is_visible("#game") and page.locator(".diagrams svg:visible").count() == 6
        assert page.inner_text("#solutions li").split()[:3] == ["I3", "V6:I4", "G4"]
        printed, puzzle = page.inner_text("#sheet"), red7.puzzle(from_=SAMPLE)[0]
        assert all(words in printed for words in (*puzzle.explanation, THEMES["quiet-play"].definition))
        assert page.locator(".diagrams svg text", has_text="You").count() == 6
        assert "gone=" not in printed + page.text_content("#play")


def test_text_in_a_saved_pack_stays_text(tmp_path, browser):
    theme = "</script><b id=injected>bold</b>"
    fields = json.loads(SAMPLE.read_text().splitlines()[0]) | {"themes": [theme]}
    (tmp_path / "pack.jsonl").write_text(json.dumps(fields))
    red7.puzzle(from_=tmp_path / "pack.jsonl", out=tmp_path / "pack.html", title=theme)
    with open_page(tmp_path / "pack.html", browser=browser, reduced_motion="reduce") as page:
        press(page, "Solution")
        assert page.inner_text("#themes dt") == theme and not page.locator("#injected").count()
        assert page.title() == page.inner_text("h1") == theme


def test_an_exercise_accepts_every_winning_move(tmp_path, browser):
    (exercise,) = red7.puzzle(from_="R7O3G2V5/B4 | Y6I5V1/G5\n:G2", kind="win", out=tmp_path / "pack.html")
    with open_page(tmp_path / "pack.html", browser=browser, reduced_motion="reduce") as page:
        assert page.inner_text(".own h3") == "You"
        for move in (exercise.steps[0].right_moves[at] for at in (1, 3)):
            make_move(page, move)
            assert page.inner_text("#message").startswith("Solved: you win.")
            press(page, "Retry")
        make_move(page, exercise.lapse.move)
        assert page.inner_text("#message").startswith("Not this one.")


def test_an_icon_puzzle_names_the_pending_action_and_its_position_can_be_copied(tmp_path, browser):
    check = red7.puzzle(
        check="O4I3R2/R6B6Y5 | I5Y4B1/I7Y1 rule=I turn=2 mode=icons deck=", out=tmp_path / "p.html"
    )
    with open_page(
        tmp_path / "p.html", browser=browser, permissions=["clipboard-read", "clipboard-write"]
    ) as page:
        use(page, "B1", "Play it")
        page.click("button[data-card=Y4]")
        assert page.inner_text("#message").startswith("The 1 must take a card from another palette")
        assert "Y5" in [card.get_attribute("data-card") for card in page.locator(".usable").all()]
        page.click("text=Analyse this position")
        press(page, "Copy the position")
        page.wait_for_selector("text=Copied.")
        assert page.evaluate("navigator.clipboard.readText()") == str(check.position)


def test_a_double_click_presses_one_control_and_a_retry_hides_the_theme(pack_page, browser):
    with open_page(pack_page, browser=browser, reduced_motion="reduce") as page:
        page.click("button[data-card=I3]")
        page.get_by_role("button", name="Play it").dblclick()
        assert page.locator("#actions button").all_inner_texts() == ["End turn", "Take back"]
        press(page, "Take back")
        press(page, "Pass")
        page.get_by_role("button", name="Try again").dblclick()
        assert page.get_attribute("#game", "data-phase") == "asking"
        press(page, "Solution")
        page.wait_for_selector("#themes dt")
        press(page, "Retry")
        assert not page.locator("#themes dt, #explanation p").count() and not page.is_visible("#notice")
        page.evaluate("location.hash = 99")
        page.wait_for_selector("text=This link names no puzzle")


def test_the_explorer_takes_tapped_moves_and_names_a_pending_icon(tmp_path, browser):
    red7.tree("R7O1G2/B4I3 | Y6/G5 turn=1 mode=icons deck=", depth=1, out=tmp_path / "tree.html")
    with open_page(tmp_path / "tree.html", PHONE, browser, reduced_motion="reduce") as page:
        page.click("button[data-card=R7]")
        page.click("[data-place=palette] .drop")
        page.click("button[data-card=G2]")
        assert page.inner_text("#message").startswith("The 7 must move another card of its palette")
        assert [card.get_attribute("data-card") for card in page.locator(".usable").all()] == ["B4", "I3"]
        use(page, "B4", "To canvas")
        assert page.inner_text("[aria-current=step]") == "R7cB4"
        page.evaluate("document.body.style.paddingBottom = '2000px'; location.hash = '999'")
        page.wait_for_selector("text=This link leads out of the tree")
        page.locator(".move").last.evaluate("move => move.scrollIntoView({block: 'center'})")
        assert all(page.locator(name).bounding_box()["y"] >= 0 for name in ("#back", "#forward", "#rule"))


def test_a_double_tap_does_not_press_a_control_that_appears_beside_the_finger(pack_page, browser):
    with open_page(pack_page, browser=browser, has_touch=True, reduced_motion="reduce") as page:
        # As when "Pass" takes the place of "Next puzzle", and ends just short of the finger.
        page.evaluate("""() => {
            const place = (width, onclick) => {
                const control = Object.assign(document.createElement("button"), { onclick });
                control.style.cssText = `position: fixed; z-index: 9; left: 0; top: 300px; width: ${width}px`;
                return document.body.appendChild(control);
            };
            Object.assign(window, { presses: [], aimedAt: [] });
            addEventListener("click", (event) => aimedAt.push(event.target.style.width), true);
            const first = place(200, () => {
                presses.push("first");
                first.remove();
                place(60, () => presses.push("second"));
            });
        }""")
        touch = page.context.new_cdp_session(page)

        def tap(seconds):
            for kind, points in (("touchStart", [{"x": 63, "y": 320}]), ("touchEnd", [])):
                event = {"type": kind, "touchPoints": points, "timestamp": start + seconds}
                touch.send("Input.dispatchTouchEvent", event)

        start = page.evaluate("Date.now() / 1000") - 3  # the taps carry their own times
        tap(0)
        page.wait_for_function("presses.length")
        tap(0.1)
        page.wait_for_function("aimedAt.length > 1")
        assert page.evaluate("[aimedAt, presses]") == [["200px", "60px"], ["first"]]
        page.mouse.click(30, 320)
        assert page.evaluate("presses") == ["first", "second"]


@pytest.mark.parametrize("title", ["Kingston Board Games Society: winter puzzles", "W" * 200])
def test_a_long_title_leaves_room_on_a_phone(tmp_path, browser, title):
    red7.puzzle(from_=SAMPLE, out=tmp_path / "pack.html", title=title)
    with open_page(tmp_path / "pack.html", PHONE, browser) as page:
        assert not scrolls_sideways(page) and page.locator("#numbers").bounding_box()["width"] >= 200


def test_the_page_states_a_house_rule_on_which_the_proof_rests(tmp_path, browser):
    position = "O4I3R2/R6B6Y5 | I5Y4B1/I7Y1 rule=I turn=2 mode=icons deck= ones=spare"
    red7.puzzle(check=position, out=tmp_path / "pack.html")
    with open_page(tmp_path / "pack.html", browser=browser) as page:
        assert page.inner_text("#instructions").endswith("only from a palette of two cards or more.")
