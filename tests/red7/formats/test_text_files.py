"""Reading files however they were saved."""

import os
from random import Random

import pytest

from red7.formats import text as text_files
from red7.formats.rows import row_blocks
from red7.formats.text import decode, read_text
from solver.errors import Red7Error

TEXT = "# a title\n\nañil 7/B4 | Y6/G5  # a remark\n \t\nR7/B4 | Y6/G5"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
LINES = [(3, "añil 7/B4 | Y6/G5"), (5, "R7/B4 | Y6/G5")]


def numbered_lines(path):
    return ((row.line, row.text.strip()) for block in row_blocks(path) for row in block)


@pytest.mark.parametrize("block_bytes", [1 << 18, 44])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_encodings_and_line_endings(tmp_path, monkeypatch, encoding, ending, block_bytes):
    monkeypatch.setattr(text_files, "_BLOCK_BYTES", block_bytes)
    path = tmp_path / "positions.txt"
    path.write_bytes(TEXT.replace("\n", ending).encode(encoding))
    assert read_text(path) == decode(path.read_bytes(), path.name) == TEXT
    assert list(numbered_lines(path)) == LINES


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("line", ["añil 7/B4|Y6/G5", "índigo 7/B4|Y6/G5", "“R7/B4|Y6/G5”"])
@pytest.mark.parametrize("end", ["", "\r\n\x1a"])
def test_a_file_of_one_short_line(tmp_path, line, encoding, end):
    path = tmp_path / "positions.txt"
    path.write_bytes((line + end).encode(encoding))
    assert list(numbered_lines(path)) == [(1, line)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_files_joined_with_their_boms(tmp_path, encoding):
    path = tmp_path / "positions.txt"
    path.write_bytes(b"".join(f"{text}\n".encode(encoding) for _, text in LINES))
    assert [text for _, text in numbered_lines(path)] == [text for _, text in LINES]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_after_many_blocks(tmp_path, encoding):
    path = tmp_path / "positions.txt"
    path.write_bytes(("# a remark\n" * 70_000 + "añil 7/B4 | Y6/G5").encode(encoding))
    assert list(numbered_lines(path)) == [(70_001, "añil 7/B4 | Y6/G5")]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_file_has_one_encoding_though_a_line_alone_could_be_utf_8(tmp_path, encoding):
    path, teams = tmp_path / "positions.csv", ["Pingüino", "Weiß–Rot", "CAFÉ’s"]
    path.write_text("team;position\n" + "".join(f"{team};R7/B4 | Y6/G5\n" for team in teams), encoding)
    assert [row.columns for block in row_blocks(path) for row in block] == [(("team", t),) for t in teams]


def test_a_pipe_keeps_its_first_encoding_and_is_never_misread(monkeypatch):
    reading, writing = os.pipe()
    with open(reading) as stdin, open(writing, "wb", buffering=0) as pipe:
        monkeypatch.setattr("sys.stdin", stdin)
        lines = numbered_lines("-")
        for number, line in enumerate(["R7/B4 | Y6/G5", "añil 7/B4 | Y6/G5"], 1):
            pipe.write(f"{line}\n".encode())
            assert next(lines) == (number, line)
        pipe.write("añil 7\n".encode("cp1252"))
        with pytest.raises(Red7Error, match="in one encoding"):
            next(lines)


@pytest.mark.parametrize("start", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"PK\x03\x04\x14\0\x06\0", b""])
def test_a_binary_file_gets_one_message(tmp_path, start):
    path = tmp_path / "positions.xlsx"
    path.write_bytes(start + Random(1).randbytes(5000))
    with pytest.raises(Red7Error, match="is not a text file"):
        next(numbered_lines(path))


def test_a_line_ending_split_between_blocks_counts_once(tmp_path, monkeypatch):
    monkeypatch.setattr(text_files, "_BLOCK_BYTES", 4)
    path = tmp_path / "positions.txt"
    path.write_bytes(b"abc\r\nd\r\n")
    assert list(numbered_lines(path)) == [(1, "abc"), (2, "d")]


def test_an_endless_line_is_cut_but_stays_too_long(tmp_path):
    path = tmp_path / "positions.txt"
    path.write_text("R7/B4 | Y6/G5" + " " * 2_000_000 + "rule=G\n#" + "x" * 2_000_000 + "\nlast")
    first, last = (row for block in row_blocks(path) for row in block)
    long, last = first.text, last[:2]
    assert 4096 < len(long) < 1_600_000
    assert last == (3, "last")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(Red7Error, match=r"cannot read .*absent\.txt.*no such file"):
        read_text(tmp_path / "absent.txt")
