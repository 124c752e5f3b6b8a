"""Which engine `make image` takes. The engines here are scripts that tell what they were asked."""
import shutil
import subprocess

import pytest

from harness import PROJECT


def build(folder, **engines):
    (folder / "dirname").symlink_to(shutil.which("dirname"))
    for name, works in engines.items():
        (folder / name).write_text(f'#!/bin/sh\necho {name} "$@"\nexit {int(not works)}\n')
        (folder / name).chmod(0o755)
    return subprocess.run([PROJECT / "deploy/build-image", "mine"], env={"PATH": str(folder)},
                          capture_output=True, text=True)


@pytest.mark.parametrize("engines, command", [
    ({"docker": True, "podman": True}, "docker build -t mine "),
    ({"docker": False, "podman": True, "buildah": True}, "podman build --format docker -t mine "),
    ({"docker": False, "buildah": True}, "buildah build --format docker -t mine ")])
def test_the_first_that_works_builds(tmp_path, engines, command):
    assert build(tmp_path, **engines).stdout.startswith(command)


def test_without_one_it_says_so(tmp_path):
    done = build(tmp_path, docker=False)
    assert done.returncode == 1 and "docker, podman, buildah" in done.stderr
