"""What must be tapped or read is in view, and no control changes its meaning under a thumb."""

import red7
from tests.support.board import at_the_table, change, post
from tests.support.browser import press, scrolls_sideways, use
from tests.support.screens import LAPTOP, THUMB, expect, out_of_view, visit
from tests.support.trees import SMALL

TABLE = ".rule, .seat h3, .seat .card:not(.back), .picker .card, #message, #actions > *"
EDITOR = ".slot, .picker .card, #message, #actions > *"


def assert_in_view(page, selector=TABLE):
    assert out_of_view(page, selector) == [] and not scrolls_sideways(page)
    assert page.evaluate(
        "[...document.querySelectorAll('.verdict')].every(v => v.scrollHeight <= v.clientHeight + 1)"
    )


def assert_fits(page, selector=TABLE):
    for size in (LAPTOP, THUMB):
        page.set_viewport_size(size)
        assert_in_view(page, selector)


def test_each_screen_holds_its_table_and_its_prompt(client, new_page):
    with new_page(THUMB) as page:
        for players in (2, 3, 4):
            palettes = ["B4", "G5", "R6", "Y5"][:players]
            draft = {"players": players, "mode": "advanced", "options": "score=" + ",".join(["12"] * players)}
            state = at_the_table(client, palettes="|".join(palettes), **draft)
            visit(page, client, "table", game=change(client, "table/undo", state)["game"])
            expect(page, "#message", "All set")
            assert_fits(page, EDITOR)
            press(page, "Start the round")
            page.wait_for_selector(".advice:enabled")
            assert_fits(page, f"{TABLE}, #verdict")
            use(page, "R7", "Play it")
            press(page, "End turn")
            expect(page, "#message", "Seat 2 to move")
            assert page.inner_text(".own .state") == "lead"
            assert_fits(page, f"{TABLE}, #verdict")

            deal = str(red7.deal(players, seed=3, mode="advanced")[0])
            visit(page, client, "setup", position=deal)
            page.wait_for_selector(".slot .card")
            assert_fits(page, EDITOR)
            for hide in ("", red7.parse(deal).turn):
                visit(page, client, "analyse", position=deal, hide=hide)
                page.wait_for_selector("#board:has(.picker)" if hide else "#board:not(:has(.picker)) .card")
                page.wait_for_selector("#verdict[data-state=done]")
                assert_fits(page, f"{TABLE}, #verdict, .walk > *")

            game = post(client, "/page/play/start", position=deal, match=True, open=True, level=1)
            visit(page, client, "play", game=game["game"])
            expect(page, "[data-phase=asking] #message", "")
            assert_fits(page)
            visit(page, client, "review", record=deal)
            expect(page, "#summary", "unfinished")
            assert_fits(page)


def test_next_round_is_in_view_after_a_long_round_that_you_left_early(client, new_page):
    state = post(client, "/page/play/start", players=4, mode="expert", match=True, seed=5, level=1)
    while not state["round"]["winner"]:
        state = change(client, f"play/{'move' if state['round']['entry'] else 'reply'}", state, move="pass")
    assert len(state["round"]["moves"]) > 7
    with new_page(THUMB) as page:
        visit(page, client, "play", game=state["game"])
        expect(page, "#actions", "Next round")
        assert_fits(page, "#message, #actions > *")


def test_the_table_comes_into_view_after_a_deal_a_row_and_a_move_in_review(client, new_page):
    with new_page(THUMB) as page:
        visit(page, client, "analyse", position=SMALL)
        page.click("[data-move=R7]")
        expect(page, "#line", "R7")
        assert_in_view(page)
        press(page, "Deal")
        page.wait_for_selector("#line button", state="detached")
        assert_in_view(page)
        visit(page, client, "review", record=f"{SMALL}\nR7 Y6:I5 :O3 pass")
        page.locator(".move").last.click()
        assert_in_view(page)
        visit(page, client, "puzzles", seed=3)
        expect(page, "#message", "Your move")
        assert_in_view(page, f"{TABLE}, #task")


def test_the_advice_keeps_its_place_and_its_move_and_going_out_is_never_highlighted(client, new_page):
    held = []

    def places():
        return [each.bounding_box() for each in page.locator("#actions > *").all()]

    with new_page(THUMB) as page:
        for hand, words in (("V1V2V3I1I2I3B1", "Play "), ("R3R2R1B1B3O1O3", "")):
            held.clear()
            page.route("**/answer", lambda route: held.append(route), times=1)
            visit(page, client, "table", game=at_the_table(client, hand=hand)["game"])
            page.wait_for_selector(".advice:disabled")
            while not held:
                page.wait_for_timeout(10)
            before = places()
            assert not page.locator(".move").count()
            held[0].continue_()
            expect(page, ".advice:enabled", words)
            assert places() == before and page.get_attribute("#verdict", "data-state") == "done"
        state = at_the_table(client)
        visit(page, client, "table", game=change(client, "table/move", state, move="R7")["game"])
        use(page, "I2", "Play it")
        expect(page, "#actions", "Go out")
        assert not page.locator("#actions .primary").count()
