"""Lamps, the ground, water around the camera, and the shape of shadows and occlusion."""
import contextlib
import json
import sqlite3

import numpy as np
import pytest

import game_files
from harness import box, cli, inline, picture

NIGHT = {"hour": 0}
FLOOR = box((-40, -1, -40), (40, -1, 40), "#cccccc")
TOWER = [box((0, 2, 0), (3, 11, 3), "brick")]


def from_above(server, scene, middle=(0, 0), **output):
    """Draws 40 x 40 voxels at 4 pixels each, from below any ceiling at y = 8."""
    camera = {"position": [middle[0], 7.9, middle[1]], "pitch": 90, "projection": "orthographic",
              "extent": 40}
    color = server.render(scene, camera, "color.png", width=160, height=160, **output)
    return color[..., :3].astype(int)


def lamp_gain(server, edits, emissive=1, **output):
    materials = {"bulb": {"color": "#ff8000", "emissive": emissive}}
    dark, lit = (from_above(server, {"materials": materials, "edits": all_edits,
                                     "environment": NIGHT},
                            shadows=False, ambient_occlusion=False, **output)
                 for all_edits in (edits, [*edits, box((0, 0, 0), (0, 0, 0), "bulb")]))
    return lit - dark


def test_a_lamp_lights_in_its_colour_alike_across_chunks_and_fades_out(server):
    gain = lamp_gain(server, [FLOOR])
    row = gain[82, 86:]
    assert row[0, 0] > row[0, 1] > 20 and row[0, 2] == 0
    assert (np.diff(row[:, 0]) <= 0).all() and row[30, 0] > 0 and not row[56:].any()
    assert np.abs(row[:70] - gain[82, 77::-1][:70]).max() <= 1


def test_a_stronger_lamp_reaches_farther_and_then_grows_brighter(server):
    weak, usual, strong = (lamp_gain(server, [FLOOR], emissive)[82, 86:, 0]
                           for emissive in (0.2, 1, 2))
    assert np.count_nonzero(weak) < np.count_nonzero(usual) and strong[20] > usual[20] > weak[20]


def test_a_wall_stops_light_but_a_door_and_a_window_do_not(server):
    wall = box((3, 0, -20), (3, 20, 20), "stone")
    assert not lamp_gain(server, [FLOOR, wall])[:, 98:].any()
    for opening in "air", "glass":
        gain = lamp_gain(server, [FLOOR, wall, box((3, 0, 2), (3, 1, 2), opening)])
        assert gain[90, 100, 0] > gain[70, 100, 0] > 0


@pytest.mark.parametrize("output", [{"quality": "draft"}, {"lighting": False}])
def test_lamps_light_nothing_in_a_draft_or_without_lighting(server, output):
    assert not lamp_gain(server, [FLOOR], **output)[:, 90:].any()


def test_a_lamp_out_of_view_lights_a_paged_world(server):
    def chunk(x, name):
        return {"Status": "minecraft:full", "xPos": x, "zPos": 0, "sections": [
            {"Y": y, "block_states": {"palette": [game_files.block(own)]}}
            for y, own in [(-1, "white_wool"), (0, name)]]}

    camera = {"position": [5, 30, 8], "pitch": 90, "projection": "orthographic", "extent": 4}
    dark, lit = (server.render({**inline(game_files.region(chunk(0, "air"), chunk(1, name))),
                                "environment": NIGHT},
                               camera, "color.png", width=16, height=16, shadows=False).astype(int)
                 for name in ("stone", "glowstone"))
    assert (lit - dark)[8, 15, 0] > 10


@pytest.mark.parametrize("quality", ["standard", "high"])
def test_a_shadow_on_the_ground_is_alpha_and_starts_at_the_scenes_foot(server, quality):
    scene = {"edits": TOWER, "environment": {"sun": {"direction": [-1, 1, 0]}}}
    camera = {"position": [8, 50, 2], "pitch": 90, "projection": "orthographic", "extent": 12}
    bare, grounded = (server.render({**scene, "environment": {**scene["environment"], **ground}},
                                    camera,
                                    "color.png", "depth.npy", background="transparent",
                                    quality=quality)
                      for ground in ({}, {"ground": "shadow"}))
    assert (bare[1] == grounded[1]).all()
    row = grounded[0][60]
    assert (row[43:135, :3] == 0).all() and (40 < row[43:135, 3]).all()
    assert (row[43:135, 3] < 128).all()
    assert not row[146:].any() and not grounded[0][:30].any()


def test_a_coloured_ground_reaches_the_horizon_and_does_not_move_the_camera(server):
    bare, grounded = ({"edits": TOWER, "environment": ground}
                      for ground in ({}, {"ground": "#00c000"}))
    level = {"position": [2, 6, 40]}
    sky, meadow = (server.render(scene, level, "color.png") for scene in (bare, grounded))
    assert (sky[:60] == meadow[:60]).all() and (meadow[61:, 0, 1] > 150).all()
    assert (meadow[61:, 0, 2] < 40).all()
    assert server.render(bare, {}, "frame.json")["view"] == server.render(grounded, {},
                                                                          "frame.json")["view"]


def test_under_water_the_distance_fades_but_the_sky_shows_through_a_near_surface(server):
    def seen(wall, **camera):
        edits = [box((-99, 0, -99), (99, 20, 99), "water"),
                 box((-99, 0, wall), (99, 20, wall), "#ff0000")]
        return server.render({"edits": edits}, {"position": [0.5, 19.5, 0.5], **camera},
                             "color.png")[60, 80].astype(int)

    near, far, upward = seen(-2), seen(-90), seen(-90, pitch=-90)
    assert near[0] > near[2] and far[2] > far[0] and upward[2] > far[2]


def test_only_a_camera_inside_rock_is_told_so(server):
    scene = {"edits": [box((0, 0, 0), (9, 9, 9), "stone"), box((0, 0, -9), (9, 9, -9), "brick")]}
    inside, outside = (str(server.render(scene, {"position": [5, 5, z]},
                                         "frame.json").get("warnings"))
                       for z in (5.5, 10.5))
    assert "inside the stone at [5, 5, 5]" in inside and "inside" not in outside


def test_a_deep_pit_is_darker_than_a_shallow_one_far_from_its_walls(server):
    def middle(depth):
        edits = [box((-20, -20, -20), (19, -1, 19), "#cccccc"),
                 box((-5, -depth, -5), (4, -1, 4), "air")]
        return from_above(server, {"edits": edits}, shadows=False)[80, 80, 1]

    assert middle(1) > middle(8) + 4 and middle(8) > middle(16) + 4


@pytest.mark.parametrize("sun", [[-0.8, 0.45, 0.33], [-0.47, 0.73, 0.5], [-0.5, 0.6, -0.6]])
def test_the_edge_of_a_long_shadow_has_no_steps(server, sun):
    scene = {"edits": [FLOOR, box((0, 0, -40), (0, 3, 40), "#cccccc")],
             "environment": {"sun": {"direction": sun}}}
    green = from_above(server, scene, ambient_occlusion=False)[20:140, 88:, 1]
    assert np.ptp(green) > 30 and np.ptp(green, axis=0).max() <= 2


def test_the_ground_can_be_set_by_a_flag(tmp_path):
    request, out = tmp_path / "tower.json", tmp_path / "tower.png"
    request.write_text(json.dumps({"scene": {"edits": TOWER}}))
    cli("render", request, "-o", out, "--set", "scene.environment.ground=#00c000")
    assert picture(out)[0, 0, 2] < 40


def test_a_map_shows_what_lies_under_ground_that_a_pack_makes_clear(tmp_path):
    nodes = ["wool:red", "default:stone", "default:stone", "default:stone"]
    world = game_files.luanti_world(tmp_path / "world", map(game_files.map_block, nodes))
    with contextlib.closing(sqlite3.connect(world / "map.sqlite")) as database, database:
        database.execute("UPDATE blocks SET pos = pos * 4096")  # The row becomes a stack.
    (tmp_path / "colors.txt").write_text("default:stone 128 128 128 40\nwool:red 255 0 0\n")
    cli("render", world, "-o", tmp_path / "map.png", "--preset", "top", "--scale", 1,
        "--set", "camera.margin=0", "--pack", tmp_path / "colors.txt")
    red, green = picture(tmp_path / "map.png")[8, 8, :2].astype(int)
    assert red > green + 50
