"""Shards, by themselves and as the files in deploy/shards/ start them."""
import json
import os
import subprocess

import pytest
import yaml

from folders import SMALL, contents, library, numbered, statuses
from harness import BINARY, PROJECT, box, cli


@pytest.fixture
def models(tmp_path):
    return library(tmp_path / "my models", numbered(30))


def ground(tmp_path, side):
    path = tmp_path / "ground.json"
    path.write_text(json.dumps({"scene": {"edits": [box((0, 0, 0), (side, 0, 99), "grass")]}}))
    return path


def under_parallel(*arguments):
    done = subprocess.run([PROJECT / "deploy/shards/parallel.sh", *map(str, arguments)],
                          env={**os.environ, "VOXSHOT": BINARY}, capture_output=True, check=True)
    return done.stderr.decode().splitlines()[-1]


def test_a_shard_of_a_batch_does_not_depend_on_the_other_items(models, tmp_path):
    def share():
        cli("batch", models, "-o", tmp_path / "out", *SMALL, "--shard", "1/3")
        return set(statuses(tmp_path / "out", "results.1.jsonl"))

    before = share()
    library(models, ["a new one.vox"])
    assert 0 < len(before) < 30 and share() - {"a new one.vox"} == before
    assert not (tmp_path / "out/index.html").exists()


@pytest.mark.parametrize("side", [150, 2500])
def test_the_shards_of_a_map_are_disjoint_and_whole(tmp_path, side):
    source = ground(tmp_path, side)
    cli("tiles", source, "-o", tmp_path / "whole")
    parts = []
    for i in range(3):
        cli("tiles", source, "-o", tmp_path / str(i), "--shard", f"{i}/3")
        assert contents(tmp_path / str(i))
        parts += contents(tmp_path / str(i)).items()
    assert sorted(parts) == sorted(contents(tmp_path / "whole").items())


def test_a_batch_under_gnu_parallel(models, tmp_path):
    out, whole = tmp_path / "out", tmp_path / "whole"
    assert under_parallel(4, "batch", models, "-o", out, *SMALL).startswith("0 rendered, 30 unch")
    names = [name for i in range(4) for name in statuses(out, f"results.{i}.jsonl")]
    assert sorted(names) == sorted(numbered(30))
    cli("batch", models, "-o", whole, *SMALL)
    assert contents(out) == contents(whole) and contents(out, "*.html") == contents(whole, "*.html")


def test_a_shrinking_map_under_gnu_parallel(tmp_path):
    for side in (900, 300):
        summary = under_parallel(3, "tiles", ground(tmp_path, side), "-o", tmp_path / "out")
        assert " 0 written" in summary and " 0 removed, in" in summary
    cli("tiles", tmp_path / "ground.json", "-o", tmp_path / "whole")
    assert contents(tmp_path / "out") == contents(tmp_path / "whole")


def test_the_commands_of_the_kubernetes_jobs(tmp_path):
    def arguments_of(job):
        return job["spec"]["template"]["spec"]["containers"][0]["args"]

    library(tmp_path / "models", numbered(12))
    shards, gallery = yaml.safe_load_all((PROJECT / "deploy/shards/kubernetes.yaml").read_text())
    for index in range(shards["spec"]["completions"]):
        cli(*[word.replace("$(SHARD)", str(index)) for word in arguments_of(shards)], cwd=tmp_path)
    assert b"0 rendered, 12 unchanged" in cli(*arguments_of(gallery), cwd=tmp_path).stderr
