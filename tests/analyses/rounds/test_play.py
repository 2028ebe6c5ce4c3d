import time
from dataclasses import replace

import psutil
import pytest

from analyses.players import engine
from analyses.rounds.reading import parse_record
from red7.api.play import play
from red7.api.review import review
from solver.game.cards import ALL_CARDS
from solver.game.leading import matching
from tests.support.cli import COMMAND, environment, run
from tests.support.trees import SMALL, TABLES

QUICK = {"nodes": 2000}


def to_the_end(game):
    while game.winner is None:
        game = game.play(game.position.moves()[0])
    return game


@pytest.fixture
def shown_to_engine(monkeypatch):
    """Every position that the engine is asked about."""
    positions, advise = [], engine.advise

    def noted(view, request, *_, **settings):
        positions.append(view.position)
        return advise(view, replace(request, effort="instant"), **settings)

    monkeypatch.setattr(engine, "advise", noted)
    return positions


@pytest.mark.parametrize(("mode", "players"), TABLES)
def test_the_engine_sees_only_what_its_seat_may_see(mode, players, shown_to_engine):
    game = to_the_end(play(seed=2, mode=mode, players=players, **QUICK))
    record = parse_record(game.record)
    assert record.end.winner == game.winner and shown_to_engine
    face_up, allowed = 0, set()
    for position, move in zip(record.positions, record.moves, strict=False):
        face_up |= sum(position.palettes)
        allowed.add(
            (position.mover, position.hands[position.mover], face_up | position.hands[position.mover])
        )
        face_up |= sum(1 << card for card in (*move.plays, move.discard) if card is not None)
    for shown in shown_to_engine:
        assert shown.turn != game.seat
        assert (shown.mover, shown.hands[shown.mover], ALL_CARDS & ~shown.unseen) in allowed


def test_the_engine_folds_only_to_save_points():
    start = "I7V7O5O3I3I2G1/Y7 | R7B7G4B4V4B1I1/Y3 mode=advanced"
    assert all(not play(start, seat=1, seed=seed, nodes=500).moves[0].passes for seed in range(3))
    assert play("Y7B6/V4 | G7/V6 mode=advanced deck=", open=True).play("Y7").moves[1].passes


def test_the_engines_move_depends_on_your_hand_only_when_open():
    def first_moves(**flags):
        hands = ("Y6I5V1", "R6O6Y6", "V3V2V1", "O7Y7G7", "R1O1Y1")
        return {play(f"R7O3G2/B4 | {hand}/G5", seat=2, seed=1, nodes=20_000, **flags).moves for hand in hands}

    assert len(first_moves()) == 1
    assert len(first_moves(open=True)) > 1


def test_you_see_neither_the_engines_hand_nor_its_draws():
    drew = 0
    for seed in range(6):
        game = to_the_end(play("R6O6/B2 | G3B3/V1 turn=2 mode=icons", seat=1, seed=seed, **QUICK))
        record = parse_record(game.record)
        for position, true, seen in zip(record.positions, record.moves, game.moves, strict=False):
            assert seen == (true if position.turn == 1 else true.naming(None))
            drew += position.turn == 2 and true.drawn is not None
    assert drew
    assert str(play(SMALL).position) == "R7O3G2/B4 | ???/G5 rule=R turn=1"


def test_undo_restores_the_position_and_keeps_the_deck():
    start = play("R7G6O1/B4 | Y7V7/V1 turn=1 mode=advanced", seed=3, **QUICK)
    first = start.play(":G6+")
    assert first.undo().position == start.position
    assert first.undo().play("R7:G6+").moves[0].drawn == first.moves[0].drawn is not None
    with pytest.raises(ValueError, match="nothing to undo"):
        start.undo()
    with pytest.raises(ValueError, match="the deck decides"):
        start.play(":G6+(R1)")


@pytest.mark.parametrize(("players", "target"), [(2, 40), (3, 35), (4, 30)])
def test_a_match_scores_removes_cards_and_ends(players, target):
    game, scored, scores = play(match=True, level=4, players=players, seed=5, nodes=300), 0, [0] * players
    while True:
        game = to_the_end(game)
        record = parse_record(game.record)
        assert (record.start.gone, list(record.start.scores)) == (scored, scores)
        scored |= matching(record.end.palettes[game.winner - 1], record.end.rule)
        scores[game.winner - 1] += record.end.winning_points
        assert list(game.scores) == scores
        if max(scores) >= target or 49 - scored.bit_count() < 8 * players:
            break
        assert not game.match_winners
        game = game.next_round()
    assert game.match_winners == tuple(seat for seat, score in enumerate(scores, 1) if score == max(scores))
    with pytest.raises(ValueError, match="the match is over"):
        game.next_round()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"match": True, "mode": "basic"}, "keeps no score"),
        ({"seat": 3}, "seat must be at most 2"),
        ({"players": 5}, "2, 3 or 4"),
        ({"position": SMALL, "players": 3}, "its own seats"),
        ({"position": "R1/R2 | out | R3/R4", "seat": 2}, "seat 2 is out"),
    ],
)
def test_bad_settings_name_their_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        play(**arguments)


@pytest.fixture
def terminal(tmp_path):
    pexpect, children = pytest.importorskip("pexpect"), []

    def start(*arguments):
        command = [*COMMAND[1:], "play", *arguments]
        settings = environment(NO_COLOR="1", TERM="xterm")
        child = pexpect.spawn(COMMAND[0], command, cwd=tmp_path, env=settings, encoding="utf-8", timeout=60)
        child.setwinsize(40, 200)
        children.append(child)
        child.expect_exact("> ")
        return child

    yield start
    for child in children:
        child.close(force=True)


def say(child, typed):
    child.sendline(typed)
    child.expect_exact("> ")
    return child.before


def exit_status(child):
    assert "Traceback" not in child.read()
    child.close()
    return child.exitstatus


def test_a_round_in_a_real_terminal(terminal, tmp_path):
    child = terminal(SMALL, "--open")
    assert "R7:G2" in say(child, "moves")
    assert "Hint: R7" in say(child, "hint")
    assert "must lead afterwards" in say(child, "O3")
    assert "cannot read the move" in say(child, "[bold]x")
    assert "the nearest is hint" in say(child, "hnit")
    assert "Seat 2: Y6" in say(child, ":G2")
    assert "taken back" in say(child, "undo")
    assert "Seat 2: Y6:I5" in say(child, "red 7")
    assert "You win the round" in say(child, ":O3")
    assert "does not exist" in say(child, "save nowhere/round.txt")
    assert "Saved" in say(child, "save my round.txt")
    child.sendline("quit")
    assert exit_status(child) == 0
    reviewed = review(tmp_path / "my round.txt", open=True)
    assert [str(entry.move) for entry in reviewed.moves] == ["R7", "Y6:I5", ":O3", "pass"]


@pytest.mark.parametrize(("key", "status"), [("c", 130), ("d", 0)])
def test_ctrl_c_and_the_end_of_input_lose_nothing_saved(terminal, tmp_path, key, status):
    (tmp_path / "red7-round-1.txt").write_text("an earlier round")
    child = terminal(SMALL, "--open", "--out", "auto.txt")
    say(child, "R7")
    say(child, "save kept.txt")
    # Python's readline sleeps through a signal that comes between its prompt and its wait for a key.
    while psutil.Process(child.pid).status() == psutil.STATUS_RUNNING:
        time.sleep(0.01)
    child.sendcontrol(key)
    assert exit_status(child) == status
    assert (tmp_path / "auto.txt").read_text() == (tmp_path / "kept.txt").read_text()
    resumed = run("play", "--resume", "kept.txt", "--open", stdin=":O3\nsave\n", cwd=tmp_path)
    assert "You win the round" in resumed.stdout
    assert (tmp_path / "red7-round-1.txt").read_text() == "an earlier round"
    assert len(parse_record((tmp_path / "red7-round-2.txt").read_text()).moves) == 4


def test_a_whole_match_at_the_prompt_is_saved_in_one_file(tmp_path):
    flags = ["--match", "--seed", 1, "--nodes", 300, "--out", "match.txt"]
    output = run("play", *flags, stdin="pass\n\n" * 40, cwd=tmp_path).stdout
    assert "Round 2" in output and "the match." in output
    assert parse_record((tmp_path / "match.txt").read_text()).start.gone
