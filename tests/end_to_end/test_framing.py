"""Fitted and saved cameras, judged by the pictures that they give."""
import struct

import numpy as np
import pytest

import game_files
from harness import box, decode, inline, untar, vox, vox_chunk

ELL = [box((0, 0, 0), (19, 0, 3), "brick"), box((0, 0, 0), (1, 12, 1), "brick")]
SLAB = {"materials": {"slab": {"color": "#808080", "shape": "slab"}},
        "edits": [box((0, 0, 0), (1, 0, 0), "slab")]}
LEANING = {"edits": ELL, "actors": [{"position": [4, 9, 20], "scale": 3}]}


def extent_of(depth):
    rows, columns = np.nonzero(depth)
    return np.array([[columns.min(), rows.min()], [columns.max() + 1, rows.max() + 1]])


def assert_framed(depth):
    low, high = extent_of(depth)
    assert np.abs(low + high - 200).max() <= 2 and 177 <= (high - low).max() <= 181


@pytest.mark.parametrize("scene", [{"edits": ELL}, SLAB, LEANING])
@pytest.mark.parametrize("camera", [{}, {"yaw": 70, "pitch": -20, "roll": 15, "fov": 80},
                                    {"preset": "isometric"}])
def test_the_silhouette_is_centred_and_touches_the_margin(server, scene, camera):
    assert_framed(server.render(scene, camera, "depth.npy", width=200, height=200))


def test_hidden_voxels_are_not_framed(server):
    scene = {"materials": {"ghost": {"color": "#ffffff", "hidden": True}},
             "edits": [box((0, 0, 0), (19, 12, 3), "ghost"), *ELL]}
    assert_framed(server.render(scene, {}, "depth.npy", width=200, height=200))


def test_the_box_gives_one_camera_to_models_of_one_size(server):
    solid = [box((0, 0, 0), (19, 12, 3), "brick")]
    one, other, tight = (server.render({"edits": edits}, camera, "frame.json")["camera"]
                         for edits, camera in [(ELL, {"fit": "box"}), (solid, {}), (ELL, {})])
    assert one["position"] == pytest.approx(other["position"]) and one["fov"] == 30
    assert one["position"] != pytest.approx(tight["position"], abs=0.01)


def test_a_turntable_keeps_its_distance_and_never_crosses_the_margin(server):
    body = {"scene": {"edits": ELL}, "animation": {"frames": 36, "turntable": True},
            "output": {"width": 200, "height": 200, "files": ["depth.npy", "frame.json"]}}
    files = {name: decode(name, data) for name, data in
             untar(server.call("POST", "/v1/render", body).expect(200).body).items()}
    assert_framed(sum(data for name, data in files.items() if name.endswith(".npy")))
    eyes = np.array([data["camera"]["position"] for name,
                     data in files.items() if name.endswith(".json")])
    assert np.ptp(eyes[:, 1]) < 1e-9 and np.ptp(np.hypot(eyes[:, 0] - 10, eyes[:, 2] - 2)) < 1e-9


def with_camera(**keys):
    texts = [text.encode() for pair in keys.items() for text in pair]
    content = struct.pack("<2I", 0, len(keys)) + b"".join(struct.pack("<I", len(t)) + t
                                                          for t in texts)
    return vox((2, 2, 2), [(0, 0, 0, 1)], scene=vox_chunk(b"rCAM", content))


def test_a_saved_camera_circles_its_focus_and_moves_with_the_world(server):
    file = with_camera(_mode="pers", _focus="1 2 3", _angle="-30 90 0", _radius="10", _fov="50")
    camera = server.render(inline(file, offset=[100, 0, 0]), {"saved": 0}, "frame.json")["camera"]
    assert camera["target"] == [101, 3, -2] and camera["fov"] == 50
    assert camera["position"] == pytest.approx([101 + 75 ** 0.5, 8, -2])
    assert server.render(inline(file), {"saved": 0, "fov": 20}, "frame.json")["camera"]["fov"] == 20


def test_a_saved_camera_that_is_missing_or_blank_is_named(server):
    blank = inline(with_camera(_focus="0 0 0", _angle="0 0 0", _radius="1"))
    assert "no view was ever saved" in str(server.render(blank, {"saved": 0},
                                                         "frame.json")["warnings"])
    for scene, words in [(blank, "from 0 to 0"), ({"edits": ELL}, "no saved camera")]:
        reply = server.call("POST", "/v1/render", {"scene": scene, "camera": {"saved": 1}})
        reply.problem(422)
        assert words in reply.json()["detail"]


def deep_chunk(x, names):
    return {"Status": "minecraft:full", "xPos": x, "zPos": 0, "sections": [
        {"Y": y,
         "block_states": {"palette": [game_files.block(name)]}} for y, name in enumerate(names)]}


def test_a_game_worlds_thumbnail_shows_its_land_and_not_its_depths(server):
    land = game_files.region(deep_chunk(0, ["stone"] * 5), deep_chunk(1, ["stone"] * 4 + ["water"]))
    islands = game_files.region(deep_chunk(0, ["stone"] * 5), deep_chunk(1, ["air", "oak_leaves"]))

    def lowest(file, camera, **keys):
        return server.render(inline(file, **keys), camera, "frame.json")["bounds"]["min"][1]

    assert lowest(land, {}) == 57
    assert_framed(server.render(inline(land), {}, "depth.npy", width=200, height=200))
    assert lowest(land, {"fit": "box"}) == lowest(land, {"preset": "south"}) == 0
    assert lowest(land, {}, min_y=3) == 3 and lowest(islands, {}) == 0
