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


def pytest_collection_modifyitems(config, items):
    if config.getoption("--program-only"):
        items[:] = [item for item in items if "browser" not in item.fixturenames
                    and item.path.name not in AROUND_THE_PROGRAM]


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
def browser():
    from browser import Browser  # here, so that only the tests of pages need Selenium
    with Browser() as running:
        yield running
