"""POST /v1/compare gives the verdict that voxshot snapshot gives."""
import pytest

from folders import model
from suites import BRICK, CAMERA, Suite, yard
from wire import form

KEYS = ["status", "pixels", "color_delta", "depth_delta", "changes", "cause", "message"]


@pytest.fixture
def suite(tmp_path):
    return Suite(tmp_path / "scenes").accept({"hut.json": yard()})


def baselines(suite, name="hut.json"):
    return [(layer, suite.baseline(name, layer).name, suite.baseline(name, layer).read_bytes())
            for layer in ("color", "depth")]


def compare(server, *parts, query=""):
    return server.call("POST", f"/v1/compare?{query}", *form(*parts))


@pytest.mark.parametrize("case, status", [
    (yard(), 0), (yard(BRICK), 1), (yard(wall="#5291d0"), 1), (yard(width=99), 1),
    (yard(camera={**CAMERA, "fov": 50}), 1), (yard(scene={"environment": {"hour": 8}}), 1)])
def test_the_verdict_is_the_commands(server, suite, case, status):
    suite.write("hut.json", case)
    expected = suite.cases(status=status)["hut.json"]
    answer = compare(server, ("request", None, case), *baselines(suite)).expect(200).json()
    assert [answer[key] for key in KEYS] == [expected[key] for key in KEYS]


def test_a_voxel_file_is_a_case_and_baselines_are_known_by_their_file_names(server, suite):
    suite.accept({"castle.vox": model(1)})
    parts = [("file", name, content) for _, name, content in baselines(suite, "castle.vox")]
    for color, status in (1, "passed"), (40, "changed"):
        reply = compare(server, ("file", "castle.vox", model(color)), *parts)
        assert reply.expect(200).json()["status"] == status


def test_the_query_sets_the_limits_and_the_requests_keys(server, suite):
    parts = ("request", None, yard(wall="#5291d9")), *baselines(suite)
    answer = compare(server, *parts, query="max_color_delta=8").json()
    assert answer["status"] == "passed"
    assert answer["limits"] == {"max_pixels_changed": 0, "max_color_delta": 8}
    assert compare(server, *parts, query="max_pixels_changed=30000").json()["status"] == "passed"
    assert compare(server, *parts, query="max_color_delta=8&fov=30").json()["cause"] == "camera"
    assert "255" in compare(server, *parts, query="max_color_delta=-1").problem(422)["detail"]


def test_baselines_that_are_missing_or_damaged(server, suite):
    request, (color, depth) = ("request", None, yard()), baselines(suite)
    assert compare(server, request, color).expect(200).json()["status"] == "missing"
    pointer = ("color", None, b"version https://git-lfs.github.com/spec/v1\n")
    assert "Git LFS" in compare(server, request, pointer, depth).problem(422)["detail"]
    cut = ("depth", None, depth[2][:200])
    assert "depth.png" in compare(server, request, color, cut).problem(422)["detail"]
    assert "curl -F" in server.call("POST", "/v1/compare", yard()).problem(422)["detail"]
