"""Defaults and overrides whose meaning depends on the rest of the request."""
import numpy as np

from harness import box, decode, request, untar
from wire import MODEL


def test_an_animation_has_the_one_depth_scale_that_fits_all_frames(server):
    keys = [{"position": [0.5, 0.5, distance]} for distance in (5, 300, 20)]
    document = {**request({"edits": [box((-9, -9, 0), (9, 9, 0), "brick")]}, {}, "depth.png",
                          "depth.npy", "frame.json"), "animation": {"frames": 3, "keys": keys}}
    files = untar(server.call("POST", "/v1/render", document).expect(200).body)
    for index in range(3):
        steps, depth, frame = (decode(name % index, files[name % index]) for name in (
            "depth-%04d.png", "depth-%04d.npy", "frame-%04d.json"))
        assert frame["depth_scale"] == 128 and depth.any()
        assert np.abs(steps - depth * 128).max() <= 0.5


def test_a_number_in_a_path_may_be_a_name(server):
    edit = "scene.edits.0"
    told = server.call("POST", f"/v1/worlds?scene.materials.255.color=%23f00&{edit}.op=layers"
                       f'&{edit}.legend.1="255"&{edit}.layers.0.0=11&{edit}.at=9,9,9', MODEL)
    assert told.expect(201).json()["materials"]["255"] == 2
