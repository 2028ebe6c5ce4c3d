import json
from threading import Event

import pytest

import red7
from analyses.fairness import fair_deals
from analyses.fairness.band import Band
from analyses.fairness.rates import WinRate
from red7.commands import deal
from tests.support.provers import compiled_only


def rates(*wins):
    return tuple(WinRate(seat, each, sum(wins)) for seat, each in enumerate(wins, 1))


@pytest.mark.parametrize(
    ("points", "wins", "verdict"),
    [
        (10, (5, 5), None),  # even, but perhaps by luck
        (10, (116, 94), None),  # within the band, but its interval is not
        (10, (150, 150), True),
        (10, (9, 0), False),
        (10, (590, 410), False),  # too near the limit ever to tell
        (10, (200, 200, 200), True),
        (10, (400, 100, 100), False),
        (50, (200, 200, 200, 6), False),  # one seat is hopeless
    ],
)
def test_a_deal_is_kept_only_when_its_whole_intervals_are_in_the_band(points, wins, verdict):
    assert Band(len(wins), points).verdict(rates(*wins)) is verdict


@compiled_only
def test_kept_deals_are_the_seeds_own_and_stay_fair_in_fresh_rounds():
    fair, plain = red7.deal(count=2, seed=7, fair=True), red7.deal(count=100, seed=7)
    assert list(fair) == [plain[number - 1] for number in fair.numbers] != plain[:2]
    assert fair.shortfall is None and fair.tried == fair.numbers[-1]
    for position in fair:
        first = red7.doomed(position, samples=150).win_rates[0]
        assert first.interval[0] < 0.6 and first.interval[1] > 0.4


@compiled_only
def test_workers_find_the_same_deals(monkeypatch, capsys):
    settings = {"players": 3, "count": 2, "seed": 7, "hand": 3, "mode": "icons", "fair": True, "band": 40}
    alone = red7.deal(**settings)
    monkeypatch.setattr("analyses.parallel.scheduling.TRIAL_SECONDS", 0)
    deal.command(**settings, jobs=2, as_json=True)
    assert [json.loads(line) for line in capsys.readouterr().out.splitlines()] == alone.to_json()
    assert all(0.05 < each["rate"] < 0.74 for line in alone.to_json() for each in line["win_rates"])


@compiled_only
def test_a_hopeless_search_gives_up_and_keeps_the_old_file(monkeypatch, tmp_path):
    monkeypatch.setattr(fair_deals, "PATIENCE", 20)
    out = tmp_path / "deals.txt"
    out.write_text("old")
    with pytest.raises(red7.Red7Error, match="none of the last 20 deals was fair"):
        deal.command(seed=1, hand=1, fair=True, jobs=1, out=out)
    assert out.read_text() == "old"


@compiled_only
def test_cancelling_keeps_the_deals_found():
    stop = Event()
    found = red7.deal(
        count=99, seed=7, hand=3, fair=True, cancel=stop, progress=lambda now: now.done and stop.set()
    )
    assert 0 < len(found) < 99 and found.shortfall == "interrupted"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"fair": True, "band": 0.1}, "percentage points"),
        ({"fair": True, "band": 1}, "at least 2"),
        ({"fair": True, "jobs": 0}, "jobs"),
        ({"fair": 5}, "band=5"),
        ({"band": 5}, "add fair"),
    ],
)
def test_bad_settings(settings, cause):
    with pytest.raises(red7.Red7Error, match=cause):
        red7.deal(**settings)
