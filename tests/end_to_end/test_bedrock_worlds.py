"""Worlds of Bedrock Edition, in every form of chunk, and damaged or encrypted."""
import shutil
import struct

import pytest

import bedrock_files as bedrock
from bedrock_files import block, key, solid, subchunk
from game_files import info, nbt
from harness import cli, decode

AT = (3, 5, 9)
STONE, DIRT = solid("stone"), solid("dirt")


def colors(world, quality="draft"):
    return decode("color.npy", cli(
        "render", world, "-o", "-", "--files", "color.npy", "--preset", "top", "--scale", 1,
        "--set", "camera.margin=0", "--set", "output.textures=false", "--quality", quality).stdout)


def old_arrays(height):
    return b"".join(array.tobytes() for array in bedrock.numbers({AT: (35, 14)}, height))


WOOL = {AT: block("red_wool")}
FORMS = {
    **{f"{bits} bits": (47, subchunk(WOOL, bits=bits)) for bits in (1, 2, 3, 4, 5, 6, 8, 16)},
    "version 1": (47, b"\1" + subchunk(WOOL)[2:]),
    "version 9": (47, b"\x09\1\0" + subchunk(WOOL)[2:]),
    "values": (47, subchunk({AT: {"name": "minecraft:wool", "val": 14}})),
    "numbers": (47, b"\0" + old_arrays(16)),
    "old terrain": (48, old_arrays(128).ljust(83200, b"\0")),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_chunk_is_read(tmp_path, form):
    tag, value = FORMS[form]
    told = info(bedrock.world(tmp_path, {key(-2, 70, tag): value}))
    assert (told["min"], told["materials"]) == ([-29, 5, 1129], {"minecraft:red_wool": 1})


@pytest.mark.parametrize("compression", [bedrock.NONE, bedrock.ZLIB, bedrock.RAW_DEFLATE])
def test_the_latest_write_counts(tmp_path, compression):
    old = {**{key(x, 0): STONE for x in range(5)}, b"map_12340": b"no terrain"}
    world = bedrock.world(tmp_path, old, {key(1, 0): DIRT, key(2, 0): None, key(3, 0): None},
                          recent={key(3, 0): solid("sand"), key(4, 0): None},
                          compression=compression)
    (world / "db/000007.ldb").write_bytes(bedrock.table(50, {key(9, 9): STONE}))  # not in use
    told = info(world)
    assert told["materials"] == {f"minecraft:{name}": 4096 for name in ("stone", "dirt", "sand")}
    assert told["size"] == [64, 16, 16] and not told["warnings"]


def test_dimensions_are_apart_in_a_folder_and_in_an_mcworld(tmp_path):
    chunks = {key(0, 0, y=-4): solid("stone", -4), key(0, 0, dimension=2): solid("end_stone")}
    world = bedrock.world(tmp_path / "in/world", chunks, LevelName="Home")
    packed = tmp_path / "in/a.mcworld"
    shutil.move(shutil.make_archive(tmp_path / "a", "zip", world), packed)
    assert b"give its folder" in cli("info", world / "level.dat", status=2).stderr
    for path in world, packed:
        told = info(path)
        assert (told["name"], told["dimensions"]) == ("Home", ["overworld", "end"])
        assert (told["min"], told["voxels"]) == ([0, -64, 0], 4096)
        assert info(path, "--dimension", "end")["materials"] == {"minecraft:end_stone": 4096}
    cli("batch", tmp_path / "in", "-o", tmp_path / "out")
    assert len(list((tmp_path / "out").glob("*.png"))) == 2


DESERT_ROW = {(x, 15, 0): 1 for x in range(16)}
BIOMES = {
    45: bytes(512) + bytes([2] * 16 + [1] * 240),
    43: bytes(512) + b"\1" + struct.pack("<i", 6) + b"\xff" * 2 +
    bedrock.layer(DESERT_ROW, [struct.pack("<i", 1), struct.pack("<i", 2)], 1) + b"\xff" * 20,
}


@pytest.mark.parametrize("tag", BIOMES)
def test_grass_has_its_biome_s_tint(tmp_path, tag):
    seen = colors(bedrock.world(tmp_path, {key(0, 0): solid("grass"), key(0, 0, tag): BIOMES[tag]}))
    assert (seen[3:] == seen[3, 0]).all() and (seen == seen[:, :1]).all()
    assert seen[0, 0, 0] > seen[1, 0, 0] > seen[2, 0, 0] > seen[3, 0, 0]


def test_unfinished_chunks_are_left_out(tmp_path):
    world = bedrock.world(tmp_path, {key(0, 0): STONE, key(0, 0, 54): b"\2\0\0\0",
                                     key(1, 0): DIRT, key(1, 0, 54): b"\1\0\0\0"})
    assert info(world)["voxels"] == 4096
    assert info(world, "--set", "scene.world.unfinished=true")["voxels"] == 8192


def test_damage_costs_only_itself_and_is_told(tmp_path):
    world = bedrock.world(tmp_path, {key(0, 0): DIRT, key(1, 0): STONE},
                          recent={key(2, 0): STONE[:-9]})
    with open(world / "db/000001.ldb", "r+b") as file:
        file.write(b"torn")
    with open(world / "db/000099.log", "r+b") as file:
        file.seek(-100, 2)
        file.write(bedrock.log(bedrock.batch(200, {key(1, 0): None}))[:-3])
    told = info(world)
    assert told["materials"] == {"minecraft:stone": 4096}
    assert "000001.ldb" in told["warnings"][0] and "chunk (2, 0)" in told["warnings"][1]


@pytest.mark.parametrize("file, content", [
    ("db/CURRENT", bytes(range(200, 216))), ("db/000001.ldb", b"\0\0\0\0\xfc\xb9\xcf\x9b" * 99),
    ("db/MANIFEST-000098", b"\x80\x1d\x30\x01" * 9)], ids=["current", "table", "manifest"])
def test_an_encrypted_world_is_told(tmp_path, file, content):
    world = bedrock.world(tmp_path, {key(0, 0): STONE, b"~local_player": nbt({}, "<")})
    (world / file).write_bytes(content)
    assert b"encrypted" in cli("info", world, status=2).stderr


def test_the_second_layer_puts_a_block_in_water(tmp_path):
    slab = {AT: block("oak_slab")}
    dry, wet = (bedrock.world(tmp_path / str(len(layers)), {key(0, 0): subchunk(*layers)})
                for layers in ([slab], [slab, {AT: block("water")}]))
    assert info(wet)["materials"] == info(dry)["materials"] == {"minecraft:oak_slab": 1}
    seen = [colors(world, "standard")[0, 0, 2] for world in (wet, dry)]
    assert seen[0] > seen[1]
