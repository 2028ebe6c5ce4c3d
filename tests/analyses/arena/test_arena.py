"""`arena`, and the views that a bot is written with."""

import pytest

import red7
from red7 import Card, Colour
from tests.support.cli import run, run_json
from tests.support.provers import compiled_only


def highest_play(position):
    plays = [move for move in position.moves() if move.played and move.discarded is None]
    return max(plays, key=lambda move: move.played[0].number) if plays else str(position.moves()[0])


def test_a_bot_needs_no_parsing_and_no_bit_masks():
    position = red7.parse("R7V1/B4 | G2?/G5 | out rule=G turn=1 mode=icons deck=I1Y3... gone=O6")
    assert position.seat() == (1, True, (Card.R7, Card.V1), 0, (Card.B4,))
    assert position.seats[1:] == ((2, True, (Card.G2,), 1, (Card.G5,)), (3, False, (), 0, ()))
    assert (position.rule_colour, position.deck_cards) == (Colour.GREEN, (Card.I1, Card.Y3))
    assert position.gone_cards == (Card.O6,) and len(position.unseen_cards) == 41
    assert (Card.V1.number, Card.V1.colour, str(Card["V1"]), f"{Card.V1}") == (1, Colour.VIOLET, "V1", "V1")
    assert Card.V1 and Card.R6 < Card.V7 < Card.R7
    move = next(move for move in position.moves() if str(move) == "V1xG5:R7")
    assert (move.played, move.moved, move.discarded) == ((Card.V1,), Card.G5, Card.R7)


def test_each_deal_is_played_from_every_seat_and_a_bot_sees_only_its_own_hand():
    seen = []

    def spy(position):
        seen.append(position)
        return highest_play(position)

    found = red7.arena([spy, "greedy"], deals=6, players=3, mode="advanced")
    assert [(bot.name, bot.rounds) for bot in found.bots] == [("spy", 18), ("greedy", 36)]
    assert sum(bot.wins for bot in found.bots) == 18
    assert {position.turn for position in seen} == {1, 2, 3}
    for position in seen:
        assert not position.deck_cards
        assert not any(seat.hand for seat in position.seats if seat.number != position.turn)


def test_equal_bots_come_out_exactly_even():
    first, second = red7.arena([highest_play, highest_play], deals=20, mode="advanced").bots
    assert first == second and (first.share, first.interval, first.points) == (0.5, (0.5, 0.5), 0)


@compiled_only
def test_the_engine_beats_greedy_and_greedy_beats_random():
    assert red7.arena(["instant", "greedy"], deals=80, mode="advanced", jobs=1).bots[0].points_interval[0] > 2
    assert red7.arena(["greedy", "random"], deals=80, jobs=1).bots[0].interval[0] > 0.5


def test_workers_do_not_change_the_result(monkeypatch):
    alone = red7.arena([highest_play, "random"], deals=12, mode="expert", hand=4)
    monkeypatch.setattr("analyses.parallel.scheduling.TRIAL_SECONDS", 0)
    assert red7.arena([highest_play, "random"], deals=12, mode="expert", hand=4, jobs=2) == alone


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (lambda position: 1 / 0, r"raised an error in .*\|.*ZeroDivisionError.*test_arena.py, line \d+"),
        (lambda position: "R7:R7", r"made an illegal move in .*\|.*is not legal"),
        (lambda position: None, r"made an illegal move in .*\|.*is not a move"),
        ("clever", "unknown bot"),
        ("absent.py:choose", "no Python file"),
    ],
)
def test_a_faulty_bot_is_reported_with_the_position(bot, cause):
    with pytest.raises(red7.Red7Error, match=cause):
        red7.arena([bot, "random"], deals=2)


def test_a_bot_in_a_file_may_print_and_import_its_neighbours(tmp_path):
    (tmp_path / "helper.py").write_text("FIRST = 0")
    (tmp_path / "my_bot.py").write_text(
        "from helper import FIRST\ndef choose(position):\n    print('hm')\n    return position.moves()[FIRST]"
    )
    (found,) = run_json("arena", "--bot", f"{tmp_path}/my_bot.py:choose", "--bot", "Random", "--deals", 3)
    assert (found["deals"], found["rounds"], found["bots"][1]["name"]) == (3, 6, "random")
    refused = run("arena", "--bot", f"{tmp_path}/my_bot.py:chose", "--bot", "random", status=2)
    assert 'has no function "chose"' in refused.stderr
