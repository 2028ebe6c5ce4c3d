"""`red7.solve` with all hands shown: the answers, their order, the line, and the budget."""

import json
from fractions import Fraction
from itertools import count

import pytest

import red7
from analyses.solve.request import Request
from analyses.solve.solve import solve
from solver.dealing import deal
from solver.game.cards import ALL_CARDS, card_text, cards_in
from solver.game.rules import FEW_MOVES, payoff
from solver.game.variant import Variant
from solver.search.budget import Budget, Monitor
from solver.search.prover import COMPILED
from tests.support.differential import KINDS, sample
from tests.support.paths import CASES_FOLDER

CASE_FILES = sorted(CASES_FOLDER.glob("*.jsonl"))
compiled_only = pytest.mark.skipif(not COMPILED, reason="too slow without the compiled kernel")


@compiled_only
@pytest.mark.parametrize("path", CASE_FILES, ids=lambda path: path.stem)
def test_independent_answers(path):
    for case in map(json.loads, path.read_text().splitlines()):
        got = red7.solve(case["position"], objective=case["objective"], exact=True).to_json()
        moves = {move["move"]: move for move in got["moves"]}
        expected = case["expect"]
        got["moves"] = {text: {key: moves[text][key] for key in expected["moves"][text]} for text in moves}
        assert {key: got[key] for key in expected} == expected, case["position"]
        assert got["exact"]


def test_the_first_position_of_the_manual():
    answer = red7.solve("R7O3G2/B4 | Y6I5V1/G5").to_json()
    assert (answer["result"], answer["value"], answer["turns"], answer["forced"]) == ("win", "1", 3, 1)
    assert (answer["best"], answer["line"]) == (["R7"], ["R7", "Y6:I5", ":O3", "pass"])
    assert answer["moves"][-1]["move"] == "pass"


@pytest.mark.parametrize(("mode", "players", "chance"), KINDS)
def test_lines_keep_the_value_and_quick_agrees(mode, players, chance):
    for seed in range(1, 8):
        position, naive = sample(seed, mode, players, chance)
        seat = position.seat_after(position.mover) if seed == 5 else position.mover
        objective = ("win", "points", "match")[seed % 3]
        full = red7.solve(position, objective=objective, seat=seat + 1, exact=True)
        quick = red7.solve(position, objective=objective, seat=seat + 1, exact=True, quick=True)
        assert (quick.result, quick.value, quick.forced) == (full.result, full.value, full.forced)
        assert naive.move_value(position, quick.best[0], seat, objective) == full.value
        assert quick.best[0].passes == full.best[0].passes
        values = [row.value for row in full.moves]
        assert values == sorted(values, reverse=seat == position.mover)
        for move in full.line:
            assert naive.move_value(position, move, seat, objective) == naive.value(position, seat, objective)
            position = position.play(move)
        assert position.is_over
        if not chance:
            assert payoff(position, seat, objective) == full.value
        if full.turns is not None:
            assert len(full.line) == full.turns + 1


def test_a_draw_on_the_line_is_a_branch_with_its_odds():
    answer = red7.solve("O7Y7/Y6O5Y3I2Y1I1 | G3B2/B6R4B4I4V4V1 rule=I turn=2 mode=advanced")
    branch = answer.branches[0]
    assert answer.line[branch.index].drawn is not None
    assert (
        sum(value * branch.odds(cards) for value, cards in branch.outcomes)
        == answer.value
        == Fraction(61, 11)
    )
    assert branch.helps


@pytest.mark.parametrize("nodes", [1, 30, 100])
@pytest.mark.parametrize(("mode", "chance"), [("basic", False), ("advanced", False), ("expert", True)])
def test_out_of_budget_nothing_false_is_claimed(mode, chance, nodes):
    unfinished = 0
    for seed in range(8):
        position, naive = sample(seed, mode, 2, chance)
        answer = red7.solve(position, nodes=nodes)
        assert answer.nodes <= nodes and answer.best
        unfinished += not answer.exact
        truths = [
            (
                answer,
                naive.value(position, position.mover, answer.objective),
                naive.result(position, position.mover),
            )
        ]
        for row in answer.moves:
            value = naive.move_value(position, row.move, position.mover, answer.objective)
            truths.append((row, value, naive.move_result(position, row.move, position.mover)))
        for row, value, result in truths:
            low, high = row.bounds or (row.value, row.value)
            assert low <= value <= high
            assert row.result in (result, "unknown")
    assert unfinished


@compiled_only
def test_an_estimate_is_labelled_and_repeatable_on_any_number_of_threads():
    position = deal(1, 0, variant=Variant("advanced"), hand_size=5)
    first, second = (red7.solve(position, nodes=600_000, seed=4, jobs=jobs).to_json() for jobs in (1, 2))
    assert first | {"seconds": 0} == second | {"seconds": 0}
    assert (first["exact"], first["value"], first["method"]) == (False, None, "decks")
    estimated = [move for move in first["moves"] if "estimate" in move]
    assert len({move["samples"] for move in estimated}) == 1
    assert all(move["interval"][0] <= move["estimate"] <= move["interval"][1] for move in estimated)


@compiled_only
def test_samples_that_run_out_of_budget_widen_the_interval():
    answer = red7.solve(deal(1, 1, 2, Variant("expert")), objective="win", nodes=200_000, samples=10)
    assert answer.samples == 10
    assert answer.interval[1] - answer.interval[0] > 0.9
    assert "ran out of budget" in answer.notes[0]
    assert len({row.estimate for row in answer.moves}) > 3


def test_open_moves_are_ranked_by_playouts():
    answer = red7.solve("V7Y4V2O1/I5 | R5R3G2V1/Y2 | B6V4Y3R2/O4 turn=2", nodes=100_000)
    estimates = [row.estimate for row in answer.moves if row.result == "open"]
    assert answer.exact and len(set(estimates)) > 1
    assert estimates == sorted(estimates, reverse=True)


def test_a_stop_ends_an_endless_search_with_what_is_proved():
    def stop_once_searching(progress):
        if progress.nodes:
            monitor.stop.set()

    monitor = Monitor(stop_once_searching)
    answer = solve(deal(1, 1, 2, Variant("expert")), Request(budget=Budget.of(exact=True)), monitor)
    assert answer.interrupted and answer.result == "unknown" and answer.bounds and answer.best


def test_an_error_in_the_progress_callback_reaches_the_caller():
    def report(progress):
        if progress.nodes:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve(deal(1, 0, 4, Variant("expert")), Request(budget=Budget.of(exact=True)), Monitor(report))


def _text(cards):
    return "".join(map(card_text, cards))


CARDS = cards_in(ALL_CARDS)
# Each position, with its result without icons and with them. `unknown` is too hard for 2,000 nodes.
EXTREMES = [
    (f"{_text(CARDS[0:40:2])}/ | {_text(CARDS[1:40:2])}/", "unknown", "unknown"),
    (f"/{_text(CARDS[0:48:2])} | V1/{_text(CARDS[1:48:2])}", "loss", "win"),
    (f"{_text(CARDS)}/ | /", "win", "win"),
    ("/ | / | / | /", "loss", "loss"),
    (f"{_text(CARDS[:20])}/R1 | ?x20/O1", "unknown", "unknown"),
    ("?x12/ | ?x12/ | ?x12/ | R5/", "unknown", "unknown"),
]


@compiled_only
@pytest.mark.parametrize("mode", ["basic", "advanced", "icons", "expert"])
@pytest.mark.parametrize(("text", "without_icons", "with_icons"), EXTREMES, ids=range(len(EXTREMES)))
def test_extreme_positions_get_an_answer(text, without_icons, with_icons, mode, monkeypatch):
    monkeypatch.setattr("solver.search.searcher.MOST_MOVES", FEW_MOVES)  # listing takes time, but no nodes
    position = red7.parse(f"{text} mode={mode}")
    answer = red7.solve(position, nodes=2000, memory=1)
    assert answer.result == (with_icons if position.variant.icons else without_icons)
    assert answer.nodes <= 2000
    assert bool(answer.best) == (not position.hidden[position.mover])
    for move in answer.best[:1]:
        assert position.play(move) != position


def test_a_hand_of_5s_with_countless_moves_keeps_its_budget(monkeypatch):
    ticks = count()  # a millisecond passes at each look at the clock
    monkeypatch.setattr("solver.search.searcher.monotonic", lambda: next(ticks) / 1000)
    hand, palette = "R5O5Y5G5B5I5V5R1O1Y1G1V1V2", "R7R6O7O6Y7Y6G7G6B7B6I7V7R4O4R2O2R3O3Y3G3B3I3I2Y2G2"
    answer = red7.solve(f"{hand}/ | /{palette} mode=icons deck=", time=0.3)
    assert answer.moves == () and answer.notes[0].code == "moves-not-listed"
    assert answer.notes == (f"There are more than {FEW_MOVES + 300:,} legal moves, so they are not listed.",)
    assert 0.3 <= answer.seconds < 0.35


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("??/R1 | ??/R2", {}, "survey or odds"),
        ("R7/R1 | ??/R2", {"seat": 2}, "has a ?"),
        ("R7/R1 | out | R3/R2", {"seat": 2}, "is out"),
        ("R7/R1 | R3/R2", {"seat": 3}, "no seat 3"),
        ("R7/R1 | R3/R2", {"objective": "fun"}, "unknown objective"),
        ("R7/R1 | R3/R2", {"time": -1}, "above 0"),
    ],
)
def test_bad_requests_name_their_cause(text, options, cause):
    with pytest.raises(ValueError) as error:
        red7.solve(text, **options)
    assert cause in str(error.value)
