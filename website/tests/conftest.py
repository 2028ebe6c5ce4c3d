import pytest

from website.tests import browsers
from website.tests.host import hosting


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def driver(request, downloads):
    with getattr(browsers, request.param)(downloads) as running:
        yield running


@pytest.fixture
def host():
    with hosting() as running:
        yield running


@pytest.fixture
def tab(driver, host):
    with browsers.new_tab(driver, host) as opened:
        yield opened
