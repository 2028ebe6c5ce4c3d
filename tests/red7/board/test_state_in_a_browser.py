"""Two tabs, a server that is down and double taps: the screen and the store stay as one."""

import json

import pytest

from tests.red7.board.test_table_routes import ALL_KNOWN, LATER, TO_ALL_KNOWN
from tests.support.board import at_the_table, change, post, serving
from tests.support.browser import cards_of, press, use
from tests.support.paths import SAMPLES
from tests.support.screens import THUMB, downloaded, expect, fails, pick, piled, server_down, visit
from tests.support.trees import SMALL


def stored(client, kind, state):
    return post(client, f"/page/{kind}/show", game=state["game"])


def double_tap(page, label):
    control = page.get_by_role("button", name=label, exact=True)
    control.hover()
    box = control.bounding_box()
    page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_an_older_tab_changes_nothing_and_is_refreshed(client, new_page):
    table, play = (
        at_the_table(client, "R7", mode="advanced"),
        post(client, "/page/play/start", position=SMALL),
    )
    with new_page(THUMB) as page:
        visit(page, client, "table", game=table["game"])
        expect(page, "#message", "Seat 2 to move")
        table = change(client, "table/move", table, move="pass")
        table = change(client, "table/deal", table, **table["nextDeal"] | LATER)
        press(page, "Undo the last move")
        expect(page, "#notice", "had moved on")
        assert "You 7" in page.inner_text(".scores") and "Y7" in cards_of(page, 1, "hand")
        assert stored(client, "table", table) == table
        visit(page, client, "play", game=play["game"])
        expect(page, "#message", "Your move")
        play = change(client, "play/reply", change(client, "play/move", play, move="R7"))
        press(page, "Pass")
        expect(page, "#notice", "had moved on")
        assert cards_of(page, 1, "hand") == "O3 G2" and stored(client, "play", play) == play


def test_with_the_server_down_nothing_changes_and_the_controls_work_afterwards(client, new_page):
    table, play = at_the_table(client, "R7"), post(client, "/page/play/start", position=SMALL)
    with new_page(THUMB) as page:
        visit(page, client, "table", game=table["game"])
        expect(page, "#verdict", "You are waiting")
        with server_down(page):
            for label in ("Undo the last move", "Undo the last move", "Pass", "Pass"):
                fails(page, label)
        assert "R7" in page.inner_text(".history") and stored(client, "table", table) == table
        press(page, "Pass")
        expect(page, "#verdict", "You win the round")
        for screen, parameters in (("play", {"game": play["game"]}), ("analyse", {"position": SMALL})):
            visit(page, client, screen, **parameters)
            expect(page, "#message", "Choose a card")
            page.wait_for_selector("[data-state=searching]", state="detached")
            with server_down(page):
                fails(page, "Pass")
            assert "moves=" not in page.url
            use(page, "R7", "Play it")
            press(page, "End turn")
            expect(page, ".history, #line", "R7")


def test_an_engine_move_that_fails_can_be_asked_for_again(client, new_page):
    play = post(client, "/page/play/start", position=SMALL)
    change(client, "play/move", play, move="R7")
    with new_page() as page:
        page.route("**/reply", lambda route: route.abort(), times=1)
        visit(page, client, "play", game=play["game"])
        press(page, "Dismiss")
        press(page, "Ask again")
        expect(page, "#message", "Your move")


@pytest.mark.parametrize("is_slow", [False, True])
def test_a_double_tap_acts_once(client, new_page, is_slow):
    table = at_the_table(client, "R7 pass", players=3, palettes="B4|G5|R6")
    play = post(client, "/page/play/start", mode="advanced", match=True, seed=7, level=1)
    play = change(client, "play/move", change(client, "play/reply", play), move="pass")

    def tap_twice(label):
        """The answer to the first tap comes only after the second, or else as soon as it can."""
        held = []
        if is_slow:
            page.route("**/{undo,next}", lambda route: held.append(route))
        double_tap(page, label)
        if is_slow:
            while not held:
                page.wait_for_timeout(10)
            held[0].continue_()
            page.unroute("**/{undo,next}")

    with new_page(THUMB) as page:
        visit(page, client, "table", game=table["game"])
        tap_twice("Undo the last move")
        expect(page, "#message", "Seat 2 to move")
        visit(page, client, "play", game=play["game"])
        tap_twice("Next round")
        expect(page, "h2", "Round 2")
        expect(page, "[data-phase=asking] #message", "")
        assert not page.inner_text("#notice")
    assert stored(client, "table", table)["version"] == table["version"] + 1
    assert stored(client, "play", play)["rounds"] == 2


def test_set_up_keeps_its_cards_and_can_undo_anything(client, new_page):
    with new_page(THUMB) as page:
        visit(page, client, "setup", position="R7O3/B4 | Y6/G5 | V1/I2 turn=3 mode=advanced score=1,2,3")
        expect(page, ".slot", "Seat 3 hand")
        pick(page, "G2")
        whole = piled(page)
        press(page, "Analyse")
        expect(page, "#message", "Seat 3")
        page.go_back()
        page.reload()
        page.click("[data-tab=games]")
        page.click("[data-tab=analyse]")
        expect(page, ".slot", "Seat 3 hand")
        assert piled(page) == whole == "R7 O3 G2 B4 Y6 G5 V1 I2"
        for label in ("Hide the hand of seat 2", "Seat 1 is in; change that", "Clear", "Undo"):
            press(page, label)
        press(page, "Analyse")
        page.wait_for_url("**/analyse?position=out+%7C+?/G5+%7C+V1/I2+*")
        page.go_back()
        for label in ("Show the hand of seat 2", "Seat 1 is out; change that"):
            press(page, label)
        page.select_option("[aria-label=Players]", "2")
        press(page, "Analyse")
        expect(page, "#message", "Seat 1 to move")
        assert page.input_value("[type=text]") == "R7O3G2/B4 | Y6/G5 rule=R turn=1 mode=advanced score=1,2"
        page.go_back()
        press(page, "Start again from the position")
        expect(page, ".slot", "Seat 3 hand")
        assert "G2" not in piled(page)


def test_the_old_browser_match_goes_on_and_no_deal_or_match_is_thrown_away(tmp_path, new_page):
    kept = json.loads((SAMPLES / "browser-storage-1.json").read_text())
    with serving(tmp_path) as client, new_page(THUMB) as page:
        visit(page, client, "games")
        page.evaluate(
            "kept => Object.entries(kept).forEach(([k, v]) => localStorage[k] = JSON.stringify(v))", kept
        )
        visit(page, client, "analyse", position=SMALL + " rule=R turn=1")
        expect(page, ".variation", "Y6:I5")
        page.wait_for_selector("#verdict[data-state=done]")
        with server_down(page):
            page.click("[data-tab=table]")
            expect(page, "#notice", "not answering")
        press(page, "Dismiss")
        page.click("[data-tab=table]")
        expect(page, ".scores", "You 10")
        pick(page, "Y3")
        press(page, "Last round")
        page.reload()
        press(page, "Next round")
        assert piled(page) == "Y1 Y2 Y3 V3"
        pick(page, "Y4 Y5 Y6 Y7 V2")
        press(page, "Start the round")
        press(page, "Undo the deal")
        press(page, "Start the round")
        press(page, "Pass")
        expect(page, "#verdict", "Seat 2 wins the round")
        assert downloaded(page, "Record").count(b"seat 1, match") == 2
        press(page, "Start a new match")
        expect(page, "h2", "Follow a real round")
        page.click("[data-tab=games]")
        expect(page, ".game", "You have 10 and seat 2 has 12")
        backup = downloaded(page, "Export everything")
        press(page, "Review")
        expect(page, "#summary", "Seat 1 won the round")
        page.select_option("[aria-label=Round]", label="Round 2: seat 2 wins 3 points")
        expect(page, "#summary", "Seat 2 won the round")
        page.click("[data-tab=games]")
        page.on("dialog", lambda dialog: dialog.accept())
        press(page, "Delete")
        page.wait_for_selector(".game", state="detached")
        page.set_input_files("[type=file]", {"name": "a.json", "mimeType": "text/plain", "buffer": backup})
        expect(page, ".game", "You have 10 and seat 2 has 12")


def test_a_phone_is_told_of_a_new_token_and_returns_to_its_match(tmp_path, new_page):
    with new_page(THUMB) as page:
        with serving(tmp_path, token="old") as client:
            client.get("/?token=old")
            page.goto(f"{client.base_url}?token=old#/table?game={at_the_table(client, 'R7')['game']}")
            expect(page, "#message", "Seat 2 to move")
        with serving(tmp_path, client.base_url.port, token="new"):
            press(page, "Pass")
            expect(page, "#notice", "scan the server's QR code again")
            page.reload()
            expect(page, "h1", "Scan the board's code again")
            page.goto(f"{client.base_url}?token=new")
            expect(page, ".history", "R7")


def test_a_known_hand_draws_face_down_at_the_table(client, new_page):
    with new_page(THUMB) as page:
        visit(page, client, "table", game=at_the_table(client, TO_ALL_KNOWN, **ALL_KNOWN)["game"])
        use(page, "O3", "Play it")
        expect(page, "#message", "Seat 2's 3 has drawn")
        assert "?" in cards_of(page, 2, "hand")


def test_a_move_for_a_hidden_hand_leaves_the_line_when_it_is_shown_and_lines_can_be_deleted(client, new_page):
    with new_page() as page:
        visit(page, client, "analyse", position=SMALL, moves="R7 R6:G1", at=1, hide=2)
        press(page, "Show hand of seat 2")
        expect(page, "#notice", "ends before move 2")
        assert "R6" not in page.inner_text(".side") + page.url
        press(page, "Dismiss")
        expect(page, "#verdict", "Seat 2 is doomed")
        press(page, "Best →")
        expect(page, "#line [aria-current=step]", "2. ")
        visit(page, client, "analyse", position=SMALL, moves=":G2")
        page.click(".variation .delete")
        press(page, "Delete from move 1")
        page.wait_for_selector("#line button", state="detached")
        page.reload()
        expect(page, "#verdict", "Seat 1 wins")
        assert not page.locator(".line button").count()
