"""Game worlds are read lazily, and give the values of the same world held in memory."""
import gzip
import json
import os
import sqlite3
import struct
import threading
import zlib

import numpy as np
import pytest

from game_files import block, info, minecraft_world, nbt, region, solid_chunk
from harness import SEED, cli, decode

NODES = ["air", "default:stone", "default:water_source", "default:fence_wood", "default:glass"]


def hills():
    """Returns nodes by [z, y, x]: hills with caves and overhangs, a lake, fences and glass."""
    rng = np.random.default_rng(SEED)
    heights = np.kron(rng.integers(5, 75, (5, 5)), np.ones((20, 20), int))[:96, None, :96]
    y = np.arange(80)[None, :, None]
    nodes = np.select([y < heights, y == heights, y < 40],
                      [1, rng.choice([0, 3, 4], (96, 1, 96)), 2])
    nodes[:, 20:30, 30:60] = nodes[10:14, :, 10:14] = 0
    return nodes


@pytest.fixture(params=["pos", "xyz"])
def luanti(request, tmp_path):
    folder, nodes = tmp_path / "hills", hills()
    folder.mkdir()
    (folder / "world.mt").write_text("backend = sqlite3\n")
    names = b"".join(struct.pack(">HH", i, len(name)) + name.encode()
                     for i, name in enumerate(NODES))
    database = sqlite3.connect(folder / "map.sqlite")
    database.execute("CREATE TABLE blocks (pos INT PRIMARY KEY, data)" if request.param == "pos"
                     else "CREATE TABLE blocks (x, y, z, data, PRIMARY KEY (x, z, y))")
    for z, y, x in np.ndindex(6, 5, 6):
        ids = nodes[16 * z:, 16 * y:, 16 * x:][:16, :16, :16].astype(">u2").tobytes()
        blob = (bytes([28, 0, 0, 0, 2, 2]) + zlib.compress(ids + bytes(8192)) + zlib.compress(b"\0")
                + bytes(7) + struct.pack(">BH", 0, len(NODES)) + names)
        key = [x - 3, y - 2, z - 3]
        key = [key[0] + (key[1] << 12) + (key[2] << 24)] if request.param == "pos" else key
        database.execute(f"INSERT INTO blocks VALUES ({'?, ' * len(key)}?)", [*key, blob])
    database.commit()
    database.close()
    return folder


def drawn(path, name, *flags):
    return decode(name, cli("render", path, "-o", "-", "--files", name, "--width", 200,
                            "--height", 200, *flags).stdout)


DOWN = "--pitch", 90, "--set", "camera.projection=orthographic", "--set", "camera.extent=100"
VIEWS = [("--preset", "top", "--quality", "draft"), ("--preset", "top", "--hour", 8),
         ("--preset", "top", "--set", "output.shadows=false"),
         (*DOWN, "--set", "camera.position=0,-3.5,0"),
         ("--set", "camera.position=5,50,20", "--pitch", 30, "--set", "camera.far=40", "--hour", 7)]


def test_skipping_what_cannot_be_seen_changes_no_pixel(luanti):
    """A census reads every block, and a frame after it is drawn from all of them."""
    for view in VIEWS:
        cli("render", luanti, "-o", luanti.parent / "all/", "--files", "color.npy,hit.npy",
            "--width", 200, "--height", 200, *view)
        assert (np.load(luanti.parent / "all/color.npy") == drawn(luanti, "color.npy", *view)).all()


def test_limits_of_height_narrow_a_crop(luanti):
    told = info(luanti, "--min-y", -7, "--max-y", 3, "--set", "scene.world.offset=1,2,3",
                "--set", 'scene.world.crop={"from":[-99,0,-99],"to":[99,99,99]}')
    assert (told["min"][1], told["size"][1]) == (0, 4)
    assert told["voxels"] == np.count_nonzero(hills()[:, 30:34])
    assert b"swap" in cli("info", luanti, "--min-y", 5, "--max-y", 4, status=2).stderr


def test_a_frame_reads_only_what_it_can_see(tmp_path):
    whole = region(solid_chunk("stone"))
    world = minecraft_world(tmp_path / "world", whole, whole, whole[:8200])
    spot = "render", world, "-o", tmp_path / "a.png", "--pitch", 60, "--set", "camera.far=50"
    assert not cli(*spot, "--set", "camera.position=8,30,20").stderr
    assert b"r.2.0.mca" in cli(*spot, "--set", "camera.position=1030,30,20").stderr


def test_a_chunk_is_never_taken_for_one_that_had_its_sectors(tmp_path):
    """Saves as the game does: to a free sector, then the table. The old sector is then free."""
    content = region(*map(solid_chunk, ["stone"] * 512 + ["sand"] * 512))
    world = minecraft_world(tmp_path / "world", content)
    file, done = os.open(world / "region/r.0.0.mca", os.O_WRONLY), threading.Event()

    def save():
        rng, sectors, free = np.random.default_rng(SEED), list(range(2, 1026)), 1026
        while not done.is_set():
            chunk = int(rng.integers(1024))
            os.pwrite(file, content[(chunk + 2) * 4096:(chunk + 3) * 4096], free * 4096)
            os.pwrite(file, struct.pack(">I", free << 8 | 1), 4 * chunk)
            sectors[chunk], free = free, sectors[chunk]
    game = threading.Thread(target=save)
    game.start()
    try:
        counts = [info(world)["materials"] for _ in range(8)]
    finally:
        done.set()
        game.join()
        os.close(file)
    assert counts == [{"minecraft:sand": 512 * 4096, "minecraft:stone": 512 * 4096}] * 8


def test_edits_and_materials_name_the_worlds_blocks(tmp_path):
    minecraft_world(tmp_path / "world", region(solid_chunk("stone"), solid_chunk("sand")))
    scene = {"world": {"file": "world"}, "materials": {"minecraft:stone": {"color": "#f00"}},
             "edits": [{"op": "box", "from": [30, 15, 0], "to": [199, 15, 0],
                        "material": "minecraft:stone"}]}
    (tmp_path / "scene.json").write_text(json.dumps({"scene": scene}))
    assert info(tmp_path / "scene.json")["materials"] == {"minecraft:stone": 4096 + 170,
                                                          "minecraft:sand": 4096 - 2}
    scene["edits"][0]["material"] = "minecraft:sant"
    (tmp_path / "scene.json").write_text(json.dumps({"scene": scene}))
    assert b"minecraft:sand" in cli("info", tmp_path / "scene.json", status=2).stderr


def test_a_batch_ignores_files_that_reach_no_pixel(tmp_path):
    world = minecraft_world(tmp_path / "saves/world", region(solid_chunk("stone")))

    def written():
        cli("batch", tmp_path / "saves", "-o", tmp_path / "out")
        return (tmp_path / "out/world.png").stat().st_mtime_ns
    first = written()
    (world / "level.dat").write_bytes(gzip.compress(nbt({"Data": {"Time": 5}})))
    (world / "playerdata").mkdir()
    (world / "playerdata/a.dat").write_bytes(b"moved")
    assert written() == first
    (world / "region/r.0.0.mca").write_bytes(region(solid_chunk("sand")))
    assert written() != first


def test_the_roof_comes_off_for_a_fitted_camera(tmp_path):
    sections = [{"Y": y, "block_states": {"palette": [block("netherrack")]}} for y in (1, 6, 7)]
    world = minecraft_world(tmp_path / "world")
    (world / "DIM-1/region").mkdir(parents=True)
    (world / "DIM-1/region/r.0.0.mca").write_bytes(region({"Status": "full", "sections": sections}))
    top = "hit.npy", "--dimension", "nether", "--preset", "top"
    assert drawn(world, *top)[100, 100, 1] == 31
    assert drawn(world, *top, "--max-y", 100)[100, 100, 1] == 31
    assert drawn(world, *top, "--set", "scene.world.roof=true")[100, 100, 1] == 127
    assert drawn(world, *top[:3], *DOWN, "--set", "camera.position=8,200,8")[100, 100, 1] == 127
    assert info(world, "--dimension", "nether")["voxels"] == 3 * 4096
