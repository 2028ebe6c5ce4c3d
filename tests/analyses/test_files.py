import os
import threading

import pytest

from analyses.files import check_writable, replacing, write_atomically
from solver.errors import Red7Error


def test_writes_text_as_utf8_and_bytes_as_they_are(tmp_path):
    write_atomically(tmp_path / "text", "añil\n")
    write_atomically(str(tmp_path / "bytes"), b"\xff\r\n")
    assert {f.name: f.read_bytes() for f in tmp_path.iterdir()} == {
        "text": b"a\xc3\xb1il\n",
        "bytes": b"\xff\r\n",
    }


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "kept"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"half of the new")
        raise KeyboardInterrupt
    assert [(f.name, f.read_text()) for f in tmp_path.iterdir()] == [("kept", "old")]


def test_follows_a_link_and_keeps_the_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o600)
    link.symlink_to(real)
    write_atomically(link, "new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o600)


def test_a_pipe_is_written_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    writer = threading.Thread(target=write_atomically, args=(pipe, "through"))
    writer.start()
    assert pipe.read_text() == "through"
    writer.join()
    assert pipe.is_fifo()


@pytest.mark.parametrize("attempt", [check_writable, lambda path: write_atomically(path, "x")])
@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("missing/out", "folder does not exist"),
        ("", "it is a folder"),
        ("new/", "it is a folder"),
        ("file/out", "is a file, not a folder"),
        ("x" * 300, "too long"),
        ("a\0b", "not a file name"),
    ],
)
def test_a_bad_path_is_refused_with_its_cause(tmp_path, attempt, name, reason):
    (tmp_path / "file").touch()
    with pytest.raises(Red7Error, match=reason):
        attempt(f"{tmp_path}/{name}")
    assert os.listdir(tmp_path) == ["file"]


def test_checking_a_good_path_changes_nothing(tmp_path):
    (tmp_path / "old").write_text("old")
    check_writable(tmp_path / "old")
    check_writable(tmp_path / "new")
    assert [(f.name, f.read_text()) for f in tmp_path.iterdir()] == [("old", "old")]
