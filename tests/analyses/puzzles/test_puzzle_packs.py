import json
import re
import shlex
import signal
import subprocess

import pytest

import red7
from tests.support.cli import COMMAND, help_examples, run, run_json
from tests.support.paths import ROOT, SAMPLES

SAMPLE = SAMPLES / "puzzles-format-1.jsonl"
EXAMPLES = ROOT / "examples"
LINES = SAMPLE.read_text().splitlines()
SOUND, UNSOUND = "R7O3G2/B4 | Y6I5V1/G5", "R7O7O3G2/B4 | Y6I5V1/G5"


def test_a_pack_of_format_1_opens_with_nothing_lost():
    pack = red7.puzzle(from_=SAMPLE)
    assert {puzzle.kind for puzzle in pack} == {"win", "points", "blind"}
    for fields, line in zip(pack.to_json(), LINES, strict=True):
        assert fields.pop("explanation")
        assert fields.items() <= (json.loads(line) | {"format": 2}).items()


@pytest.mark.parametrize(
    "content",
    [
        "\r\n\r\n".join(LINES).encode("utf-16"),
        ("# week 1\n" + "\n".join(LINES)).encode("utf-8-sig"),
        json.dumps([json.loads(line) for line in LINES], indent=2, sort_keys=True).encode(),
        "\n".join(
            ["```json", *(json.dumps(json.loads(line, parse_int=float)) for line in LINES), "```"]
        ).encode(),
    ],
    ids=["windows", "comment", "array", "fenced floats"],
)
def test_a_pack_is_read_however_it_was_saved(tmp_path, content):
    (tmp_path / "pack.json").write_bytes(content)
    assert red7.puzzle(from_=tmp_path / "pack.json") == red7.puzzle(from_=SAMPLE)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 1', '"format": 3', "format 3.*upgrade"),
        ('"format": 1, ', "", '"format" is missing'),
        ('"win_in": 3', '"win_in": 2', '"win_in" must be 3'),
        ('"difficulty": 3', '"difficulty": 9', "difficulty must be at most 5"),
        ('["quiet-play"]', "7", '"themes" must be a list'),
        ('"solution": ["I3"', '"solution": ["G4"', "not the main line"),
        ('"defence": ["V6:I4"]', '"defence": ["V6"]', '"V6" is not legal'),
        (', {"move": "pass", "refutation": []}]}}], "refuted"', ']}}], "refuted"', "each legal one once"),
        ('"then"', '"next"', "breaks off"),
        ('"tree": {', '"tree": ', "not a whole JSON object"),
    ],
)
def test_a_damaged_pack_is_refused_with_its_line(tmp_path, old, new, message):
    assert old in LINES[0]
    (tmp_path / "pack.jsonl").write_text(f"{LINES[1]}\n{LINES[0].replace(old, new)}\n")
    with pytest.raises(ValueError, match=f"line 2: .*{message}"):
        red7.puzzle(from_=tmp_path / "pack.jsonl")


@pytest.mark.parametrize("name", ["games-format-1.json", "proof-1.json", "survey-1.jsonl"])
def test_our_other_json_is_named_as_no_puzzle(name):
    with pytest.raises(ValueError, match="line 1: this is JSON, but no puzzle"):
        red7.puzzle(from_=SAMPLE.with_name(name))


def test_a_pack_saved_as_text_is_not_taken_for_a_record(tmp_path):
    red7.puzzle(from_=SAMPLE, out=tmp_path / "pack.txt")
    with pytest.raises(ValueError, match="is a pack as text"):
        red7.puzzle(from_=tmp_path / "pack.txt")


def test_a_saved_pack_can_be_filtered():
    assert [puzzle.kind for puzzle in red7.puzzle(from_=SAMPLE, kind="points")] == ["points"] * 2
    assert len(red7.puzzle(from_=SAMPLE, count=4)) == 4
    assert "found 1 of the 6" in red7.puzzle(from_=SAMPLE, players=3, count=2).shortfall
    assert not red7.puzzle(from_=SAMPLE, exclude=SAMPLE)


def test_the_examples_are_one_pack_made_by_the_readmes_command():
    """The README's test runs that command, which pins what a seed gives."""
    command = re.search(r"^red7-solve .*--seed.*$", (EXAMPLES / "README.md").read_text(), re.M)[0]
    assert command in (EXAMPLES.parent / "README.md").read_text(encoding="utf-8").splitlines()
    pack = red7.puzzle(from_=EXAMPLES / "puzzles.jsonl")
    page = (EXAMPLES / "puzzles.html").read_text(encoding="utf-8")
    assert all(str(puzzle.position) in page for puzzle in pack)


def test_the_terminal_hides_solutions_until_asked():
    hidden, shown = (run("puzzle", "--from", SAMPLE, *flags).stdout for flags in ((), ("--solutions",)))
    for line in LINES:
        assert json.loads(line)["position"] in hidden.splitlines()
    for secret in ("V6:I4", "quiet-play", "The key is to", "you lose, and give away 6"):
        assert secret in shown and secret not in hidden


def test_a_short_run_keeps_what_it_found_and_says_so(tmp_path):
    done = run(
        "puzzle",
        "--moves",
        2,
        "--count",
        9999,
        "--nodes",
        100_000,
        "--out",
        "p.jsonl",
        "--out",
        "p.txt",
        cwd=tmp_path,
    )
    found = len(red7.puzzle(from_=tmp_path / "p.jsonl"))
    assert f"found {found} of 9,999" in done.stderr and not done.stdout
    assert (tmp_path / "p.txt").read_text().count("Puzzle ") == found


def test_ctrl_c_keeps_what_was_found(tmp_path):
    flags = ["puzzle", "--count", "99999", "--json", "--out", "-", "--out", "p.jsonl"]
    with subprocess.Popen([*COMMAND, *flags], stdout=subprocess.PIPE, cwd=tmp_path, text=True) as process:
        first = process.stdout.readline()
        process.send_signal(signal.SIGINT)
        rest = process.stdout.read()
    assert process.returncode == 130
    assert (tmp_path / "p.jsonl").read_text() == first + rest != ""


def test_an_earlier_pack_is_never_lost(tmp_path):
    pack = tmp_path / "pack.jsonl"
    pack.write_text(LINES[0])
    with pytest.raises(ValueError, match="would be replaced"):
        red7.puzzle(exclude=pack, out=pack)
    assert not red7.puzzle(moves=1, difficulty=5, nodes=100, out=pack)
    assert pack.read_text() == LINES[0]


def test_check_exits_1_for_an_unsound_position():
    assert "O7:R7  instead of R7" in run("puzzle", "--check", UNSOUND, status=1).stdout
    assert "with the same solution: V1" in run("puzzle", "--check", SOUND).stdout


def test_check_takes_a_file_and_saves_the_sound_ones(tmp_path):
    lines = f"{UNSOUND}\nnonsense\n{SOUND}\n"
    answers = run_json(
        "puzzle", "--check", "--file", "-", "--out", tmp_path / "p.jsonl", stdin=lines, status=2
    )
    assert [answer.get("sound", answer.get("line")) for answer in answers] == [False, 2, True]
    assert [puzzle.position for puzzle in red7.puzzle(from_=tmp_path / "p.jsonl")] == [red7.parse(SOUND)]


def test_the_examples_in_the_help_run(tmp_path):
    examples = help_examples("puzzle")
    assert examples
    for example in examples:
        run(*shlex.split(example)[1:], cwd=tmp_path)
