"""The container image and the recipes in deploy/ci. `make check-image` runs these, as root."""
import gzip
import json
import os
import shutil
import signal
import subprocess

import pytest
import yaml

from containers import built_image, first_process, output
from harness import PROJECT, cli, picture
from suites import BRICK, Suite, yard
from wire import MODEL

STRANGER = "54321:54321"


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    with built_image(tmp_path_factory.mktemp("image")) as built:
        yield built


@pytest.fixture
def project(tmp_path):
    """A stranger's checkout: our scenes and one more, with baselines made outside the image."""
    shutil.copytree(PROJECT / "scenes", tmp_path / "scenes")
    Suite(tmp_path / "scenes").accept({"yard.json": yard(), "packed.vox.gz": gzip.compress(MODEL)})
    output("chown", "-R", STRANGER, tmp_path)
    tmp_path.chmod(0o755)
    return tmp_path


def spoil(project):
    Suite(project / "scenes").write("yard.json", yard(BRICK))


def recipe(name):
    return yaml.safe_load((PROJECT / "deploy/ci" / name).read_text())


def test_it_is_slim_and_not_root(image, project):
    assert image.config["Entrypoint"] == ["voxshot"] and "/data" in image.config["Volumes"]
    assert image.run(project, "-u", entrypoint=["id"]) == "10001\n"
    assert not [name for name in ("usr/bin/gcc", "usr/bin/make", "source", "usr/include/png.h")
                if (image.root / name).exists()]


@pytest.mark.parametrize("user", [None, STRANGER, "0:0"])
def test_snapshots_made_outside_pass_inside(image, project, user):
    count = len(list((project / "scenes/__snapshots__").rglob("*.color.png")))
    assert f"{count} passed, in" in image.run(project, "snapshot", "scenes", user=user)


def test_a_changed_scene_fails_and_an_update_inside_passes_outside(image, project):
    spoil(project)
    assert "1 voxel added at (11, 1, 9)" in image.run(project, "snapshot", "scenes", status=1)
    image.run(project, "snapshot", "scenes", "--update", user=STRANGER)
    cli("snapshot", project / "scenes")


def test_a_folder_that_it_may_not_write_to_names_the_cure(image, project):
    assert "--user" in image.run(project, "snapshot", "scenes", "--report", "report", status=2)


@pytest.mark.parametrize("user", [None, STRANGER])
def test_it_serves_on_all_addresses_is_healthy_and_stops_on_sigterm(image, project, user):
    output("cp", "-a", image.root / "data", project / "volume")  # as an engine fills a new one
    with image.start(project / "volume", "/data", user=user) as container:
        try:
            assert "0.0.0.0:8080" in container.stdout.readline()
            inside = "nsenter", "--target", first_process(container), "--net"
            kind, *check = image.config["Healthcheck"]["Test"]
            assert kind == "CMD"
            output(*inside, "--mount", "--root", "env", "-i", *image.config["Env"], *check)

            curl = *inside, "curl", "-fsS", "--noproxy", "*", "--data-binary", "@scenes/yard.json"
            output(*curl, "127.0.0.2:8080/v1/render", "-o", "frame.png", cwd=project)
            expected = picture(Suite(project / "scenes").baseline("yard.json"))
            assert (picture(project / "frame.png") == expected).all()
            stored = json.loads(output(*curl, "127.0.0.2:8080/v1/worlds", cwd=project))
            assert list((project / "volume").rglob(stored["id"] + "*"))

            os.kill(first_process(container), signal.SIGTERM)
            assert container.wait(timeout=10) == 0  # docker stop's patience
        finally:
            container.kill()


def test_the_gitlab_job_leaves_what_it_publishes(image, project):
    job = recipe("gitlab.yml")["snapshots"]
    for status in (0, 1):
        image.run(project, "-ec", "\n".join(job["script"]), entrypoint=["sh"], user=STRANGER,
                  status=status)
        spoil(project)
    for path in (*job["artifacts"]["paths"], job["artifacts"]["reports"]["junit"]):
        assert "1 voxel added" in (project / path).read_text()


def test_the_github_workflow_leaves_what_it_publishes(image, project):
    """Its shell steps run as they are, with a function for docker, which notes its arguments."""
    _, check, summarise, publish = recipe("github.yml")["jobs"]["snapshots"]["steps"]

    def shell(script):
        return subprocess.run(
            ["bash", "-eo", "pipefail", "-c", script], cwd=project, capture_output=True,
            env={"PATH": os.defpath, "VOXSHOT_IMAGE": "voxshot",
                 "GITHUB_STEP_SUMMARY": "summary"}).returncode

    assert shell('docker() { printf "%s\\n" "$@" >arguments; return 1; }\n' + check["run"]) == 1
    words = (project / "arguments").read_text().splitlines()
    assert words[:9] == ["run", "--rm", "--user", "0:0", "-v", f"{project}:/project",
                         "-w", "/project", "voxshot"]
    spoil(project)
    image.run(project, *words[9:], user=STRANGER, status=1)
    assert shell(summarise["run"]) == 0
    for path in ("summary", publish["with"]["path"] + "index.html"):
        assert "1 voxel added" in (project / path).read_text()
