"""What a new process loads before it does anything."""
import os

from harness import cli


def test_the_slow_libraries_wait_until_they_are_called():
    loaded = cli(env={**os.environ, "LD_TRACE_LOADED_OBJECTS": "1"}).stdout.decode()
    assert "libpng" in loaded
    assert "libarchive" not in loaded, "add the function that is new to server/base/late/"
    assert "libmicrohttpd" not in loaded, "add the function that is new to server/base/late/"
