"""The weights file's format."""

import struct
from array import array

import pytest

from solver.errors import Red7Error
from solver.weights.files import read_weights, write_weights

WEIGHTS = array("h", [-32768, -1, 0, 258, 32767])


@pytest.fixture
def path(tmp_path):
    write_weights(tmp_path / "net.bin", "5 units", WEIGHTS)
    return tmp_path / "net.bin"


def test_weights_are_stored_little_endian_and_read_back(path):
    assert path.read_bytes().endswith(b"\x02\x01\xff\x7f")
    assert read_weights(path, "5 units") == WEIGHTS


def test_another_networks_weights_are_refused(path):
    with pytest.raises(Red7Error, match=r'net\.bin" holds the weights of another network'):
        read_weights(path, "5 other units")


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda data: b"", "is not a weights file"),
        (lambda data: WEIGHTS.tobytes(), "is not a weights file"),
        (lambda data: data[:20], "is cut short"),
        (lambda data: data[:-1], "is cut short"),
        (lambda data: data + b"\0\0", "goes on after its weights"),
        (lambda data: data[:8] + b"\2" + data[9:], "has format version 2, not 1"),
    ],
)
def test_a_spoilt_file_is_refused(path, spoil, fault):
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(Red7Error, match=fault):
        read_weights(path, "5 units")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(Red7Error, match=r'gone\.bin" cannot be read'):
        read_weights(tmp_path / "gone.bin", "5 units")


def test_a_failed_write_leaves_the_old_file(path):
    with pytest.raises(struct.error):
        write_weights(path, "5 units", [1, 32768])
    assert read_weights(path, "5 units") == WEIGHTS
    assert list(path.parent.iterdir()) == [path]
