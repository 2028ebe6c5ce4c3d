"""Every command gives the same figure, and that figure agrees with the prover."""

import re

import pytest

import red7
from analyses.answers import proofs
from analyses.rounds.game import advice_in
from analyses.solve.request import Request
from analyses.solve.solve import solve
from solver.game.variant import MODES
from solver.search.budget import Budget
from tests.support.board import at_the_table, post, serving
from tests.support.cli import run, run_json
from tests.support.positions import FIRST, random_position
from tests.support.provers import compiled_only

pytestmark = compiled_only
THREE_WINS = "??/V5B3B2G1B1 | O7G6Y4B4/R7G3V3Y1 rule=V turn=2 gone=V2"
BLUFF = "B7Y4Y1/Y6I5R2 | ?/R7O7R3O2 rule=Y turn=1 gone=O5B4Y3B2I1"
SEVEN_POINTS = "B5R4I3Y2/B2 | Y7Y3G2V2/I5 mode=advanced turn=1"


def by_move(advice):
    return {str(entry.move): entry for entry in advice.moves}


def with_a_choice(mode, count, **sizes):
    """Seeded positions for two to four seats."""
    positions = (random_position(seed, mode, 2 + seed % 3, **sizes) for seed in range(100))
    return [red7.parse(str(each)) for each in positions if len(each.moves()) > 2][:count]


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("state")) as client:
        yield client


@pytest.mark.parametrize("mode", MODES)
def test_every_command_gives_the_same_figures(mode, board):
    for seed, position in enumerate(with_a_choice(mode, 2, hand=3, known=0, unknown=4, pool=6, hidden=2)):
        advice = red7.advise(position, seed=seed)
        expected = advice.to_json()
        assert red7.solve(position, nodes=300, seed=seed).to_json()["advice"] == expected
        assert advice_in(red7.play(position, seat=position.turn, seed=seed + 5)) == red7.advise(position)
        (judged,) = red7.review(f"{position}\n{advice.best}", nodes=300, seed=seed).moves[:1]
        assert judged.advice.to_json() == expected and judged.mark is None

        to_win = advice if advice.objective == "win" else red7.advise(position, objective="win", seed=seed)
        fate = red7.doomed(position, nodes=300, seed=seed).to_json()
        assert fate["advice"] == to_win.to_json() and fate["chance"] == fate["advice"]["moves"][0]["chance"]
        assert fate["reason"] in ("wins", "stuck") or fate["best"] == [str(to_win.best)]
        if seed == 0:  # the board's own
            rows = post(board, "/page/answer", position=str(position), stage=1)["rows"]
            assert {row["move"]: row["chance"] for row in rows} == {
                move: round(entry.chance, 3) for move, entry in by_move(advice).items()
            }


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("hidden", [0, 2])
def test_normal_has_every_proof_of_a_solve_of_50000_nodes(mode, hidden):
    found = 0
    for position in with_a_choice(mode, 4, hand=4, known=1, unknown=5, pool=8, hidden=hidden):
        advice = red7.advise(position)
        for row in red7.solve(position, nodes=50_000).moves:
            entry = advice.of(row.move)
            if row.result != "unknown":
                assert entry.proved == (None if row.result == "open" else row.result), (position, row)
                found += entry.proved is not None and not row.move.passes
            low, high = entry.interval or (entry.figure(advice.objective),) * 2
            assert low <= entry.figure(advice.objective) <= high
            assert entry.interval is None or advice.objective not in entry.exact
    assert found


@pytest.mark.parametrize(
    ("position", "move", "result"),
    [
        ("O7Y6R5?/O6R4V2 | R6I6R3G3G1/R7G7Y5 rule=O turn=2 gone=G6V5O4Y4B3R2Y2G2B1", ":I6", "win"),
        (
            "Y7G6O4O1/I5I3 | O6Y6V4??/I7 rule=O turn=1 mode=advanced deck=???? "
            "gone=R7O7G7B7V7I6R5O5B5R4Y4I4R3Y3B2R1G1V1",
            "G6:Y7",
            "loss",
        ),
    ],
)
def test_a_proof_does_not_hang_on_the_networks_opinion_or_on_a_harder_move(position, move, result):
    assert by_move(red7.advise(position))[move].proved == result


def test_a_move_that_rollouts_put_under_a_tenth_is_not_advised_at_a_quarter():
    advice = red7.advise("O5Y5B5G3R1Y1V1/G2 | ???????/I2", "V4 O5 O3:I7")
    assert by_move(advice)["Y1:Y5"].interval[0] < 0.08 and advice.moves[0].chance < 0.15


def test_wins_against_every_hand_are_marked_and_come_first():
    moves = red7.advise(THREE_WINS).moves
    assert {(str(each.move), each.chance, each.interval) for each in moves if each.proved == "win"} == {
        (move, 1, None) for move in ("Y4:G6", "Y4:B4", ":B4")
    }
    assert all(each.proved == "win" for each in moves[:3])


def test_the_engines_column_in_solve_is_the_advice():
    def cell(*arguments):
        return next(line.split()[1] for line in run(*arguments).stdout.splitlines() if " :O7 " in line)

    assert cell("solve", THREE_WINS, "--nodes", 50_000) == cell("advise", THREE_WINS)
    assert red7.solve(THREE_WINS, nodes=50_000).advice == red7.advise(THREE_WINS)


def test_doomed_names_the_advised_move_where_its_samples_settle_nothing():
    fate = red7.doomed("???????/B7 | Y7G7V7Y4R3O2Y2/Y1 mode=advanced", nodes=20_000)
    assert fate.best == fate.advice.best


def test_a_forced_win_is_found_over_an_unknown_deck():
    advice = red7.advise(SEVEN_POINTS)
    best = advice.moves[0]
    assert (str(best.move), best.proved, best.chance, best.points, best.interval) == (
        "B5:Y2",
        "win",
        1,
        7,
        None,
    )
    assert "It is proved to win the round. It is worth +7 points." in run("advise", SEVEN_POINTS).stdout


def test_a_move_that_loses_only_if_the_hand_is_seen_keeps_its_chance():
    advice = red7.advise(BLUFF)
    for move in ("Y1:B7", "Y4:B7"):
        entry = by_move(advice)[move]
        assert (entry.proved, entry.chance, entry.interval) == ("loss", pytest.approx(3 / 34, abs=1e-3), None)
    assert red7.solve(BLUFF).advice == advice
    assert re.search(r" :B7 +0% ", run("solve", BLUFF).stdout)
    fate = red7.doomed(BLUFF)
    assert fate.doomed and fate.chance == advice.moves[0].chance


@pytest.mark.parametrize(
    "position",
    [
        "B6Y5V4O3G2/I3R1 | ?????/G5Y2 turn=1 mode=advanced score=39,39",
        "B6Y5V4/I3R1 | ??/G5Y2 | ??/O4 turn=1 mode=expert score=34,34,34",
    ],
)
@pytest.mark.parametrize("effort", ["instant", "normal"])
def test_the_match_is_the_round_when_every_ending_decides_it(position, effort):
    assert all(entry.match == entry.chance for entry in red7.advise(position, effort=effort).moves)


def test_a_matchs_first_round_is_advised_and_reviewed_for_the_match(board):
    table = at_the_table(board, mode="advanced")
    rows = post(board, "/page/answer", position=table["round"]["start"], you=1, stage=1)["rows"]
    record = post(board, "/page/games/record", kind="table", game=table["game"])["record"]
    advice = red7.advise(record=record)
    assert (
        advice.objective == "match" and red7.advise(record=record, objective="points").objective == "points"
    )
    assert [(row["move"], row["chance"]) for row in rows] == [
        (str(entry.move), round(entry.chance, 3)) for entry in advice.moves
    ]
    (judged,) = post(board, "/api/review", record=record + rows[0]["move"], nodes=300, effort="normal")[
        "moves"
    ]
    assert judged["estimate"]["played"] == advice.moves[0].to_json() and judged["estimate"]["lost"] == 0


def test_a_seat_at_match_point_wins_the_match_at_least_as_often_as_the_round():
    position = "B6Y5V4O3G2/I3R1 | ?????/G5Y2 turn=1 mode=advanced score={}"
    ahead, behind = (red7.advise(position.format(score), effort="instant") for score in ("39,20", "20,39"))
    assert all(entry.match >= entry.chance for entry in ahead.moves)
    assert all(entry.match <= entry.chance for entry in behind.moves)


@pytest.mark.parametrize("command", ["advise", "solve"])
@pytest.mark.parametrize("position", [FIRST, BLUFF, "Y7B6/V4 | V1/V6 mode=advanced deck="])
def test_nothing_exact_is_called_an_estimate(command, position):
    page = run(command, position).stdout.lower()
    assert not any(word in page for word in ("estimate", "about", "~"))


@pytest.mark.parametrize("command", ["advise", "solve", "review"])
def test_no_figure_begins_with_two_signs(command):
    position = "B7Y3V1/Y2 | ?????/R5O6 rule=R turn=1 mode=advanced"
    asked = ["-", "--nodes", 300] if command == "review" else [position]
    page = run(command, *asked, *["--nodes", 300] * (command == "solve"), stdin=f"{position}\nB7").stdout
    assert re.search(r"(~|about) -\d", page) and not re.search(r"~[-+<>]", page)


def test_a_longer_proof_replaces_the_estimate_in_the_plain_table_only(monkeypatch):
    monkeypatch.setattr(proofs, "NODES", 1)
    advice, (solved,) = red7.advise(THREE_WINS), run_json("solve", THREE_WINS, "--exact")
    assert by_move(advice)[":B4"].proved is None and solved["advice"] == advice.to_json()
    assert re.search(r" :B4 +100% +win ", run("solve", THREE_WINS, "--exact").stdout)


def test_a_solve_that_proves_less_than_the_advice_does_not_contradict_it():
    page = run("solve", THREE_WINS, "--nodes", 1).stdout
    assert re.search(r" :B4 +100% +win ", page) and "Unknown for seat" not in page


@pytest.mark.parametrize("nodes", [1, 30, 300, 3000, 4000, 5000])
@pytest.mark.parametrize("position", [THREE_WINS, "R7O3G2/B4 | ?/G5 | ?/Y6 turn=1", SEVEN_POINTS])
def test_exact_is_never_true_beside_an_unknown_result(position, nodes):
    solution = solve(red7.parse(position), Request(budget=Budget.of(nodes=nodes)))
    assert not solution.exact or "unknown" not in {each.result for each in (solution, *solution.moves)}
