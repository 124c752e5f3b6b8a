"""Luanti's nodes, with its packs and without."""
import base64
import struct

import numpy as np
import pytest

from harness import cli
from luanti_files import SIDES, look_at, mts, packs, png

RED, GREEN, BLUE, WHITE = [200, 0, 0, 255], [0, 200, 0, 255], [0, 0, 200, 255], [255] * 4
CLEAR = [0] * 4
QUARTERS = [[RED, GREEN], [BLUE, WHITE]]
FILES = {"q.png": png(QUARTERS), "white.png": png([[WHITE]]), "red.png": png([[RED]]),
         "corner.png": png([[BLUE, CLEAR], [CLEAR, CLEAR]]), "palette.png": png([[RED, GREEN]])}


def seen(folder, definition, side="south", param2=0, files=FILES):
    flags = packs(folder, {"default:stone": definition}, files)
    pixels, warnings = look_at(folder, [("default:stone", param2)], side, *flags)
    assert not warnings
    return pixels


def quarters(pixels):
    return pixels[4::8, 4::8].tolist()


@pytest.mark.parametrize("texture, expected", [
    ("q.png", QUARTERS),
    ("red.png^corner.png", [[BLUE, RED], [RED, RED]]),
    ("q.png^[transformR90", [[GREEN, WHITE], [RED, BLUE]]),
    ("q.png^[transformfyr90", [[WHITE, GREEN], [BLUE, RED]]),
    ("q.png^[transformR90FX", [[WHITE, GREEN], [BLUE, RED]]),
    ("red.png^(corner.png^[transform4)", [[RED, BLUE], [RED, RED]]),
    ("q.png^[sheet:2x2:1,0", [[GREEN] * 2] * 2),
    ("q.png^[verticalframe:2:1", [[BLUE, WHITE]] * 2),
    ("white.png^[multiply:#00c800", [[GREEN] * 2] * 2),
    ("q.png^[colorize:white:255", [[WHITE] * 2] * 2),
    ("red.png^(q.png^[makealpha:0,200,0)", [[RED, RED], [BLUE, WHITE]]),
    ("red.png^[lowpart:50:q.png", [[RED, RED], [BLUE, WHITE]]),
    (r"[combine:2x2:0,0=q.png:1,0=red.png\^[invert\:g\^[invert\:g", [[RED, RED], [BLUE, WHITE]]),
    ("[png:" + base64.b64encode(FILES["q.png"]).decode(), QUARTERS)])
def test_texture_modifiers(tmp_path, texture, expected):
    assert quarters(seen(tmp_path, {"tiles": [texture]})) == expected


@pytest.mark.parametrize("top, side",
                         enumerate(["top", "north", "south", "east", "west", "bottom"]))
def test_a_facedir_points_the_top_and_spins_it(tmp_path, top, side):
    node = {"tiles": ["q.png", "red.png"], "paramtype2": "facedir"}
    views = [seen(tmp_path, node, side, 4 * top + spin) for spin in range(4)]
    assert len(np.unique(views[0].reshape(-1, 4), axis=0)) == 4
    assert all((np.rot90(views[0], -spin) == views[spin]).all() for spin in range(4))


@pytest.mark.parametrize("param2, side",
                         enumerate(["top", "bottom", "east", "west", "north", "south"]))
@pytest.mark.parametrize("drawtype", ["signlike", "nodebox"])
def test_a_wallmounted_node_lies_against_its_wall(tmp_path, drawtype, param2, side):
    node = {"drawtype": drawtype, "tiles": ["q.png"], "paramtype2": "wallmounted",
            "node_box": {"type": "wallmounted"}}
    opposite = list(SIDES)[param2 ^ 1]
    pixels = seen(tmp_path, node, opposite, param2)
    assert pixels[..., 3].all() and (side in ("top", "bottom") or quarters(pixels) == QUARTERS)


def test_a_palette_colours_the_overlay_and_not_a_tile_with_its_own_colour(tmp_path):
    node = {"tiles": [{"name": "q.png", "color": "white"}], "paramtype2": "color",
            "overlay_tiles": ["corner.png^[colorize:#fff"], "palette": "palette.png"}
    assert quarters(seen(tmp_path, node, param2=128)) == [[GREEN, GREEN], [BLUE, WHITE]]


def test_a_connected_box_joins_its_neighbour(tmp_path):
    boxes = {"type": "connected", "connect_right": [0, -0.5, -0.5, 0.5, 0.5, 0.5],
             "connect_left": [[-0.5, -0.5, -0.5, 0, 0.5, 0.5]]}
    fence = "default:fence_wood"
    node = {"drawtype": "nodebox", "node_box": boxes, "tiles": ["red.png"]}
    flags = packs(tmp_path, {fence: node}, FILES)
    assert quarters(look_at(tmp_path, [(fence, 0)] * 2, "south", *flags)[0]) == [[CLEAR, RED]] * 2


def b3d_chunk(tag, content):
    return tag + struct.pack("<I", len(content)) + content


OBJ = b"v .5 .5 0\r\nv .5 -.5 0\nv -.5 -.5 0\nv -.5 .5 0\nvt 0 1\nvt 0 0\nvt 1 0\nvt 1 1\n" \
      b"f 1/1 2/2 -2/3 4/4 # ours"
B3D = b3d_chunk(b"BB3D", bytes(4) + b3d_chunk(
    b"NODE", b"a\0" + struct.pack("<10f", 0, 0, 0, .5, .5, .5, 1, 0, 0, 0) + b3d_chunk(
        b"MESH", bytes(4)
        + b3d_chunk(b"VRTS", struct.pack("<3i20f", 0, 1, 2, -1, 1, 0, 0, 0, 1, 1, 0, 1, 0,
                                         1, -1, 0, 1, 1, -1, -1, 0, 0, 1))
        + b3d_chunk(b"TRIS", struct.pack("<7i", 0, 0, 1, 2, 0, 2, 3)))))


@pytest.mark.parametrize("name, mesh", [("a.obj", OBJ), ("a.b3d", B3D)], ids=["obj", "b3d"])
def test_a_mesh(tmp_path, name, mesh):
    node = {"drawtype": "mesh", "mesh": name,
            "tiles": [{"name": "q.png", "backface_culling": True}]}
    assert quarters(seen(tmp_path, node, files={**FILES, name: mesh})) == QUARTERS


def test_an_animation_follows_the_ticks(tmp_path):
    tile = {"name": "q.png", "animation": {"type": "vertical_frames", "aspect_w": 2, "aspect_h": 1,
                                           "length": 1}}
    flags = packs(tmp_path, {"default:stone": {"tiles": [tile]}}, FILES)
    later = look_at(tmp_path, [("default:stone", 0)], "south", *flags,
                    "--set", "scene.environment.ticks=10")[0]
    assert quarters(later) == [[BLUE, WHITE]] * 2


def test_a_texture_pack_replaces_files_and_overrides_faces(tmp_path):
    flags = packs(tmp_path, {"default:stone": {"tiles": ["red.png"]}}, FILES)
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack/red.png").write_bytes(png([[GREEN]]))
    (tmp_path / "pack/override.txt").write_bytes(b"# ours\r\ndefault:stone top,left q.png\r\n")
    views = [look_at(tmp_path, [("default:stone", 0)], side, *flags, "--pack", tmp_path / "pack")[0]
             for side in ("south", "top")]
    assert list(map(quarters, views)) == [[[GREEN] * 2] * 2, QUARTERS]


@pytest.mark.parametrize("node, words", [
    ({"tiles": ["../gone.png"]}, "no file ../gone.png"),
    ({"tiles": ["(" * 99 + "q.png" + ")" * 99]}, "nested"),
    ({"tiles": ["q.png^[resize:99999x99999"]}, "99999 x 99999"),
    ({"tiles": ["q.png" + "^[brighten" * 9999]}, "too many modifiers"),
    ({"tiles": ["q.png^[verticalframe:0:0"]}, "outside its sheet"),
    ({"tiles": ["q.png"], "drawtype": "mesh", "mesh": "a.obj"}, "a.obj: a face names a vertex")])
def test_a_fault_is_named_and_the_built_in_look_stands_in(tmp_path, node, words):
    flags = packs(tmp_path, {"default:stone": node}, {**FILES, "a.obj": b"f 1 2 3"})
    pixels, warnings = look_at(tmp_path, [("default:stone", 0)], "top", *flags)
    assert words in warnings
    assert (pixels == look_at(tmp_path, [("default:stone", 0)], "top")[0]).all()


def test_a_list_of_colours(tmp_path):
    colors = tmp_path / "colors.txt"
    colors.write_bytes(b"\xef\xbb\xbf# ours\r\n\r\ndefault:stone\t0 200 0 # green\r\n")
    flags = *packs(tmp_path, {"default:stone": {"tiles": ["red.png"]}}, FILES), "--pack", colors
    assert (look_at(tmp_path, [("default:stone", 0)], "top", *flags)[0] == GREEN).all()
    colors.write_bytes(b"default:stone 0 200 0\ndefault:dirt 1 2\n")
    refused = cli("render", tmp_path / "a.mts", "-o", tmp_path / "a.png", *flags, status=2)
    assert b"line 2 of colors.txt" in refused.stderr


def test_without_a_pack_a_sign_lies_on_the_floor_or_the_ceiling(tmp_path):
    for param2, row in (0, 0), (1, 15):
        pixels = look_at(tmp_path, [("default:sign_wall_wood", param2)], "south")[0]
        assert np.flatnonzero(pixels[..., 3].any(axis=1)).tolist() == [row]


def test_without_a_pack_mineclonias_nodes_are_known_and_tinted(tmp_path):
    names = "mcl_trees:leaves_oak mcl_core:reeds mcl_doors:door_oak_t_1 mesecons:wire_0000_on"
    (tmp_path / "b.mts").write_bytes(mts([(name, 0) for name in names.split()]))
    assert not cli("info", tmp_path / "b.mts").stderr
    grass = "mcl_core:dirt_with_grass"
    plains, savanna = (look_at(tmp_path, [(grass, param2)], "top")[0].mean((0, 1))
                       for param2 in (0, 1))
    assert savanna[0] / savanna[1] > plains[0] / plains[1] + 0.1
