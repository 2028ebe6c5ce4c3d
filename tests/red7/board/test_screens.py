import red7
from red7.board.screens import answers
from tests.support.board import serving, stage_of
from tests.support.browser import PHONE, cards_of, press, scrolls_sideways, use
from tests.support.screens import downloaded, expect, pick, visit
from tests.support.trees import SMALL

HOSTILE = "<marquee>text"


def test_analyse_sets_up_proves_walks_variations_and_keeps_them_in_the_address(client, new_page):
    with new_page() as page:
        visit(page, client, "setup")
        piles = {"1 hand": "R7 O3 G2", "1 palette": "B4", "2 hand": "Y6 I5 V1", "2 palette": "G5"}
        for pile, cards in piles.items():
            press(page, f"Seat {pile}")
            pick(page, cards)
        press(page, "Analyse")
        expect(page, "#verdict", "Seat 1 wins in 2 moves: play red 7.")
        assert page.locator(".move").count() == len(red7.parse(SMALL).moves())
        page.click("button[data-card=R7]")
        page.click("[data-place=palette] .drop")
        press(page, "End turn")
        expect(page, "#verdict", "Seat 2 is doomed: seat 1 wins by force")
        assert "Y6:I5 loses in 1: seat 1 answers" in page.inner_text("#why")
        page.keyboard.press("ArrowLeft")
        page.click('[data-move=":G2"]')
        expect(page, ".variation", "R7")
        page.reload()
        expect(page, "#line [aria-current=step]", ":G2")
        assert cards_of(page, 1, "hand") == "R7 O3"
        page.go_back()
        expect(page, "#verdict", "Seat 1 wins in 2")
        press(page, "Hide hand of seat 2")
        expect(page, ".seat", "hand of 3")
        assert "hide=2" in page.url and downloaded(page, "PNG").startswith(b"\x89PNG")
        assert b"R7O3G2/B4 | ???/G5" in downloaded(page, "SVG")
        visit(page, client, "analyse", position=HOSTILE)
        expect(page, "#notice", HOSTILE)
        assert not page.locator("marquee").count()


def test_a_three_player_round_is_followed_on_a_phone_and_scored(client, new_page):
    with new_page(PHONE, color_scheme="dark") as page:
        visit(page, client, "table")
        page.select_option("[aria-label=Mode]", "advanced")
        pick(page, "R7 G6 O4 B3 I3 V3 Y2 Y4 O3 B5")
        press(page, "Start the round")
        use(page, "O6", "Play it")
        press(page, "End turn")
        expect(page, "#reads", "Seat 2 hides 6 cards")
        press(page, "Pass")
        expect(page, "#verdict", "Advice, for the match")
        press(page, "Undo the last move")
        use(page, "V7", "Play it")
        press(page, "End turn")
        expect(page, "#message", "Your move")
        use(page, "R7", "Play it")
        use(page, "O4", "Discard it")
        press(page, "Draw")
        pick(page, "G1")
        expect(page, "#message", "Seat 2 to move")
        page.reload()
        expect(page, ".history", "R7:O4+(G1)")
        assert "G1" in cards_of(page, 1, "hand") and not scrolls_sideways(page)
        press(page, "Pass")
        expect(page, "#message", "Seat 3 to move")
        press(page, "Pass")
        expect(page, "#verdict", "You win the round, for 7 points")
        assert b"3. R7:O4+(G1)" in downloaded(page, "Record")
        press(page, "Next round")
        expect(page, ".scores", "You 7")
        assert page.is_disabled(".picker [data-card=R7]") and page.is_enabled(".picker [data-card=G6]")


def test_a_game_by_keyboard_survives_a_restart_and_is_reviewed(tmp_path, new_page):
    with new_page() as page:
        with serving(tmp_path) as client:
            visit(page, client, "play", position=SMALL)
            page.check("text=All hands face up")
            press(page, "Start")
            press(page, "Hint")
            expect(page, "#message", "Hint: R7")
            page.focus(".hinted")
            page.keyboard.press("Enter")
            page.keyboard.press("Enter")
            expect(page, "#message", "End the turn")
            for key in ("Tab", "Tab", "Enter"):
                page.keyboard.press(key)
            expect(page, "#message", "Seat 2: play yellow 6, discard indigo 5. Your move")
        press(page, "Undo")
        expect(page, "#notice", "The board is not answering")
        with serving(tmp_path, client.base_url.port):
            press(page, "Try again")
            expect(page, ".history", "Y6:I5")
            press(page, "Pass")
            expect(page, "#message", "Seat 2 wins the round")
            press(page, "Review")
            expect(page, "#errors", "Move 3, pass by seat 1, threw the win away")
            assert page.locator(".graph polyline").count() == 2 and page.locator(".graph .error").count()
            page.click("text=Analyse move 3")
            expect(page, "#line [aria-current=step]", "Y6:I5")
            assert cards_of(page, 1, "hand") == "O3 G2" and cards_of(page, 2, "hand") == "V1"


def test_puzzles_keep_a_streak_and_a_record_file_opens(client, new_page, tmp_path):
    with new_page(PHONE) as page:
        visit(page, client, "puzzles", seed=3)
        for step in red7.puzzle(count=1, seed=3)[0].steps:
            tap_in(page, step.answer.move)
        expect(page, "#streak", "Streak 1")
        visit(page, client, "puzzles", seed=4, theme="quiet-play")
        expect(page, "#message", "Your move")
        press(page, "Solution")
        expect(page, "#themes", "quiet-play")
        (shown,) = red7.puzzle(count=1, seed=4, theme="quiet-play")
        assert page.locator("#explanation p").all_inner_texts() == list(shown.explanation)
        assert page.inner_text("#streak").split() == ["Streak", "0", "Best", "1"]
        (tmp_path / "round.txt").write_text(f"# {HOSTILE}\n{SMALL}\nR7 Y6:I5 :O3 pass", encoding="utf-16")
        page.click("[data-tab=review]")
        page.set_input_files("[type=file]", tmp_path / "round.txt")
        expect(page, "#summary", "Seat 1 won the round")
        assert not scrolls_sideways(page) and not page.locator("marquee").count()


def test_a_hint_adds_nothing_to_the_streak_and_does_not_protect_it(client, new_page):
    with new_page() as page:
        visit(page, client, "games")
        page.evaluate(
            "localStorage['red7-streak'] = JSON.stringify({format: 1, value: {now: 2, best: 5, counted: []}})"
        )
        visit(page, client, "puzzles", seed=3)
        press(page, "Hint")
        page.reload()
        for step in red7.puzzle(count=1, seed=3)[0].steps:
            tap_in(page, step.answer.move)
        expect(page, "#message", "Solved")
        assert page.inner_text("#streak").split() == ["Streak", "2", "Best", "5"]
        visit(page, client, "puzzles", seed=4)
        expect(page, "#message", "Your move")
        press(page, "Hint")
        press(page, "Pass")
        expect(page, "#streak", "Streak 0")


def test_a_waiting_seat_can_search_longer(client, new_page, monkeypatch):
    hasty, patient = stage_of(1), stage_of(10**9)
    monkeypatch.setattr(answers, "_STAGES", (hasty, hasty, patient))
    with new_page() as page:
        visit(
            page,
            client,
            "analyse",
            position="V6B4Y3Y2/R7I2 | G5B3I3I1/R4O2 | G4R3O3R1/Y7Y5 rule=R turn=2",
            hide=2,
        )
        expect(page, "#verdict[data-state=done]", "Doom is not settled")
        page.set_default_timeout(120_000)
        press(page, "Search longer")
        expect(page, "#verdict", "Seat 3 is doomed")


def tap_in(page, move):
    """A basic move, whose turn ends by itself only if nothing could follow."""
    expect(page, "[data-phase=asking] #message", "Your move")
    for card in move.played:
        use(page, card, "Play it")
    if move.discarded:
        use(page, move.discarded, "Discard it")
    elif page.get_by_role("button", name="End turn").count():
        press(page, "End turn")
