"""NumPy arrays load as researchers save them, and what is ambiguous names the choices."""
import io

import numpy as np
import pytest

from harness import UNLIT, cli, inline, npy, picture

DISTANCE = np.linalg.norm(np.indices((9, 10, 11)) - 4, axis=0) - 3.5
BALL = DISTANCE < 0
ORANGE = BALL[..., None] * np.array([1, 0.2, 0])
SCORES = np.stack([~BALL, BALL, np.zeros_like(BALL), np.zeros_like(BALL), np.zeros_like(BALL)])

READINGS = {
    "halves": (DISTANCE.astype("f2"), {}),
    "big-endian columns": (np.asfortranarray(DISTANCE.astype(">f4")), {}),
    "chances": (1 / (1 + np.exp(DISTANCE)), {}),
    "single axes": (BALL.astype("f4")[None, None, ..., None], {}),
    "colours": (ORANGE, {}),
    "channels first": (np.moveaxis(ORANGE, -1, 0)[None], {}),
    "bytes first": (np.moveaxis(ORANGE * 255, -1, 0).astype("u1"), {}),
    "negative bytes": (np.where(BALL, 7, -1).astype("i1"), {}),
    "negative": (np.where(BALL, 300, -100), {}),
    "NaN": (np.where(BALL, 1, np.nan), {}),
    "whole floats": (BALL * 40.0, {}),
    "above": (100 - DISTANCE, {"above": 100}),
    "below": ((DISTANCE * 100 + 1000).astype("u2"), {"below": 1000}),
    "empty": (np.where(BALL, 0, 17), {"as": "labels", "empty": [17]}),
    "index": (np.stack([~BALL, BALL])[:, None], {"index": 1}),
    "scores": (SCORES.astype("f4"), {"channels": "first"}),
}


@pytest.mark.parametrize("name", READINGS)
def test_an_array_loads_as_it_was_saved(server, name):
    array, keys = READINGS[name]
    stored = server.store({"scene": inline(array, **({"array": keys} if keys else {}))})
    assert np.array_equal(server.voxels(stored) > 0, BALL[1:8, 1:8, 1:8])


@pytest.mark.parametrize("array, choice", [
    (DISTANCE + 10.1, "above"), (np.zeros((2, 5, 5, 5)), "index"),
    (np.ones((3, 5, 5, 3)), "channels"), (np.ones((3, 5, 5, 5), "u1"), "index")],
    ids=["densities", "batch", "two colour axes", "batch of three"])
def test_what_is_ambiguous_names_the_choices(server, array, choice):
    assert choice in server.call("POST", "/v1/worlds", npy(array)).problem(422)["detail"]


def test_an_npz_of_several_arrays_needs_a_key(server):
    file = io.BytesIO()
    np.savez_compressed(file, truth=~BALL, guess=BALL)
    for keys in {}, {"key": "gues"}:
        reply = server.call("POST", "/v1/worlds", {"scene": inline(file.getvalue(), array=keys)})
        assert "guess, truth" in reply.problem(422)["detail"]
    chosen = inline(file.getvalue(), array={"key": "guess"})
    assert server.store({"scene": chosen})["voxels"] == BALL.sum()


def row(server, values, keys, *files):
    front = {"position": [len(values) / 2, 0.5, 9], "projection": "orthographic", "extent": 1}
    scene = inline(np.array(values).reshape(-1, 1, 1), array=keys)
    return server.render(scene, front, *files, width=len(values), height=1, **UNLIT)


@pytest.mark.parametrize("keys", [{}, {"as": "labels"}], ids=str)
@pytest.mark.parametrize("labels", [[5, 0, 11, 300], [5, 0, 16, 4096, 65535]], ids=str)
def test_labels_come_back(server, keys, labels):
    label, mask, color = row(server, labels, keys, "label.png", "mask.png", "color.png")
    assert label[0].tolist() == labels
    assert mask[0, :, 0].tolist() == [255 * (one > 0) for one in labels]
    assert len(np.unique(color[0], axis=0)) == len(labels)


def test_a_label_that_does_not_fit_is_refused(server):
    body = {"scene": inline(np.full((1, 1, 1), 65536)), "output": {"files": ["label.png"]}}
    assert "hit.npy" in server.call("POST", "/v1/render", body).problem(422)["detail"]


def test_a_colormap_spans_the_solid_values(server):
    color = row(server, [10.0, 30.0, 20.0, -99.0], {"colormap": "gray", "above": 0}, "color.png")
    assert color[0, :3, 0].tolist() == [0, 255, 129]


def test_a_batch_reads_arrays_and_says_how(tmp_path):
    np.save(tmp_path / "ball.npy", DISTANCE)
    cli("batch", tmp_path / "ball.npy", "-o", tmp_path / "out")
    assert picture(tmp_path / "out/ball.npy.png").std() > 10
    assert "distance field" in (tmp_path / "out/results.jsonl").read_text()
