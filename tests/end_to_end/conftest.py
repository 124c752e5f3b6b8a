"""The fixtures that every end-to-end test may ask for."""
import zlib

import numpy as np
import pytest

from harness import SEED, Server
from wire import stop

AROUND_THE_PROGRAM = {"test_installation.py", "test_manual.py", "test_recipes.py", "test_shards.py"}


def pytest_addoption(parser):
    parser.addoption("--program-only", action="store_true",
                     help="leave out the tests of pages, packages and recipes")
    parser.addoption("--geckodriver", help="run only the tests of pages, in Firefox")


def pytest_configure(config):
    config.addinivalue_line("markers", "chromium_only: the test needs Chromium's DevTools protocol")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--program-only"):
        items[:] = [item for item in items if "browser" not in item.fixturenames
                    and item.path.name not in AROUND_THE_PROGRAM]
    if config.getoption("--geckodriver"):
        items[:] = [item for item in items if "browser" in item.fixturenames
                    and not item.get_closest_marker("chromium_only")]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running
        stop(running)


@pytest.fixture
def rng(request):
    """A sequence of the test's own, from the variable SEED."""
    return np.random.default_rng([SEED, zlib.crc32(request.node.name.encode())])


@pytest.fixture(scope="session")
def browser(pytestconfig, tmp_path_factory):
    from browser import Chromium, Firefox  # Only the tests of pages need Selenium.
    folder, driver = tmp_path_factory.mktemp("browser"), pytestconfig.getoption("--geckodriver")
    with Firefox(folder, driver) if driver else Chromium(folder) as running:
        yield running
