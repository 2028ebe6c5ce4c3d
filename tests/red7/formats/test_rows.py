"""Files of positions as people save them: tables, lists and JSON lines."""

import csv
import json

import pytest

import red7
from red7.formats.rows import row_blocks
from tests.support.cli import run, run_json
from tests.support.positions import FIRST as A

SCORED = f"{A} mode=advanced deck= score=12,30"


def rows_in(tmp_path, name, text):
    path = tmp_path / name
    path.write_text(text, encoding="utf-8", newline="")
    return [row for block in row_blocks(path) for row in block]


@pytest.mark.parametrize(
    ("name", "text", "columns"),
    [
        ("a.csv", f"{A},R1\n#2,{A}\n# a remark, too", [{"column 1": "R1"}, {"column 1": "#2"}]),
        (
            "a.CSV",
            f"League;;\r\nname;Position;round\r\nT 1;{A};R1\r\n;;\r\n",
            [{"name": "T 1", "round": "R1"}],
        ),
        ("a.txt", f"League\n\nid\tdeal\nR1\t{A}\n\t\n", [{"id": "R1"}]),
        ("a.csv", f'sep=,\nnote,position\n"two\nlines, ""quoted""",{A}', [{"note": 'two\nlines, "quoted"'}]),
        ("a.tsv", f"position\tx\tx\t\n{A}\t1\t2", [{"x": "1", "x 2": "2", "column 3": ""}]),
        ("a.txt", f'"{A}",R1\nTable 1, {A}', [{"column 1": "R1"}, {"column 1": "Table 1"}]),
        ("a.csv", "position\nR7,O3,G2/B4 | Y6,I5,V1/G5", [{}]),
        ("a.csv", "R7,O3,G2/B4 | Y6,I5,V1/G5", [{}]),
        ("a.md", f"# Deals\nFrom Friday:\n- {A}\n1. `{A}`\n* [x] {A}\n---\n```\n{A}\n```\nEnjoy", [{}] * 4),
        ("a.md", "| who | position |\n|---|---|\n| Ann | " + A.replace("|", "\\|") + " |", [{"who": "Ann"}]),
        ("a.csv", f"North | South 3/4\ndeal,R1,R2\n{A},1,2", [{"R1": "1", "R2": "2"}]),
        ("a.md", f"North | South\nAnn played R7, and then lost to a Y6 in mode=basic\n{A}", [{}]),
        ("a.txt", f"Friday\n- {A}\n2) {A}  # the same", [{}, {}]),
        ("a.jsonl", '{"format": 1, "kind": "red7-survey"}\n' + json.dumps({"position": A, "#": 1}), [{}]),
        ("a.jsonl", json.dumps({"table no": 1, "position": A}), [{}]),
        ("a.json", json.dumps([A, A]), [{}, {}]),
        ("a.json", json.dumps([{"table no": 1, "position": A}] * 2), [{}, {}]),
        ("a.txt", json.dumps([A, {"position": A, "columns": {"id": 1}}], indent=2), [{}, {"id": "1"}]),
        ("a.json", json.dumps({"position": A}, indent=2) * 2, [{}, {}]),
        ("a.txt", '["R7", "O3", "G2"]/["B4"] | ["Y6", "I5", "V1"]/["G5"]', [{}]),
        (
            "a.csv",
            f"who,position\nعلی\u200cرضا 👩\u200d🎨,R\u200d{A[1:]}",
            [{"who": "علی\u200cرضا 👩\u200d🎨"}],
        ),
        ("a.txt", "['R7', 'O3', 'G2']/[Blue - 4] | {Y6, I5, V1}/(Card.G5,)", [{}]),
    ],
)
def test_each_form_gives_the_position_and_keeps_the_other_cells(tmp_path, name, text, columns):
    rows = rows_in(tmp_path, name, text)
    assert [red7.parse(row.position()) for row in rows] == [red7.parse(A)] * len(columns)
    assert [dict(row.columns) for row in rows] == columns


@pytest.mark.parametrize(
    "line",
    [SCORED, f"{A} gone=R1,O2", "R7,O3/B4 | Y6/G5", "R7, O3/B4 | Y6I5/G5, R1", f"{A},rule=G", f"{A}\tturn=2"],
)
def test_separators_within_a_position_mean_what_they_did(tmp_path, line):
    (row,) = rows_in(tmp_path, "a.txt", line)
    assert (red7.parse(row.position()), row.columns) == (red7.parse(line), ())


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.txt", f"{A},R1", 'read both ways, with "R1" as a card or as another column'),
        ("a.csv", f"{A} gone=R1,O2", "read both ways"),
        ("a.csv", f"id,position\n1,{SCORED}", "more cells than the header"),
        ("a.csv", f"{A},{A}", "several cells hold a position"),
        ("a.csv", "id,position\n1,R9/B4 | Y6/G5", "numbers run from 1 to 7"),
        ("a.csv", "id,position\nR7/B4 Y6/G5", "one seat"),
        ("a.csv", "id,position\nTotal,", "cell for the position is empty"),
        ("a.csv", f'id,position\n"1,{A}', "never ends"),
        ("a.txt", "R9,O3/B4 | Y6/G5", "numbers run from 1 to 7"),
        ("a.txt", '{"position": "R7/B4', "not a whole line of JSON"),
        ("a.json", '[\n{"position": "R7/B4', "JSON that begins here is not whole"),
        ("a.json", "[\n7]", 'no "position"'),
        ("a.txt", '{"line": 3}', 'no "position"'),
    ],
)
def test_a_doubtful_row_is_refused_with_its_cause(tmp_path, name, text, cause):
    (row,) = rows_in(tmp_path, name, text)
    with pytest.raises(red7.NotationError, match=cause):
        red7.parse(row.position())


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("a.csv", "{},table one\n{A},table two", 1),
        ("a.tsv", "League\n1\t{}\n2\t{A}", 2),
        ("a.csv", "{}\nid,position\n1,{A}", 1),
        ("a.md", "# Club night\n\n- {A}\n- {}", 4),
        ("a.txt", "Friday\n1. {}\n2. {A}", 2),
    ],
)
@pytest.mark.parametrize("slip", ["R7O3G2 B4 | Y6I5V1 G5", "R7O3\\B4 Y6\\G5", "red 7 blue 4 | green 5 red 1"])
def test_a_mistyped_position_is_no_title_and_no_header(tmp_path, name, text, line, slip):
    rows = {row.line: row for row in rows_in(tmp_path, name, text.format(slip, A=A))}
    with pytest.raises(red7.NotationError):
        red7.parse(rows.pop(line).position())
    assert [red7.parse(row.position()) for row in rows.values()] == [red7.parse(A)]


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.md"])
def test_an_option_above_the_positions_is_not_dropped(tmp_path, name):
    option, position = rows_in(tmp_path, name, f"mode=advanced\n{A}")
    assert option.is_fault and "on the same line" in option.text and position.text == A


def test_an_item_of_a_json_list_has_the_line_on_which_it_begins(tmp_path):
    rows = rows_in(tmp_path, "a.json", "\n" + json.dumps([{"position": A}, {}, A], indent=1) + "\n\n{")
    assert [(row.line, row.is_fault) for row in rows] == [(3, False), (6, True), (7, False), (10, True)]


def test_a_table_is_answered_as_a_table_with_formulas_kept_as_text(tmp_path):
    table, out = tmp_path / "in.csv", tmp_path / "out.csv"
    table.write_text(f"name;position;result\n=1+1;{A};-3\n@x;R9/B4 | Y6/G5;+A1\n")
    run("--file", table, "--out", out, status=2)
    solved, refused = csv.DictReader(out.open(encoding="utf-8-sig", newline=""))
    assert [solved[name] for name in ("name", "input result", "result", "best")] == [
        "'=1+1",
        "-3",
        "win",
        "R7",
    ]
    assert (refused["name"], refused["input result"]) == ("'@x", "'+A1") and "R9" in refused["error"]
    again, _ = run_json("--file", out, "--quick", status=2)
    assert (again["result"], again["columns"]["name"]) == ("win", "'=1+1")


def test_our_own_json_lines_are_read_back(tmp_path):
    deals = run("deal", "--json", "--count", 2, "--seed", 1, "--hand", 3).stdout
    answers = run_json("--file", "-", "--quick", stdin=deals)
    assert [each["position"] for each in answers] == list(map(str, red7.deal(count=2, seed=1, hand=3)))
    red7.puzzle(2, 2, out=tmp_path / "pack.jsonl")
    assert [each["sound"] for each in run_json("puzzle", "--check", "--file", tmp_path / "pack.jsonl")] == [
        True
    ] * 2
