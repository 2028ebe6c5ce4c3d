"""A drill is the very turn that was reviewed, in every mode and at every table."""

from dataclasses import replace

import pytest

from analyses.coach.accounts import judge
from analyses.coach.drills import drill_of, is_accepted
from analyses.players.simple import RandomPlayer
from analyses.rounds.reading import parse_record
from solver.game.variant import MODES
from solver.search.budget import Monitor
from tests.support.habit_bots import rounds_of


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_stored_drill_gives_the_loss_of_its_round(mode, players):
    drilled = 0
    for place, record in rounds_of(RandomPlayer(), 6, mode, players=players):
        seat = record.heading.seat
        record = replace(record, heading=record.heading._replace(match=place.round % 2 == 0))
        for slip in judge(record, seat, place, "instant", 0, Monitor()).slips:
            drill = drill_of(record, slip)
            drill = drill._replace(so_far=parse_record(str(drill.so_far)))
            wrong, best = (drill.judge(move, Monitor(), "instant") for move in (drill.wrong, slip.best))
            assert drill.so_far.end == slip.position and wrong.lost / wrong.swing == pytest.approx(slip.lost)
            assert not any(hand for at, hand in enumerate(drill.so_far.start.hands, 1) if at != seat)
            assert is_accepted(best) and not (slip.is_costly and is_accepted(wrong)) and slip.why
            drilled += 1
    assert drilled
