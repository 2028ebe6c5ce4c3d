"""An ending that promises another format gets a warning, and the file is written all the same."""

import io
from importlib import import_module

import pytest

from tests.support.paths import SAMPLES
from tests.support.trees import SMALL

ARGUMENTS = {
    "solve": {"position": SMALL, "jobs": 1},
    "advise": {"position": SMALL, "effort": "instant", "jobs": 1},
    "doomed": {"position": SMALL, "quick": True, "jobs": 1},
    "deal": {"seed": 1},
    "odds": {"position": "??/V1 | ??/R7"},
    "review": {"file": SAMPLES / "record-1.txt", "nodes": 100, "jobs": 1},
    "arena": {"bots": ["greedy", "random"], "deals": 1, "jobs": 1},
}


@pytest.fixture
def warning(tmp_path, capsys):
    def of(command, name, **flags):
        arguments = ARGUMENTS.get(command, {}) | flags
        import_module(f"red7.commands.{command}").command(**arguments, out=tmp_path / name)
        assert (tmp_path / name).stat().st_size
        return capsys.readouterr().err

    return of


@pytest.mark.parametrize("command", ARGUMENTS)
def test_every_report_names_the_flag_for_json(warning, command):
    assert "for JSON lines, add --json" in warning(command, "a.JSON")


@pytest.mark.parametrize(
    ("command", "name", "flags", "cure"),
    [
        ("solve", "a.svg", {"as_json": True}, "for SVG, leave out --json"),
        ("solve", "a.jpg", {}, "for PNG, end the name in .png"),
        ("advise", "a.xlsx", {"as_json": True}, "for CSV, leave out --json and end the name in .csv"),
        ("doomed", "a.png", {}, "end the name in .txt"),
        ("deal", "a.png", {}, "for PDF, end the name in .pdf"),
        ("deal", "a.html", {"seat": "1"}, "leave out --seat"),
    ],
)
def test_the_warning_says_how_to_get_the_format(warning, command, name, flags, cure):
    assert cure in warning(command, name, **flags)


def test_a_batch_is_not_drawn(warning, tmp_path):
    (tmp_path / "in.txt").write_text(SMALL)
    assert "one position in place of --file" in warning(
        "solve", "a.svg", position=None, file=tmp_path / "in.txt"
    )


def test_a_game_is_saved_as_text(warning, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("pass\nquit\n"))
    assert "writes plain text" in warning("play", "a.pdf", position=SMALL)


@pytest.mark.parametrize(
    ("name", "as_json"),
    [("a.txt", False), ("a.txt", True), ("a", False), ("a.CSV", False), ("a.jsonl", True)],
)
def test_a_fitting_ending_gets_no_warning(warning, name, as_json):
    assert warning("solve", name, as_json=as_json) == ""
