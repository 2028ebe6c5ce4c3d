import pytest

from tests.support.board import serving


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("state")) as running:
        yield running
