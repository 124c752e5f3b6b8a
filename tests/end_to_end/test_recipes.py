"""Runs the code of docs/recipes.md, and judges what it makes."""
import functools
import http.server
import json
import os
import re
import subprocess
import sys
import threading

import numpy as np
import pytest
from PIL import Image

from harness import PROJECT, Server, box, cli, decode, picture, untar, vox

SECTIONS = (PROJECT / "docs/recipes.md").read_text().split("\n## ")[1:]
RECIPES = {section.split("\n")[0]: re.findall(r"^```\w+\n(.*?)^```", section, re.M | re.S)
           for section in SECTIONS}
CLOUD = "Depth into NumPy, and on to a point cloud"
PROGRAMS = {"curl": ["bash", "-euo", "pipefail", "-c"], CLOUD: [sys.executable, "-c"],
            "Python": [sys.executable, "-c"], "JavaScript": ["node", "--input-type=module", "-e"]}
CASTLE = vox((20, 12, 9), [(x, y, z, 9 + z) for x, y, z in np.ndindex(20, 12, 9) if z <= x // 2])


def recipe(title, server):
    code, = RECIPES[title]
    return (code.replace("127.0.0.1:8080", f"127.0.0.1:{server.port}")
            .replace("/ID/", f"/{server.store(CASTLE)['id']}/"))


def run(title, server, folder):
    return subprocess.run([*PROGRAMS[title], recipe(title, server)], cwd=folder, text=True,
                          capture_output=True, timeout=300,
                          env={**os.environ, "NODE_NO_WARNINGS": "1"})  # Node.js 18 warns of File


def succeed(title, server, folder):
    done = run(title, server, folder)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def castle(server, query, name="color.png"):
    return decode(name, server.call("POST", f"/v1/render?files={name}&{query}", CASTLE).body)


@pytest.fixture
def folder(server, tmp_path):
    (tmp_path / "castle.vox").write_bytes(CASTLE)
    (tmp_path / "request.json").write_text(recipe("Completion in an editor", server))
    return tmp_path


@pytest.fixture
def site(tmp_path):
    """The origin at which the test's folder is served."""
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    (tmp_path / "favicon.ico").touch()
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as running:
        threading.Thread(target=running.serve_forever, args=[0.05]).start()
        yield f"http://127.0.0.1:{running.server_port}"
        running.shutdown()


def test_every_recipe_is_tested():
    assert set(RECIPES) == {*PROGRAMS, "Completion in an editor", "An `<img>`", "Leaflet"}


def test_the_request_names_the_served_schema(server, folder):
    address = json.loads((folder / "request.json").read_text())["$schema"]
    schema = server.call("GET", address.removeprefix(f"http://127.0.0.1:{server.port}"))
    assert "camera" in schema.expect(200).json()["properties"]


def test_curl(server, folder):
    succeed("curl", server, folder)
    assert np.array_equal(picture(folder / "view.png"),
                          castle(server, "preset=isometric&background=transparent"))
    assert np.array_equal(picture(folder / "behind.png"), castle(server, "yaw=145"))
    assert Image.open(folder / "turning.png").n_frames == 24
    cli("render", folder / "request.json", "-o", folder / "local.png")
    assert np.array_equal(picture(folder / "color.png"), picture(folder / "local.png"))
    succeed(CLOUD, server, folder)
    count = np.count_nonzero(np.load(folder / "depth.npy"))
    assert count > 50_000 and f"element vertex {count}\n" in (folder / "cloud.ply").read_text()


@pytest.mark.parametrize("camera", [
    {"roll": 20}, {"preset": "isometric"}, {"projection": "stretched"},
    {"position": [5010, 9, -680], "intrinsics": {"fx": 90, "fy": 70, "cx": 30, "cy": 60}}])
def test_each_point_of_the_cloud_lies_on_the_face_that_its_pixel_shows(server, tmp_path, camera):
    edits = [box((5000, 0, -720), (5020, 1, -700), 1), box((5004, 2, -712), (5009, 9, -705), 6)]
    files = untar(server.call(
        "POST", "/v1/render?width=120&height=90&files=color.png,depth.npy,frame.json,hit.npy",
        {"scene": {"edits": edits}, "camera": camera}).expect(200).body)
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    succeed(CLOUD, server, tmp_path)
    cloud = np.loadtxt(tmp_path / "cloud.ply", skiprows=10)
    hits = np.load(tmp_path / "hit.npy")
    seen = hits[..., 4] > 0
    within, faces = cloud[:, :3] - hits[seen][:, :3], hits[seen][:, 3]
    assert len(cloud) > 500 and -0.02 < within.min() and within.max() < 1.02
    assert within[np.arange(len(faces)), faces // 2] == pytest.approx(1 - faces % 2, abs=0.02)
    assert np.array_equal(cloud[:, 3:], picture(tmp_path / "color.png")[seen][:, :3])


def test_python(server, folder):
    told = re.findall(r"yaw (\d+):.* ([\d.]+)", succeed("Python", server, folder))
    assert len(told) == 4
    for yaw, nearest in told:
        depth = castle(server, f"yaw={yaw}", "depth.npy")
        assert float(nearest) == pytest.approx(depth[depth > 0].min(), abs=0.006)


def test_javascript(server, folder):
    succeed("JavaScript", server, folder)
    for name in "color.png", "normal.png":
        assert np.array_equal(picture(folder / f"castle-{name}"), castle(server, "hour=17", name))


@pytest.mark.parametrize("title", ["Python", "JavaScript"])
def test_a_client_tells_the_cause_of_a_refusal(server, folder, title):
    (folder / "castle.vox").write_text("no voxels here")
    done = run(title, server, folder)
    assert done.returncode == 1 and "format" in done.stderr


def test_an_img(browser, server, tmp_path):
    (tmp_path / "page.html").write_text(recipe("An `<img>`", server))
    browser.visit(tmp_path / "page.html")
    assert browser.each("img", "[element.naturalWidth, element.width]") == [[800, 400]]


def test_leaflet_shows_tiles_and_marks_the_origin(browser, site, tmp_path):
    with Server(tmp_path / "data", "--cors", site) as server:
        (tmp_path / "leaflet").symlink_to("/usr/share/javascript/leaflet")
        (tmp_path / "index.html").write_text(recipe("Leaflet", server))
        browser.visit(site)
        browser.until(lambda: set(browser.each(".leaflet-tile", "element.naturalWidth")) == {256})
        assert browser.errors() == []
        world = server.store(CASTLE)["id"]
        camera = server.call("GET", f"/v1/worlds/{world}/tiles/isometric").json()["camera"]
        origin = server.call("POST", "/v1/probe?width=1000&height=1000", {
            "scene": {"world": {"id": world}}, "camera": camera, "points": [[0, 0, 0]]}).json()
    tiles, (marker,) = (np.array(browser.each(
        selector, "(({left, top, right, bottom}) => [[left, top], [right, bottom]])"
        "(element.getBoundingClientRect())")) for selector in (".leaflet-tile", "#map path"))
    low, high = tiles.min((0, 1)), tiles.max((0, 1))
    assert (marker.mean(0) - low) / (high - low) * 1000 == pytest.approx(
        origin["points"][0]["pixel"], abs=4)
