import shutil

import pandas
import pytest

from analyses.survey.rows import SEAT_NAMES, DealRow
from red7.api.deal import deal
from red7.api.survey import survey
from red7.commands.survey import command
from tests.support.naive import Naive
from tests.support.paths import SAMPLES

PLAYED = {"players": 3, "deals": 30, "hand": 3, "policy": "greedy", "jobs": 1}


def test_a_row_holds_what_the_reference_solver_finds():
    rows, naive = survey(deals=20, hand=3, jobs=1).rows, Naive()
    for number, (row, position) in enumerate(zip(rows, deal(count=20, seed=0, hand=3), strict=True), 1):
        assert (row["deal"], row["position"], row["starter"]) == (number, str(position), position.turn)
        assert row["starter_result"] == naive.result(position, position.mover)
        assert row["winner"] == ("starter" if row["starter_result"] == "win" else "second")
        assert row["turns"] == naive.turns(position)


def test_pandas_takes_the_rows_and_reads_the_same_from_the_csv(tmp_path):
    found = survey(**PLAYED, versus="mode=icons", rows=tmp_path / "rows.csv")
    frame = pandas.DataFrame(found.rows)
    pandas.testing.assert_frame_equal(frame.fillna(""), pandas.read_csv(tmp_path / "rows.csv").fillna(""))
    assert set(frame.columns) <= set(DealRow.__annotations__)
    assert [frame[name].dtype.kind for name in ("deal", "number", "stuck", "playout_turns")] == list("iibi")
    for prefix, side in (("", found), ("versus_", found.versus)):
        for seat, name in enumerate(SEAT_NAMES[:3]):
            assert (frame[f"{prefix}winner"] == name).sum() == side.wins[seat]
            assert (frame[f"{prefix}{name}_result"] == "loss").sum() == side.doomed[seat]
            assert (frame[f"{prefix}playout_winner"] == name).sum() == side.playout_wins[seat]
        assert frame[f"{prefix}nodes"].sum() == side.nodes


def test_a_file_of_format_1_gives_its_rows(tmp_path):
    out = shutil.copy(SAMPLES / "survey-1.jsonl", tmp_path)
    first, _, third, *rest = survey(3, 8, hand=4, seed=1, policy="greedy", out=out, jobs=1).rows
    assert (first["position"][:11], first["winner"], first["nodes"]) == ("V6Y5R3Y3/G6", "starter", 10)
    assert (third["winner"], third["playout_winner"], len(rest)) == (None, "third", 5)


def test_the_command_writes_the_rows_of_the_function(tmp_path, capsys):
    survey(**PLAYED, rows=tmp_path / "api.csv")
    command(**PLAYED, rows=tmp_path / "rows.tsv", csv=tmp_path / "shares.tsv")
    assert pandas.read_table(tmp_path / "rows.tsv").equals(pandas.read_csv(tmp_path / "api.csv"))
    assert "statistic" in pandas.read_table(tmp_path / "shares.tsv") and not capsys.readouterr().err


@pytest.mark.parametrize(
    ("flag", "name", "cure"),
    [
        ("out", "a.csv", "for CSV, use --rows F"),
        ("out", "a.png", "use --plot F"),
        ("csv", "a.json", "--json for the statistics"),
        ("rows", "a.jsonl", "use --out F"),
        ("rows", "a.xlsx", "end the name in .csv"),
    ],
)
def test_an_ending_of_another_format_is_refused(tmp_path, flag, name, cure):
    with pytest.raises(ValueError, match=cure):
        command(deals=1, hand=1, jobs=1, **{flag: tmp_path / name})
    assert not (tmp_path / name).exists()
