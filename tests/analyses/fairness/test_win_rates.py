"""The win rates that `doomed` gives for a whole deal."""

from threading import Event

import pytest

import red7
from analyses.advice.model import AdviceRequest
from analyses.fairness.replays import LEVEL, Replays
from analyses.players.engine import EnginePlayer
from analyses.rounds.playout import play_out
from analyses.statistics import wilson
from red7.commands import doomed
from solver.game.view import View
from solver.search.estimator import Estimator
from tests.support.provers import compiled_only

pytestmark = compiled_only
CLOSE = "O7V7B5O4V3B2V2/Y4 | O6V4O3B3I3O2G2/G4"


def replayed(position, rounds):
    replays = Replays(View.at(position), "test")
    for _ in range(rounds):
        replays.play_round()
    return replays.rates


def test_a_forced_win_is_no_sure_win_with_hidden_hands():
    doom = red7.doomed(CLOSE, samples=100)
    assert doom.forced is not None
    assert [(each.seat, each.rounds) for each in doom.win_rates] == [(1, 100), (2, 100)]
    assert sum(each.wins for each in doom.win_rates) == 100
    assert all(0.2 < each.interval[0] < each.rate < each.interval[1] < 0.8 for each in doom.win_rates)
    assert doom.to_json()["win_rates"][0]["rate"] == doom.win_rates[0].rate


def test_the_rates_repeat_with_the_seed():
    first, again, other = (red7.doomed(CLOSE, samples=60, seed=seed).win_rates for seed in (1, 1, 2))
    assert first == again != other


def test_the_rates_agree_with_rounds_played_one_by_one():
    deal = red7.deal(3, seed=3, hand=3, mode="expert", deck="known")[0]
    players = [EnginePlayer(AdviceRequest("instant", "win"), LEVEL)] * 3
    winners = [play_out(deal, players, seed).end.winner for seed in range(60)]
    for each in replayed(deal, 500):
        low, high = wilson(winners.count(each.seat), len(winners))
        assert low <= each.interval[1] and each.interval[0] <= high


@pytest.fixture
def views(monkeypatch):
    """Every position that the engine is shown."""
    shown, assess = [], Estimator.assess
    monkeypatch.setattr(Estimator, "assess", lambda self, view: shown.append(view) or assess(self, view))
    return shown


@pytest.mark.parametrize("mode", ["basic", "advanced"])
def test_no_seat_sees_another_hand_or_the_deck(views, mode):
    replayed(red7.deal(3, seed=1, mode=mode, deck="known")[0], 5)
    assert views
    for view in views:
        assert sum(view.hands) == view.hands[view.mover] and not view.hidden[view.mover] and not view.deck


@pytest.mark.parametrize(("deck", "is_always_g4"), [("G4...", True), ("...", False)])
def test_a_written_deck_is_drawn_in_its_order(views, deck, is_always_g4):
    replayed(red7.parse(f"G5/V2 | R2/R7 turn=1 mode=advanced deck={deck}"), 20)
    drawn = {str(card) for view in views for card in view.seat(1).hand if view.gone.bit_count() == 2}
    assert drawn and (drawn == {"G4"}) == is_always_g4


def test_few_nodes_mean_few_rounds():
    assert 0 < red7.doomed(CLOSE, nodes=2000).win_rates[0].rounds < 20
    assert red7.doomed(CLOSE, nodes=1).win_rates == ()


def test_where_there_are_no_rates():
    stop = Event()
    stop.set()
    assert red7.doomed(CLOSE, cancel=stop).win_rates == ()
    assert "win_rates" not in red7.doomed(CLOSE, quick=True).to_json()
    assert "win_rates" not in red7.doomed("V2I1/V1 | ??/R7").to_json()


def test_the_text_calls_them_estimates_and_a_table_has_them(capsys, tmp_path):
    doomed.command("V1I2/B4 | out | R7O6/G5", jobs=1)
    text = capsys.readouterr().out
    assert "Estimated win rates" in text and "Seat 3  100% (95% interval 99.6% to 100%)" in text
    doomed.command("V1I2/B4 | R7O6/G5", jobs=1, out=tmp_path / "a.csv")
    assert ",0.0 1.0," in (tmp_path / "a.csv").read_text()
