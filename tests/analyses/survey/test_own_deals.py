import json

import pandas
import pytest

from red7.api.deal import deal
from red7.api.survey import survey
from solver.position import parse_position
from tests.support.cli import run

LEAGUE = """Club night
table;position;card
=1+1;R7O3G2/B4 | Y6I5V1/G5;x
T2;R7R7/B4 | Y6/G5;
T3;R7O3/B4 | ??/G5;
T4;R1/B4 | Y6/G5 | V2/V3;
Café;violet 1, indigo 2/4b | r7o6/g5;y
"""


def statistics(found):
    return found.shares(), found.lengths(), found.nodes


@pytest.mark.parametrize(
    ("dealt", "flags"),
    [
        ({"mode": "expert", "deck": "known"}, {}),
        ({}, {"start": "left", "passing": "stuck"}),
        ({"mode": "advanced", "deck": "known"}, {"mode": "icons", "ones": "limited"}),
        ({"mode": "icons", "deck": "known"}, {"deck": "unknown"}),
    ],
    ids=str,
)
def test_a_file_of_seeded_deals_gives_the_seeded_survey(tmp_path, dealt, flags):
    file, effort = tmp_path / "deals.txt", {"policy": "random", "nodes": 3000, "jobs": 1}
    file.write_text(str(deal(3, count=15, seed=0, hand=2, **dealt)))
    seeded = survey(3, 12, hand=2, **effort, **dealt | flags)
    own = survey(deals=12, file=file, **effort, **flags)
    assert statistics(own) == statistics(seeded)
    assert [row["position"] for row in own.rows] == [row["position"] for row in seeded.rows]


def test_a_known_deck_keeps_its_top_and_is_the_same_under_both_rules():
    text = "R7O3/B4 | Y6I5/G5 mode=advanced deck=V1V2..."
    (row,) = survey(positions=[text], deck="known", versus="mode=expert", jobs=1).rows
    first, second = (parse_position(row[name]) for name in ("position", "versus_position"))
    assert first.deck == second.deck and len(set(first.deck)) == 43 and "deck=V1V2" in row["position"]


def test_bad_lines_are_reported_and_the_rest_keep_their_columns(tmp_path):
    (tmp_path / "league.csv").write_text(LEAGUE, encoding="utf-16")
    done = run("survey", "--file", "league.csv", "--json", "--rows", "rows.csv", cwd=tmp_path, status=2)
    *errors, found = map(json.loads, done.stdout.splitlines())
    for error, line, cause in zip(errors, (4, 5, 6), ("repeated", "hidden", "3 players"), strict=True):
        assert error["line"] == line and cause in error["error"]
    assert (found["deals"], found["wins"]) == (2, [1, 1]) and "leaves out 3 bad lines" in done.stderr
    assert pandas.read_csv(tmp_path / "rows.csv")[
        ["line", "table", "input card", "card"]
    ].values.tolist() == [
        [3, "'=1+1", "x", "B4"],
        [7, "Café", "y", "B4"],
    ]
    with pytest.raises(ValueError, match=r"line 4 \(T2\): .* repeated"):
        survey(file=tmp_path / "league.csv")


def test_workers_take_own_deals(monkeypatch):
    monkeypatch.setattr("analyses.parallel.scheduling.TRIAL_SECONDS", 0)
    asked = {"positions": deal(count=20, seed=2, hand=3), "versus": "mode=icons deck=known"}
    assert survey(**asked, jobs=2).rows == survey(**asked, jobs=1).rows


def test_own_deals_resume_only_with_the_same_deals(tmp_path):
    deals, out = deal(count=9, seed=2, hand=3), tmp_path / "out.jsonl"
    survey(positions=deals[:5], out=out, jobs=1)
    assert survey(positions=deals, out=out, jobs=1).rows == survey(positions=deals, jobs=1).rows
    content = out.read_bytes()
    with pytest.raises(ValueError, match="deal 3 differs"):
        survey(positions=deals[:2] + deals[3:], out=out, jobs=1)
    with pytest.raises(ValueError, match="is a survey of a file of deals"):
        survey(out=out, jobs=1)
    assert out.read_bytes() == content


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"positions": []}, "no deals"),
        ({"positions": "R7/B4 | Y6/G5"}, "a list of positions"),
        ({"positions": ["R7/B4 | Y6/G5", "R7/B4 | Y6/G5 | out"]}, "position 2: .* seat that is out"),
        ({"positions": ["R7/ | Y6/G5"]}, "no starting card"),
        ({"positions": ["R7/B4 | Y6/G5"], "players": 3}, "this survey for 3"),
        ({"positions": ["R7/B4 | Y6/G5"], "hand": 3}, "hand is for seeded deals"),
        ({"positions": [], "file": "a"}, "not both"),
        ({"file": ["R7/B4 | Y6/G5"]}, "file must be a file's name"),
        ({"file": "a.csv", "rows": "./a.csv"}, "overwrite one another"),
    ],
)
def test_bad_deals_are_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        survey(**arguments)


def test_a_data_frame_is_given_by_its_column():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"position": ["R7O3G2/B4 | Y6I5V1/G5"]})
    assert survey(positions=frame["position"], jobs=1).wins == (1, 0)
    with pytest.raises(ValueError, match="give one column"):
        survey(positions=frame)
