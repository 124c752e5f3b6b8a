"""`camera.scale`: so many pixels a voxel, in a picture as large as the scene needs."""
import json

import numpy as np
import pytest

from harness import cli, decode, inline, npy, request

SLAB = np.ones((43, 2, 21), "u1")


@pytest.fixture
def slab(tmp_path):
    (tmp_path / "slab.npy").write_bytes(npy(SLAB))
    return tmp_path / "slab.npy"


def drawn(path, file, *flags):
    return decode(file, cli("render", path, "-o", "-", "--files", file, *flags).stdout)


@pytest.mark.parametrize("flags, shape", [
    (("--set", "camera.margin=0"), (63, 129)), ((), (70, 144)), (("--width", 200), (70, 200)),
    (("--width", 200, "--height", 100), (100, 200))])
def test_every_voxel_of_a_top_view_has_the_same_size(slab, flags, shape):
    flags = "--preset", "top", "--scale", 3, *flags
    seen, depth = drawn(slab, "hit.npy", *flags), drawn(slab, "depth.npy", *flags)
    assert seen.shape[:2] == shape
    _, counts = np.unique(seen[depth > 0][:, [0, 2]], axis=0, return_counts=True)
    assert len(counts) == 43 * 21 and (counts == 9).all()


def test_the_resolved_camera_gives_the_same_picture(server):
    def draw(camera, file, **size):
        body = request(inline(SLAB), camera, file, **size)
        return server.call("POST", "/v1/render", body).expect(200).body
    camera = {"preset": "isometric", "scale": 2.5}
    depth = decode("depth.npy", draw(camera, "depth.npy"))
    resolved = json.loads(draw(camera, "frame.json"))["camera"]
    again = draw(resolved, "depth.npy", width=depth.shape[1], height=depth.shape[0])
    assert depth.any() and not depth[0].any() and (decode("depth.npy", again) == depth).all()


@pytest.mark.parametrize("flags, words", [
    (("--scale", 5000), b"lower camera.scale"), (("--scale", 2, "--fov", 40), b"contradicts"),
    (("--scale", 0), b"pixels a voxel")])
def test_a_scale_that_cannot_be_drawn_is_refused(slab, flags, words):
    assert words in cli("render", slab, "-o", "-", *flags, status=2).stderr
