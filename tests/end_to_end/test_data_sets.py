"""Views over a sphere, with poses that put their depth back on the voxels."""
import http.client
import json

import numpy as np
import pytest

from data_sets import VIEWS, make, on_faces
from harness import Server, box, cli, picture, untar
from wire import metric, wait_until

CUBE = {"edits": [box((0, 0, 0), (3, 3, 3), "brick")]}


def test_depth_unprojects_onto_the_faces(tmp_path, rng):
    grid = make(tmp_path, rng)
    whole = json.loads((tmp_path / "transforms.json").read_text())
    assert len(whole["frames"]) == VIEWS and whole["ply_file_path"] == "points.ply"
    for frame in whole["frames"]:
        pose = np.array(frame["transform_matrix"])
        depth = picture(tmp_path / frame["depth_file_path"]) * whole["depth_unit_scale_factor"]
        assert np.array_equal(picture(tmp_path / frame["mask_path"])[..., 0] == 255, depth > 0)
        assert not depth[[0, -1]].any() and not depth[:, [0, -1]].any()
        v, u = np.nonzero(depth)
        rays = np.stack([(u + 0.5 - whole["cx"]) / whole["fl_x"],
                         (whole["cy"] - v - 0.5) / whole["fl_y"], -np.ones(len(u))])
        assert on_faces(grid, (pose[:3, :3] @ (rays * depth[v, u]) + pose[:3, 3:]).T).all()
    assert on_faces(grid, np.loadtxt(tmp_path / "points3D.txt")[:, 1:4]).all()


@pytest.mark.parametrize("views, middle", [("sphere", 0), ("hemisphere", 0.5)])
def test_views_are_spread_evenly_at_the_cameras_distance(server, views, middle):
    body = {"scene": CUBE, "camera": {"position": [2, 2, 22]},
            "animation": {"views": views, "frames": 100},
            "output": {"width": 8, "height": 8, "files": ["transforms.json"]}}
    frames = server.call("POST", "/v1/render", body).expect(200).json()["frames"]
    places = (np.array([frame["transform_matrix"] for frame in frames])[:, :3, 3] - 2) / 20
    assert np.allclose(np.linalg.norm(places, axis=1), 1)
    assert np.allclose(places.mean(axis=0), [0, middle, 0], atol=0.02)


def test_a_batch_names_its_own_files(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps({"scene": CUBE}))
    cli("batch", tmp_path / "a.json", "-o", tmp_path / "out", "--set", "animation.views=sphere",
        "--set", "animation.frames=2", "--files", "color.jpg,mask.png,transforms.json")
    path, = tmp_path.glob("out/*transforms.json")
    for frame in json.loads(path.read_text())["frames"]:
        assert all((path.parent / frame[key]).is_file() for key in ("file_path", "mask_path"))


def test_the_service_streams_more_views_than_its_memory_holds(tmp_path):
    body = {"scene": CUBE, "animation": {"views": "sphere", "frames": 300},
            "output": {"width": 256, "height": 256, "quality": "draft",
                       "files": ["depth.npy", "transforms.json"]}}
    with Server(tmp_path, "--max-memory", "64M", "--workers", "2") as small:
        streamed = small.call("POST", "/v1/render", body).expect(200).body
    assert len(streamed) > 64 << 20 and len(untar(streamed)) == 301
    assert streamed == cli("render", "-", "-o", "-", input=json.dumps(body).encode()).stdout


def test_a_client_may_leave_a_stream(server):
    body = {"scene": CUBE, "animation": {"views": "sphere", "frames": 10_000},
            "output": {"width": 256, "height": 256, "files": ["depth.npy", "color.gif"]}}
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=120)
    connection.request("POST", "/v1/render", json.dumps(body))
    with connection.getresponse() as response:
        assert response.status == 200 and len(response.read(5 << 20)) == 5 << 20
    connection.close()
    wait_until(lambda: metric(server, "workers_busy") == 0)
