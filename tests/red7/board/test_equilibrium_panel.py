"""Analyse's equilibrium, at a phone's size."""

import red7
from tests.analyses.equilibrium.test_equilibrium import all_gone_but
from tests.support.browser import press, scrolls_sideways
from tests.support.screens import THUMB, expect, fails, server_down, visit

TABLE = "/G4Y2Y1 | ??/Y5Y4B2I1 rule=Y turn=1 " + all_gone_but("G4Y2Y1 Y5Y4B2I1 O5B4V1 R7G5B5I5B3G1")


def test_the_range_is_a_picture_whose_squares_tell_their_hands(client, new_page):
    found = red7.equilibrium("O5V1" + TABLE, range=True)
    with new_page(THUMB) as page:
        visit(page, client, "analyse", position="O5V1" + TABLE)
        expect(page, "#equilibrium", f"{found.chance:.1%} against equilibrium play")
        expect(page, "#equilibrium [role=status]", "With O5 V1:")
        assert page.locator(".range rect").count() == 2 * len(found.range)
        page.click('.range [data-row="0"][data-column="2"]')
        expect(page, "#equilibrium [role=status]", "R7 G5 is stuck.")
        assert not scrolls_sideways(page)
        visit(page, client, "analyse", position="O5V1" + TABLE.replace("??", "R7G5"))
        page.locator("#equilibrium").wait_for(state="hidden")


def test_a_larger_endgame_is_solved_on_request(client, new_page):
    with new_page(THUMB) as page:
        visit(page, client, "analyse", position="O5B4V1" + TABLE)
        expect(page, "#equilibrium", "Solve this endgame")
        with server_down(page):
            fails(page, "Solve this endgame")
        press(page, "Solve this endgame")
        expect(page, "#equilibrium", "The mix is needed")
        page.get_by_label("Card 1 of a hand").select_option("R7")
        expect(page, "#equilibrium [role=status]", "With R7 B4 V1:")
