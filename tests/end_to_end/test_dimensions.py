"""Dimensions in every layout of Java Edition, its other kinds of region, and Luanti's mirror."""
import gzip
import shutil
import struct

import pytest

import bedrock_files
from game_files import (info, luanti_world, map_block, minecraft_world, nbt, region, solid_chunk)
from harness import Server, cli, decode

BLOCKS = {"overworld": "stone", "nether": "netherrack", "end": "end_stone", "a:deep/moon": "sand"}
LAYOUTS = {
    "old": ["world", "world/DIM-1", "world/DIM1", "world/dimensions/a/deep/moon"],
    "new": [f"world/dimensions/{path}" for path in
            ("minecraft/overworld", "minecraft/the_nether", "minecraft/the_end", "a/deep/moon")],
    "paper": ["world", "world_nether/DIM-1", "world_the_end/DIM1",
              "world_a_deep_moon/dimensions/a/deep/moon"],
}


def server_folder(top, layout, level=None):
    for folder, name in zip(LAYOUTS[layout], BLOCKS.values(), strict=True):
        (top / folder / "region").mkdir(parents=True)
        (top / folder / "region/r.0.0.mca").write_bytes(region(solid_chunk(name)))
    (top / "world/level.dat").write_bytes(gzip.compress(nbt({"Data": level or {}})))
    return top / "world"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_dimension_is_found(tmp_path, layout):
    world = server_folder(tmp_path / "server", layout)
    for path in world, shutil.make_archive(tmp_path / "all", "zip", tmp_path / "server"):
        assert info(path)["dimensions"] == list(BLOCKS)
        for dimension, name in BLOCKS.items():
            assert info(path, "--dimension", dimension)["materials"] == {f"minecraft:{name}": 4096}
    assert info(world, "--dimension", "minecraft:the_end")["dimension"] == "end"
    assert b"overworld, nether, end, a:deep/moon" in cli(
        "info", world, "--dimension", "../x", status=2).stderr


def test_a_dimension_s_own_folder_is_known(tmp_path):
    world = server_folder(tmp_path, "old")
    assert info(world / "DIM-1")["dimensions"] == ["nether"]
    assert info(world / "DIM1/region")["dimensions"] == ["end"]


@pytest.mark.parametrize("root, path, status", [(".", "world", 200), ("world", ".", 422)])
def test_folders_beside_a_world_are_read_only_within_the_root(tmp_path, root, path, status):
    server_folder(tmp_path / "srv", "paper")
    with Server(tmp_path / "data", "--root", tmp_path / "srv" / root) as server:
        body = {"scene": {"world": {"file": path, "dimension": "nether"}}}
        server.call("POST", "/v1/render", body).expect(status)


def test_the_nether_and_the_end_have_their_own_sky_unless_there_is_an_hour(tmp_path):
    moon = {"a:deep/moon": {"type": "a:own", "generator": {"settings": "minecraft:end"}}}
    world = server_folder(tmp_path, "old", {"WorldGenSettings": {"dimensions": moon}})

    def sky(dimension, *flags):
        return decode("color.npy", cli("render", world, "-o", "-", "--files", "color.npy",
                                       "--dimension", dimension, *flags).stdout)[0, 0, :3].tolist()
    day, nether, end, custom = map(sky, BLOCKS)
    assert max(nether) == nether[0] < min(day) and max(end) == end[2] < min(day) and custom == end
    assert sky("nether", "--hour", 9) == sky("overworld", "--hour", 9)


def test_mcr_regions_are_read_until_a_world_is_converted(tmp_path):
    ids, data = bedrock_files.numbers({(3, 100, 9): (35, 14)}, 128)
    world = minecraft_world(tmp_path)
    (world / "region/r.1.0.mcr").write_bytes(
        region({"Level": {"xPos": 32, "zPos": 0, "Blocks": ids, "Data": data}}))
    for path in world, world / "region/r.1.0.mcr":
        told = info(path)
        assert (told["min"], told["materials"]) == ([515, 100, 9], {"minecraft:red_wool": 1})
    (world / "region/r.0.0.mca").write_bytes(region(solid_chunk("stone")))
    assert info(world)["materials"] == {"minecraft:stone": 4096}


def zstd_frame(data):
    """Stores the data in one block, without compressing it."""
    return b"\x28\xb5\x2f\xfd\0\x40" + (len(data) << 3 | 1).to_bytes(3, "little") + data


def linear(version):
    """Returns a region whose only chunk is at (17, 2)."""
    chunk, mark = nbt(solid_chunk("dirt", xPos=17, zPos=2)), struct.pack(">Q", 0xC3FF13183CCA9D9A)
    if version < 3:
        sizes = b"".join(struct.pack(">I4x", len(chunk) * (i == 2 * 32 + 17)) for i in range(1024))
        body = bytes(15) + zstd_frame(sizes + chunk)
    else:
        frame = zstd_frame(bytes(12 * 18) + struct.pack(">IQ", len(chunk) + 8, 0) + chunk +
                           bytes(12 * 237))
        entries = b"".join(struct.pack(">I9x", len(frame) * (i == 2)) for i in range(4))
        body = b"\2" + bytes(136) + b"\1k\0\0\0\1\0" + entries + frame
    return mark + bytes([version]) + bytes(8) + body + mark


@pytest.mark.parametrize("version", [1, 2, 3])
def test_linear_regions_are_read(tmp_path, version):
    world = minecraft_world(tmp_path, region(solid_chunk("sand")), region(solid_chunk("stone")))
    file = world / "region/r.0.0.linear"
    file.write_bytes(linear(version))
    assert (info(file)["min"], info(file)["voxels"]) == ([272, 0, 32], 4096)
    assert info(world)["materials"] == {"minecraft:dirt": 4096, "minecraft:stone": 4096}
    file.write_bytes(linear(version)[:-40])
    assert b"r.0.0.linear" in cli("info", world).stderr


def test_luanti_s_own_bounds_are_told_and_so_is_a_mirrored_crop(tmp_path):
    world = luanti_world(tmp_path / "world", [map_block("default:stone")])
    told = info(world)
    assert (told["min"], told["game_min"]) == ([0, 0, -16], [0, 0, 0])
    for low, hinted in (2, True), (200, False):
        said = info(world, "--set", f"scene.world.crop.from=0,0,{low}",
                    "--set", f"scene.world.crop.to=9,9,{low + 5}")["warnings"]
        assert any("from -8 to -3" in line for line in said) == hinted == bool(said)
