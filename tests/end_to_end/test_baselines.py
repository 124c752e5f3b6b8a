"""Our own suite: scenes/ against its baselines, and those against the revision."""
import json
import subprocess

import pytest

from harness import BINARY
from our_scenes import RECORD, SCENES, record_of_today, redrawn_under_one_revision, requests


def test_every_scene_passes(tmp_path):
    done = subprocess.run([BINARY, "snapshot", SCENES, "--report", tmp_path], text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    cases = json.loads((tmp_path / "report.json").read_text())["cases"]
    statuses = {case["name"]: case["status"] for case in cases}
    assert statuses == dict.fromkeys(requests(), "passed") and done.returncode == 0, done.stdout


def test_baselines_change_only_with_their_scene_or_the_revision():
    recorded, today = json.loads(RECORD.read_text()), record_of_today()
    assert redrawn_under_one_revision(recorded, today) == [], "raise VX_REVISION"
    assert recorded == today, "run: make baselines"


@pytest.mark.parametrize("revision, scene, refused", [
    (4, "a", True), (3, "a", True), (5, "a", False), (4, "b", False)])
def test_what_excuses_other_pixels(revision, scene, refused):
    before = {"revision": 4, "cases": {"hut": {"scene": "a", "pixels": "x"}}}
    after = {"revision": revision, "cases": {"hut": {"scene": scene, "pixels": "y"}}}
    assert redrawn_under_one_revision(before, after) == ["hut"] * refused
