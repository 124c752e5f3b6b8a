"""The fixtures that every end-to-end test may ask for."""
import zlib

import numpy as np
import pytest

from harness import SEED, Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture
def rng(request):
    """A sequence of the test's own, from the variable SEED."""
    return np.random.default_rng([SEED, zlib.crc32(request.node.name.encode())])


@pytest.fixture(scope="session")
def browser():
    from browser import Browser  # here, so that only the tests of pages need Selenium
    with Browser() as running:
        yield running
