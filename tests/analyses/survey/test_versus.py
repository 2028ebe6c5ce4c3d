import csv
from math import comb

import pytest

from analyses.statistics import paired_limit
from red7.api.survey import survey
from red7.commands.survey import command

SMALL = {"players": 3, "deals": 60, "hand": 3, "jobs": 1}


@pytest.mark.parametrize(
    ("versus", "flags"),
    [
        ("pass=stuck", {"passing": "stuck"}),
        ({"mode": "advanced"}, {"mode": "advanced"}),
        (["Mode = icons,", "--start left"], {"mode": "icons", "start": "left"}),
    ],
)
def test_each_side_is_the_survey_of_its_setting(versus, flags):
    both = survey(**SMALL, policy="random", versus=versus)
    first, second = survey(**SMALL, policy="random"), survey(**SMALL, policy="random", **flags)
    assert (both.shares(), both.versus, both.versus.rows) == (first.shares(), second, second.rows)
    for name, shares in first.shares().items():
        for before, after, change in zip(shares, second.shares()[name], both.differences[name], strict=True):
            assert change.value == pytest.approx(after.share - before.share)
            assert change.gained - change.lost == after.count - before.count
            assert change.interval[0] < change.value < change.interval[1]
    (length,) = both.differences["playout_length"]
    assert length.value == pytest.approx(second.playout_length.mean - first.playout_length.mean)


def test_the_deals_are_paired():
    found = survey(**SMALL, versus="mode=icons")
    pairs = [(row["winner"] == "starter", row["versus_winner"] == "starter") for row in found.rows]
    change = found.differences["wins"][0]
    assert (change.gained, change.lost) == (pairs.count((False, True)), pairs.count((True, False)))
    assert change.gained and change.lost


@pytest.mark.parametrize(("gains", "loses"), [(0.3, 0.2), (0.08, 0), (0.02, 0.02)])
def test_the_paired_interval_covers_the_truth(gains, loses):
    pairs, covered = 80, 0.0
    for gained in range(pairs + 1):
        for lost in range(pairs - gained + 1):
            low, high = (paired_limit(gained, lost, pairs, side) for side in (-1, 1))
            ways = comb(pairs, gained) * comb(pairs - gained, lost)
            chance = ways * gains**gained * loses**lost * (1 - gains - loses) ** (pairs - gained - lost)
            covered += chance * (low <= gains - loses <= high)
    assert 0.94 < covered < 0.999


def test_unsettled_deals_only_widen_the_intervals():
    whole, starved = (survey(**SMALL, versus="mode=icons", nodes=nodes) for nodes in (None, 30))
    assert starved.differences["wins"][0].unknown and not whole.differences["wins"][0].unknown
    for name, changes in whole.differences.items():
        for sure, unsure in zip(changes, starved.differences[name], strict=True):
            assert unsure.interval[0] <= sure.interval[0] and sure.interval[1] <= unsure.interval[1]


def test_a_comparison_resumes_and_is_no_plain_survey(tmp_path):
    asked, out = SMALL | {"versus": "pass=stuck"}, tmp_path / "out.jsonl"
    whole, content = survey(**asked, out=out), out.read_bytes()
    out.write_bytes(content[: len(content) // 2])
    resumed = survey(**asked, out=out)
    assert (resumed, resumed.rows, out.read_bytes()) == (whole, whole.rows, content)
    with pytest.raises(ValueError, match="versus is pass=stuck there and none here"):
        survey(**SMALL, out=out)


def test_every_output_shows_the_same_change(tmp_path, capsys):
    found = survey(**SMALL, versus="pass=stuck")
    (change,) = found.differences["open"]
    assert change.lost and found.to_json()["differences"]["open"]["interval"] == list(change.interval)
    command(**SMALL, versus=["pass=stuck"], csv=tmp_path / "t.csv", plot=tmp_path / "p.svg")
    *_, line = (line for line in capsys.readouterr().out.splitlines() if "nobody does" in line)
    assert f"{100 * change.value:+.1f}  {100 * change.interval[0]:+.1f} to" in line
    table = {row["statistic"]: row for row in csv.DictReader((tmp_path / "t.csv").read_text().splitlines())}
    assert table["difference_open"]["low"] == f"{change.interval[0]:.6f}" and "versus_open" in table
    assert "The same deals with pass=stuck" in (tmp_path / "p.svg").read_text()


@pytest.mark.parametrize(
    ("versus", "cause"),
    [
        ("expert", 'such as "pass=stuck"'),
        ("hand=3", "must be mode, deck"),
        ("pass=never", "pass must be any or stuck"),
        ("mode=icons mode=expert", "names mode twice"),
        ("pass=any", "changes nothing"),
        ("ones=limited", "their mode does not use it"),
    ],
)
def test_a_bad_second_setting_is_refused(versus, cause):
    with pytest.raises(ValueError, match=cause):
        survey(versus=versus)
