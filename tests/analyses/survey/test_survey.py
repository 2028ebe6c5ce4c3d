import csv
import io
from collections import Counter

import pytest

from analyses.deals import Dealer
from analyses.statistics import wilson
from analyses.survey.run import run_survey
from analyses.survey.settings import Settings
from red7.api.deal import deal
from red7.api.survey import survey
from solver.game.cards import set_text
from solver.game.rules import is_stuck
from solver.search.budget import Monitor
from tests.support.cli import run, run_json, run_process
from tests.support.naive import Naive


@pytest.mark.parametrize(
    "settings",
    [
        {"players": 2, "hand": 3},
        {"players": 3, "hand": 3, "start": "left"},
        {"players": 4, "hand": 2, "passing": "stuck"},
        {"players": 2, "hand": 2, "mode": "icons", "deck": "known"},
    ],
    ids=str,
)
def test_the_counts_are_those_of_the_reference_solver(settings):
    found, naive = survey(deals=60, seed=9, jobs=1, **settings), Naive()
    deals, seats = deal(count=60, seed=9, **settings), range(settings["players"])
    results = [[naive.result(each, (each.mover + seat) % len(seats)) for seat in seats] for each in deals]
    assert found.wins == tuple(sum(row[seat] == "win" for row in results) for seat in seats)
    assert found.doomed == tuple(sum(row[seat] == "loss" for row in results) for seat in seats)
    assert (found.open, found.unknown) == (sum("win" not in row for row in results), 0)
    assert found.stuck == sum(map(is_stuck, deals))
    if len(seats) == 2:
        assert dict(found.length.counts) == Counter(map(naive.turns, deals))
    cards = [set_text(each.palettes[each.mover]) for each in deals]
    won = Counter(card for card, row in zip(cards, results, strict=True) if row[0] == "win")
    assert {tally.card: (tally.deals, tally.wins[0]) for tally in found.by_card} == {
        card: (count, won[card]) for card, count in Counter(cards).items()
    }


def test_quick_finds_the_same_shares_without_the_length():
    whole, quick = (survey(deals=200, hand=3, quick=quick, jobs=1) for quick in (False, True))
    assert (quick.shares(), quick.length) == (whole.shares(), None)
    assert quick.stuck > 0 and quick.nodes < whole.nodes


def test_unknown_deals_widen_the_interval_and_never_count_as_wins():
    whole = survey(deals=200, jobs=1)
    starved = survey(deals=200, nodes=whole.nodes // 2000, jobs=1)
    assert starved.unknown > 0 and sum(starved.wins) + starved.open + starved.unknown == 200
    assert starved.wins[0] <= whole.wins[0] <= starved.wins[0] + starved.unknown
    assert whole.to_json()["intervals"]["wins"][0] == list(wilson(whole.wins[0], 200))
    assert starved.to_json()["intervals"]["wins"][0] == list(wilson(starved.wins[0], 200, starved.unknown))


def test_the_answer_and_the_file_do_not_depend_on_the_workers(tmp_path):
    # A tight budget would expose any memo that one deal left to the next.
    flags = ("survey", "--players", 3, "--deals", 150, "--nodes", 3000, "--policy", "random")
    alone = run_json(*flags, "--jobs", 1, "--out", tmp_path / "1")
    assert alone == run_json(*flags, "--jobs", 2, "--out", tmp_path / "2")
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()
    assert 0 < alone[0]["unknown"] < 150


def test_playouts_by_open_handed_solvers_give_the_forced_wins():
    found = survey(deals=30, hand=4, policy="solver", open_hands=True, jobs=1)
    assert (found.playout_wins, found.playout_length) == (found.wins, found.length)


@pytest.mark.parametrize("policy", ["random", "greedy", "solver"])
def test_every_playout_has_a_winner_even_if_the_deal_is_unknown(policy):
    effort = {"policy_nodes": 1000} if policy == "solver" else {}
    found = survey(3, 6, mode="expert", hand=3, deck="unknown", nodes=50, policy=policy, jobs=1, **effort)
    assert sum(found.playout_wins) == 6 and found.unknown


def test_a_stop_gives_the_true_start_of_the_survey():
    monitor = Monitor(lambda progress: progress.done > 5 and monitor.stop.set())
    part = run_survey(Settings(Dealer()), 10**6, jobs=1, monitor=monitor).to_json()
    assert part.pop("interrupted")
    assert part == survey(deals=part["deals"], jobs=1).to_json()


def test_the_tables_the_csv_and_the_plot_show_the_same_survey(tmp_path):
    found = survey(3, 40, hand=4, policy="greedy", jobs=1)
    flags = ("--players", 3, "--deals", 40, "--hand", 4, "--policy", "greedy", "--jobs", 1, "--by-card")
    shown = run("survey", *flags, "--csv", tmp_path / "t.csv", "--plot", tmp_path / "p.svg").stdout
    line = next(line for line in shown.splitlines() if "second wins" in line)
    assert line.split()[2:4] == [str(found.playout_wins[1]), f"{found.playout_wins[1] / 40:.2%}"]
    rows = list(csv.DictReader(io.StringIO((tmp_path / "t.csv").read_text("utf-8-sig"))))
    doomed = [int(row["count"]) for row in rows if (row["card"], row["statistic"]) == ("all", "doomed")]
    assert tuple(doomed) == found.doomed
    picture = (tmp_path / "p.svg").read_text()
    assert "wins greedy playouts" in picture
    assert all(tally.card in shown and f"<!-- {tally.card} -->" in picture for tally in found.by_card)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--time", 5], "use --nodes"),
        (["--plot", "p.gif"], ".png, .svg or .pdf"),
        (["--csv", "missing/t.csv"], "folder does not exist"),
        (["--csv", "same", "--out", "./same"], "overwrite one another"),
        (["--csv", "-", "--json"], "both want stdout"),
    ],
)
def test_bad_flags_are_refused_before_any_work(tmp_path, flags, cause):
    assert cause in run("survey", "--deals", 10**9, *flags, cwd=tmp_path, status=2).stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"deals": 0}, "deals must be at least 1"),
        ({"jobs": 0}, "jobs must be at least 1"),
        ({"nodes": -1}, "nodes must be a number above 0"),
        ({"nodes": 5, "exact": True}, "leave out exact or nodes"),
        ({"scheduler": "127.0.0.1:port"}, "write it as tcp://HOST:PORT"),
        ({"policy": "clever"}, "random, greedy, solver or engine"),
        ({"policy": "greedy", "open_hands": True}, "add the policy solver"),
    ],
)
def test_bad_settings_are_refused(settings, cause):
    with pytest.raises(ValueError, match=cause):
        survey(**settings)


@pytest.mark.parametrize(
    ("module", "flags", "extra"),
    [
        ("matplotlib", ["--plot", "p.png"], "matplotlib"),
        ("distributed", ["--scheduler", "nonsense"], "dask[distributed]"),
    ],
)
def test_a_missing_extra_is_named(tmp_path, module, flags, extra):
    (tmp_path / "sitecustomize.py").write_text(f"import sys; sys.modules[{module!r}] = None")
    done = run_process("survey", *flags, cwd=tmp_path, env={"PYTHONPATH": str(tmp_path)}, status=2)
    assert f'pipx inject red7-solve "{extra}"' in done.stderr
