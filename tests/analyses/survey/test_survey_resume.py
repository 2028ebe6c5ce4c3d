import json
import os
import shutil
import signal

import pytest

from red7.api.deal import deal
from red7.api.survey import survey
from tests.support.cli import run_json
from tests.support.paths import SAMPLES
from tests.support.surveys import running_survey, stored_deals

# Written by the first release: `survey --players 3 --deals 8 --hand 4 --seed 1 --policy greedy --out`.
SAMPLE = SAMPLES / "survey-1.jsonl"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "survey.jsonl"


@pytest.mark.parametrize("jobs", [1, 2])
def test_resumes_after_kill_9_with_no_deal_lost_or_repeated(out, tmp_path, jobs):
    with running_survey(out, "--deals", 10**9, "--jobs", jobs) as process:
        process.kill()
        process.communicate(timeout=60)  # returns only when the workers, which share the pipes, are gone too
    deals = stored_deals(out) + 100
    (resumed,) = run_json("survey", "--deals", deals, "--jobs", jobs, "--out", out)
    assert resumed == survey(deals=deals, out=tmp_path / "whole", jobs=1).to_json()
    assert out.read_bytes() == (tmp_path / "whole").read_bytes()


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_reports_the_deals_that_were_stored(out, jobs):
    with running_survey(out, "--deals", 10**9, "--jobs", jobs) as process:
        with pytest.raises(ValueError, match="another survey is writing"):
            survey(out=out)
        os.killpg(process.pid, signal.SIGINT)
        printed, complaints = process.communicate(timeout=60)
    part = json.loads(printed)
    assert (process.returncode, complaints) == (130, "")
    assert (part["interrupted"], part["deals"], part["unknown"]) == (True, stored_deals(out), 0)


def test_half_a_line_at_the_end_is_solved_again(out):
    whole = survey(deals=20, out=out, jobs=1)
    content = out.read_bytes()
    for lost in (1, 40, 500):
        out.write_bytes(content[:-lost])
        assert (survey(deals=20, out=out, jobs=1), out.read_bytes()) == (whole, content)


def test_stored_deals_are_not_solved_again(out, monkeypatch):
    fewer = survey(deals=12, jobs=1)
    whole, content = survey(deals=20, out=out, jobs=1), out.read_bytes()
    monkeypatch.delattr("analyses.survey.batch.solve_deal")
    assert (survey(deals=20, out=out, jobs=1), survey(deals=12, out=out, jobs=1)) == (whole, fewer)
    assert out.read_bytes() == content


def test_the_file_holds_the_deals_of_the_deal_command(out):
    survey(3, 5, seed=8, hand=3, out=out, jobs=1)
    lines = [json.loads(line) for line in out.read_text().splitlines()[1:]]
    expected = deal(3, count=5, seed=8, hand=3).to_json()
    assert [(line["deal"], line["position"]) for line in lines] == [
        (e["deal"], e["position"]) for e in expected
    ]


@pytest.mark.parametrize(
    "change",
    [{"players": 3}, {"seed": 1}, {"mode": "icons"}, {"hand": 3}, {"nodes": 9}, {"policy": "random"}],
    ids=str,
)
def test_a_file_made_with_other_settings_is_refused_and_kept(out, change):
    survey(deals=3, out=out, jobs=1)
    content, ((name, value),) = out.read_bytes(), change.items()
    with pytest.raises(ValueError, match=f"other settings .*{name} is .* there and {value} here"):
        survey(deals=5, out=out, jobs=1, **change)
    assert out.read_bytes() == content


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda lines: [b"my notes"], "not a survey file"),
        (lambda lines: [b"\xff\xfe\0\n"], "not a survey file"),
        (lambda lines: [lines[0].replace(b'"format": 1', b'"format": 2')], "upgrade red7-solve"),
        (lambda lines: [*lines[:3], *lines[2:]], "line 4 of .* is not the result of deal 3"),
        (lambda lines: [*lines[:2], *lines[3:]], "line 3 of"),
        (lambda lines: [lines[0], b"\0\0\0\n", *lines[2:]], "line 2 of"),
        (lambda lines: [lines[0], lines[1].replace(b'"loss"', b'"win"')], "line 2 of"),
    ],
)
def test_a_foreign_newer_or_damaged_file_is_refused_and_kept(out, spoil, cause):
    survey(deals=4, out=out, jobs=1)
    out.write_bytes(content := b"".join(spoil(out.read_bytes().splitlines(keepends=True))))
    with pytest.raises(ValueError, match=cause):
        survey(deals=9, out=out, jobs=1)
    assert out.read_bytes() == content


def test_a_file_of_format_1_still_resumes(out):
    shutil.copy(SAMPLE, out)
    settings = {"players": 3, "deals": 12, "hand": 4, "seed": 1, "policy": "greedy", "jobs": 1}
    resumed, fresh = survey(out=out, **settings), survey(**settings)
    assert resumed.shares() == fresh.shares()
    assert out.read_bytes().startswith(SAMPLE.read_bytes()) and stored_deals(out) == 12


@pytest.mark.parametrize("stored", [{"weights": "0123456789abcdef"}, {}])  # the first release named none
def test_a_survey_played_with_other_weights_is_read_but_not_continued(out, stored):
    settings = {"hand": 3, "policy": "engine", "quick": True, "jobs": 1, "out": out}
    survey(deals=2, **settings)
    expected = survey(deals=4, **settings).to_json()
    header, *lines = out.read_text().splitlines(keepends=True)
    fields = {name: value for name, value in json.loads(header).items() if name != "weights"}
    out.write_text(content := json.dumps(fields | stored) + "\n" + "".join(lines))
    assert survey(deals=4, **settings).to_json() == expected
    with pytest.raises(ValueError, match="other weights, so it cannot go on: ask for its 4 deals"):
        survey(deals=5, **settings)
    assert out.read_text() == content
