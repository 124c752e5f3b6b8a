"""Map tiles: their pixels, the routes, and what the command keeps and removes."""
import json

import numpy as np
import pytest

from folders import contents, inodes, kill_midway
from harness import UNLIT, box, cli, decode, picture, rubble

VIEWS = ["top", "isometric"]
VILLAGE = {"world": {"generate": {"type": "village"}, "offset": [-1000, 7, 333]}}


def save(path, scene, **output):
    path.write_text(json.dumps({"scene": scene, "output": output}))
    return path


def describe(server, world, view):
    return server.call("GET", f"/v1/worlds/{world}/tiles/{view}").expect(200).json()


def stitch(folder, zoom):
    whole = np.zeros((256 << zoom, 256 << zoom, 4), np.uint8)
    for path in folder.glob(f"{zoom}/*/*.png"):
        x, y = int(path.parent.name) * 256, int(path.stem) * 256
        whole[y:y + 256, x:x + 256] = picture(path)
    return whole


@pytest.mark.parametrize("quality", ["standard", "high"])
@pytest.mark.parametrize("view", VIEWS)
def test_stitched_tiles_equal_one_large_render(server, tmp_path, view, quality):
    pyramid = describe(server, server.store({"scene": VILLAGE})["id"], view)
    cli("tiles", save(tmp_path / "map.json", VILLAGE, quality=quality), "-o", tmp_path / "map",
        "--view", view, "--scale", 8)
    for zoom in (pyramid["maxzoom"] - 1, pyramid["maxzoom"] - 2):
        whole = server.render(VILLAGE, pyramid["camera"], "color.png", width=256 << zoom,
                              height=256 << zoom, background="transparent", quality=quality)
        assert (stitch(tmp_path / "map", zoom) == whole).all()


@pytest.mark.parametrize("view", VIEWS)
def test_a_voxel_is_16_pixels_wide_and_where_the_description_says(server, view):
    scene = {"edits": [box((-70, 5, 40), (-70, 5, 40), "#f00"), box((9, 0, -9), (9, 0, -9), 3)]}
    world = server.store({"scene": scene})["id"]
    pyramid = describe(server, world, view)
    x, y = np.array(pyramid["world_to_pixel"]) @ [-69.5, 5.5, 40.5, 1]
    column, row, zoom = int(x // 256), int(y // 256), pyramid["maxzoom"]
    path = f"/v1/worlds/{world}/tiles/{view}/{zoom}/{column}/{row}.png?output.lighting=false"
    tile = decode(".png", server.call("GET", path).expect(200).body)
    assert tuple(tile[int(y % 256), int(x % 256)]) == (255, 0, 0, 255)
    assert tile[..., 3].any(axis=0).sum() == pyramid["scale"] == 16


@pytest.mark.parametrize("view", VIEWS)
def test_the_command_and_the_route_agree_at_every_zoom(server, tmp_path, rng, view):
    grid = rubble(rng, (600, 6, 90), 0.01)
    np.save(tmp_path / "strip.npy", grid)
    cli("tiles", tmp_path / "strip.npy", "-o", tmp_path / "map", "--view", view, "--scale", 2,
        "--hour", 9)
    world, tiles = server.store(grid)["id"], contents(tmp_path / "map")
    assert {name[0] for name in tiles} == set({"top": "0123", "isometric": "012"}[view])
    for name, body in tiles.items():
        assert server.call("GET", f"/v1/worlds/{world}/tiles/{view}/{name}?hour=9").body == body


def test_a_coarse_zoom_averages_what_is_finer_than_its_pixels_in_linear_light(tmp_path):
    grid = np.zeros((1024, 1, 8, 3), np.uint8) + 40
    grid[::2] = 240
    np.save(tmp_path / "stripes.npy", grid)
    source = save(tmp_path / "map.json", {"world": {"file": "stripes.npy"}}, **UNLIT)
    cli("tiles", source, "-o", tmp_path / "map", "--scale", 0.25)
    tile = picture(tmp_path / "map/0/0/0.png")
    assert (tile[:2] == [178, 178, 178, 255]).all() and not tile[2:].any()


def test_the_top_view_shows_relief(tmp_path):
    steps = [box((i, i // 4, i), (63 - i, i // 4, 63 - i), "#ccc") for i in range(0, 32, 4)]
    cli("tiles", save(tmp_path / "hill.json", {"edits": steps}), "-o", tmp_path / "map")
    assert picture(tmp_path / "map/0/0/0.png")[..., 1].std() > 8


def test_the_routes_tell_what_is_missing_and_what_is_known(server):
    base = f"/v1/worlds/{server.store({'scene': {'edits': [box((0, 0, 0), (40, 0, 3), 1)]}})['id']}"
    assert not decode(".png", server.call("GET", f"{base}/tiles/top/2/0/3.png").body).any()
    for path in ("top/3/0/0.png", "top/1/2/0.png", "top/1/-1/0.png", "top/x/0/0.png",
                 "top/0/4294967296/0.png", "side", "side/0/0/0.png"):
        server.call("GET", f"{base}/tiles/{path}").problem(404)
    server.call("GET", f"{base}/tiles/top/0/0/0.png?yaw=10").problem(422)
    known = {"If-None-Match": server.call("GET", f"{base}/tiles/top/0/0/0.png").headers["ETag"]}
    server.call("GET", f"{base}/tiles/top/0/0/0.png", headers=known).expect(304)
    for other in ("top/1/0/0.png", "isometric/0/0/0.png", "top/0/0/0.png?hour=7"):
        server.call("GET", f"{base}/tiles/{other}", headers=known).expect(200)


def test_a_rerun_touches_only_the_tiles_that_changed(tmp_path):
    ground, out = box((0, 0, 0), (199, 0, 199), "sand"), tmp_path / "map"
    cli("tiles", save(tmp_path / "map.json", {"edits": [ground]}), "-o", out)
    before = inodes(out)
    assert b"0 written, 21 unchanged, 0 removed, in" in cli("tiles", tmp_path / "map.json", "-o",
                                                            out).stderr
    hut, pier = box((30, 1, 30), (33, 3, 33), "brick"), box((200, 0, 20), (210, 0, 22), "planks")
    cli("tiles", save(tmp_path / "map.json", {"edits": [ground, hut, pier]}), "-o", out)
    assert {name for name, stamp in inodes(out).items() if stamp != before[name]} == {
        "0/0/0.png", "1/0/0.png", "1/1/0.png", "2/0/0.png", "2/3/0.png"}


def test_stale_tiles_go_and_other_files_stay(tmp_path):
    ground, out = box((0, 0, 0), (199, 0, 199), "sand"), tmp_path / "map"
    cli("tiles", save(tmp_path / "map.json", {"edits": [ground]}), "-o", out, "--scale", 8)
    foreign = {"9/9/9.png": (out / "0/0/0.png").read_bytes(), "3/1/1.png": b"retouched",
               "2/1/notes.txt": b"mine"}
    for name, body in foreign.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(body)
    hole = box((1, 0, 1), (198, 0, 198), "air")
    for folder in (out, tmp_path / "clean"):
        cli("tiles", save(tmp_path / "map.json", {"edits": [ground, hole]}), "-o", folder)
    assert contents(out, "[0-9]*/*/*.[pt]??") == {**contents(tmp_path / "clean"), **foreign}
    assert "2/1/1.png" not in contents(out) and not (out / "3/0").exists()

    assert b"empty" in cli("tiles", save(tmp_path / "map.json", {}), "-o", out).stderr
    assert contents(out, "[0-9]*/*/*.[pt]??") == foreign


def test_a_killed_run_resumes(tmp_path):
    source = save(tmp_path / "map.json", VILLAGE, quality="high")
    kill_midway("tiles", source, "--scale", 16, output=tmp_path / "map")
    before = inodes(tmp_path / "map")
    for folder in ("map", "clean"):
        cli("tiles", source, "--scale", 16, "-o", tmp_path / folder)
    assert contents(tmp_path / "map") == contents(tmp_path / "clean")
    assert before.items() <= inodes(tmp_path / "map").items()


@pytest.mark.parametrize("view", VIEWS)
def test_empty_space_costs_nothing(tmp_path, view):
    far = [box(at, at, "#f00") for at in ((-2_000_000_005, 0, 7), (2_000_000_005, 3, -99))]
    source = save(tmp_path / "far.json", {"edits": far}, lighting=False)
    cli("tiles", source, "-o", tmp_path / "map", "--view", view, "--scale", 16)
    zoom = max(int(path.name) for path in (tmp_path / "map").glob("[0-9]*"))
    shown = sum((picture(path)[..., 3] > 0).sum() for path in tmp_path.glob(f"map/{zoom}/*/*.png"))
    assert zoom >= 27 and shown == pytest.approx(2 * {"top": 256, "isometric": 222}[view], abs=16)


def test_actors_and_a_background_reach_the_map(tmp_path):
    scene = {"edits": [box((0, 0, 0), (3, 0, 3), 3)],
             "actors": [{"mesh": "box", "position": [200, 0, 200], "scale": 5, "color": "#f00"}]}
    cli("tiles", save(tmp_path / "map.json", scene, lighting=False), "-o", tmp_path / "map",
        "--background", "#00f")
    assert set(contents(tmp_path / "map/2")) == {"0/0.png", "3/3.png"}
    colors = set(map(tuple, picture(tmp_path / "map/2/3/3.png").reshape(-1, 4)))
    assert colors == {(255, 0, 0, 255), (0, 0, 255, 255)}


def test_little_memory_changes_no_pixel(tmp_path):
    source = save(tmp_path / "map.json",
                  {"world": {"generate": {"type": "terrain", "size": [512, 64, 512]}}})
    cli("tiles", source, "-o", tmp_path / "ample", "--scale", 1)
    cli("tiles", source, "-o", tmp_path / "tight", "--scale", 1, "--max-memory", "32MiB",
        "--workers", 4)
    assert contents(tmp_path / "tight") == contents(tmp_path / "ample")


@pytest.mark.parametrize("flags, words", [(["--scale", 3], "2 or 4"), (["--view", "side"], "top"),
                                          (["--set", "camera.yaw=10"], "does not apply"),
                                          (["--preset", "isometric"], "--view")])
def test_wrong_flags_are_refused(tmp_path, flags, words):
    done = cli("tiles", save(tmp_path / "map.json", {}), "-o", tmp_path / "map", *flags, status=2)
    assert words in done.stderr.decode() and not (tmp_path / "map").exists()
