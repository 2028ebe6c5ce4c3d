"""Reading the hidden hands from the moves so far."""

import pytest

import red7
from analyses.advice import ranges
from analyses.arena.bots import BUILT_IN
from analyses.rounds.playout import play_out
from red7 import Card
from solver.dealing import deal
from solver.game.variant import MODES, Variant
from tests.support.provers import compiled_only

pytestmark = compiled_only


def test_without_moves_there_are_no_reads():
    assert "reads" not in red7.advise("R7O3/B4 | ??/G5").to_json()


def test_a_seat_that_spends_two_cards_seldom_holds_one_that_would_have_done():
    (reads,) = red7.advise("O7G6B3I3V3Y2B1/O3 | ???????/Y4", "O7 V4:O1").reads.values()
    assert reads[Card.R7] < 5 / len(reads) / 1.5
    assert min(reads.values()) > 0  # people do overlook moves


@pytest.mark.parametrize("mode", MODES)
def test_reads_add_up_and_favour_the_cards_really_held(mode, monkeypatch):
    monkeypatch.setitem(
        ranges.NODES, "instant", 30_000
    )  # with icons, fewer tell too little for so few rounds
    gains = []
    for index in range(8):
        players = 2 + index % 3
        record = play_out(
            deal(5, index, players, Variant(mode), known_deck=True), [BUILT_IN["instant"]] * players
        )
        record = record.up_to(min(players + 3, len(record.moves) - 1))
        advice = red7.advise(record=str(record), blind=True, effort="instant")
        seen = advice.position
        assert set(advice.reads or {}) <= {seat.number for seat in seen.seats if seat.is_in} - {seen.turn}
        for number, chances in (advice.reads or {}).items():
            hidden = seen.seat(number).hidden
            assert tuple(chances) == seen.unseen_cards
            assert sum(chances.values()) == pytest.approx(hidden, abs=0.02)
            held = [card for card in record.end.seat(number).hand if card in chances]
            gains += [chances[card] * len(chances) / hidden for card in held]
    assert sum(gains) / len(gains) > 1
