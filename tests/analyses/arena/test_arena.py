"""`arena`, and the views that a bot is written with."""

from collections import Counter
from functools import reduce
from itertools import pairwise

import pytest

import red7
from analyses.rounds.reading import parse_rounds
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
    assert first == second and (first.share, first.points) == (0.5, 0)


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
        ("run: ", "needs a command"),
        ("run:node 'bot", "no closing quotation"),
        ("absent.py:choose", "no Python file"),
    ],
)
def test_a_faulty_bot_is_reported_with_the_position(bot, cause):
    with pytest.raises(red7.Red7Error, match=cause):
        red7.arena([bot, "random"], deals=2)


def test_a_fault_of_a_function_keeps_the_results_and_its_own_traceback():
    deals = set()

    def tiring(position, start, moves):
        deals.add(start.palettes)
        return position.moves()[0] if len(deals) < 4 else 1 / 0

    with pytest.raises(red7.BotError) as caught:
        red7.arena([tiring, "random"], deals=9)
    assert (caught.value.bot, caught.value.results.deals) == ("tiring", 3)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)
    with pytest.raises(red7.IllegalMoveError):
        red7.arena([lambda position: "R7:R7", "random"])


@pytest.mark.parametrize(
    ("bots", "players", "seatings"),
    [(["greedy", "random", "level1"], 3, 6), (["greedy", "random", "level1"], 4, 12),
     (["greedy", "random", "level1", "level2"], 4, 24), (["greedy", "random"], 4, 4)],
)  # fmt: skip
def test_every_seating_is_played_equally_often(bots, players, seatings):
    texts = []
    found = red7.arena(bots, deals=2, players=players, hand=2, games=texts.append, jobs=1)
    played = Counter(line.partition(": ")[2] for line in "".join(texts).splitlines() if "# deal" in line)
    assert list(played.values()) == [2] * seatings
    assert (found.seatings, found.rounds) == (seatings, 2 * seatings)
    assert sum(bot.wins for bot in found.bots) == found.rounds


def test_twins_get_one_share_whatever_the_order_of_the_bots():
    def shares(*bots):
        return [bot.share for bot in red7.arena(bots, deals=15, hand=4).bots]

    first, second, third = shares(highest_play, highest_play, "random")
    assert first == second != third
    assert shares("random", highest_play, highest_play) == [third, first, second]
    twins = red7.arena(["greedy", "random", "greedy"], deals=15, hand=4, jobs=1)
    assert twins.bots[0] == twins.bots[2] and twins.differences[1].share == 0


def test_a_paired_difference_is_of_the_shares_and_the_points_of_a_seat():
    found = red7.arena(["greedy", "level1", "random"], 8, players=4, mode="advanced", hand=3, jobs=1)
    assert [pair.bots for pair in found.differences] == [(0, 1), (0, 2), (1, 2)]
    for pair in found.differences:
        first, second = (found.bots[bot] for bot in pair.bots)
        assert pair.share == pytest.approx(first.share - second.share)
        assert pair.points == pytest.approx(first.points - second.points)
        assert pair.interval[0] < pair.share < pair.interval[1]
    assert [bot.share for bot in found.bots] == [bot.wins / bot.rounds for bot in found.bots]


@compiled_only
def test_a_few_even_deals_leave_room_for_the_truth():
    (found,) = run_json("arena", "--bot", "instant", "--bot", "level3", "--deals", 8, "--seed", 9)
    low, high = found["bots"][0]["interval"]
    assert low < 0.5 and high > 0.56


def test_until_decided_stops_at_one_deal_whatever_the_jobs(monkeypatch):
    alone = red7.arena(["random", "greedy"], until_decided=True, jobs=1)
    assert alone.decided and alone.deals < 100
    assert alone.differences[0].verdict == "behind" and alone.differences[0].interval[1] < 0
    assert not red7.arena(["random", "greedy"], alone.deals - 1, until_decided=True, jobs=1).decided
    monkeypatch.setattr("analyses.parallel.scheduling.TRIAL_SECONDS", 0)
    assert red7.arena(["random", "greedy"], until_decided=True, jobs=2) == alone


def test_until_decided_says_its_verdict():
    def said(*flags):
        return run("arena", "--bot", "random", "--until-decided", "--jobs", 1, *flags).stdout

    assert "greedy wins more rounds than random" in said("--bot", "greedy")
    assert "Not decided" in said("--bot", "greedy", "--deals", 3)
    assert "random #1 and random #2 are level" in said("--bot", "random", "--hand", 1)


def test_start_and_moves_are_the_round_as_the_seat_saw_it():
    histories = []

    def reader(position, start, moves):
        assert reduce(red7.Position.play, moves, start) == position
        assert [bool(seat.hand) for seat in start.seats] == [each == position.turn for each in (1, 2, 3)]
        histories.append(moves)
        return position.moves()[0]

    def released(position, moves=None):
        assert moves is None
        return position.moves()[0]

    red7.arena([reader, released, "random"], deals=3, mode="expert")
    assert any(move.draws and move.drawn is None for moves in histories for move in moves)


def test_a_match_is_played_to_the_target_and_its_rounds_are_saved(tmp_path):
    games = tmp_path / "games.txt"
    flags = "--bot", "greedy", "--bot", "random", "--match", "--deals", 2, "--games", games, "--jobs", 1
    (found,) = run_json("arena", *flags)
    rounds = parse_rounds(games.read_text())
    lasts = [record for record in rounds if record.match_winners]
    assert (found["matches"], len(lasts), found["rounds"]) == (4, 4, len(rounds))
    assert all(record.heading.match and record.end.is_over for record in rounds)
    assert any(max(record.scores) >= 40 for record in lasts)
    won = sum((last.heading.seat in last.match_winners) / len(last.match_winners) for last in lasts)
    assert (found["bots"][0]["wins"], found["bots"][0]["share"]) == (won, won / 4)
    for before, record in pairwise(rounds):
        carried = ((0, 0), 0) if before.match_winners else (before.scores, before.scored_cards)
        assert (record.start.scores, record.start.gone) == carried
    assert "keeps no score" in run("arena", *flags, "--mode", "basic", status=2).stderr


def test_review_reads_the_games(tmp_path):
    red7.arena(["greedy", "random"], deals=1, hand=2, games=tmp_path / "games.txt", jobs=1)
    assert [record.heading.seat for record in parse_rounds((tmp_path / "games.txt").read_text())] == [1, 2]
    assert run_json("review", tmp_path / "games.txt", "--nodes", 2000)
