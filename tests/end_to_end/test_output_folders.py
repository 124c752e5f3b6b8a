"""What batch and tiles may remove or replace in an output folder, and two runs on one folder."""
import fcntl
import subprocess

import pytest

from folders import SMALL, contents, library
from harness import BINARY, cli


@pytest.fixture
def models(tmp_path):
    return library(tmp_path / "in", ["a.vox", "b.vox", "shelf/c.vox"])


def names(folder):
    return {name for name in contents(folder, "*.vox*")}


@pytest.mark.parametrize("files", ["color.png", "color.png,depth.npy,frame.json"])
def test_prune_removes_the_files_of_lost_items_and_no_others(models, tmp_path, files):
    out = tmp_path / "out"
    flags = "-o", out, *SMALL, "--files", files
    cli("batch", models, *flags)
    of_a = {name for name in names(out) if name.startswith("a.")}
    (models / "b.vox").unlink()
    (models / "shelf/c.vox").unlink()
    (out / "b.vox.png").write_bytes(b"retouched")
    (out / "mine.vox.png").write_bytes((out / "a.vox.png").read_bytes())
    cli("batch", models, *flags)
    assert (out / "shelf/c.vox.png").exists()
    assert b"pruned" in cli("batch", models, *flags, "--prune").stderr
    assert names(out) == {*of_a, "b.vox.png", "mine.vox.png"} and not (out / "shelf").exists()


def test_nothing_is_pruned_while_an_input_cannot_be_read(models, tmp_path):
    more = library(tmp_path / "more", ["d.vox"])
    flags = "-o", tmp_path / "out", *SMALL, "--prune"
    cli("batch", models, more, *flags)
    more.rename(tmp_path / "unmounted")
    assert b"nothing is pruned" in cli("batch", models, more, *flags, status=1).stderr
    assert (tmp_path / "out/d.vox.png").exists()


@pytest.mark.parametrize("first, second, told", [("batch", "tiles", b"gallery"),
                                                 ("tiles", "batch", b"map")])
def test_a_command_keeps_the_page_of_another(models, tmp_path, first, second, told):
    arguments = models / "a.vox", "-o", tmp_path / "out"
    cli(first, *arguments)
    page = (tmp_path / "out/index.html").read_bytes()
    assert told in cli(second, *arguments, status=2).stderr
    assert (tmp_path / "out/index.html").read_bytes() == page
    cli(second, *arguments, "--force")


def test_a_second_run_waits_but_another_shard_does_not(models, tmp_path):
    arguments = "batch", models, "-o", tmp_path / "out", *SMALL
    cli(*arguments)
    with open(tmp_path / "out/.voxshot/lock", "w") as lock:
        fcntl.lockf(lock, fcntl.LOCK_EX, 1)  # as shard 0 does
        cli(*arguments, "--shard", "1/2")
        second = subprocess.Popen([BINARY, *map(str, arguments)], stderr=subprocess.PIPE)
        assert b"another run" in second.stderr.readline() and second.poll() is None
    assert b"3 unchanged" in second.communicate(timeout=60)[1] and second.returncode == 0
