"""Minecraft files of every age and edition give the blocks that the game shows."""
import numpy as np
import pytest

from game_files import (bedrock_structure, block, from_above, info, minecraft_world, nibbles,
                        numeric_section, old_chunk, region, schematic, solid_chunk, structure)
from harness import inline

DOOR, STAIRS, TALL_PLANT, BED = 64, 53, 175, 26
LOWER, UPPER = (0, 0, 0), (0, 1, 0)


def names(server, file):
    return {name.removeprefix("minecraft:") for name in server.store(file)["materials"]}


@pytest.mark.parametrize("keys, shown", [
    ({"Status": "minecraft:noise"}, False),
    ({"Status": "minecraft:initialize_light"}, False),
    ({"Status": "features"}, False),
    ({"Status": "decorated"}, False),
    ({"Status": "postprocessed"}, True),
    ({"Status": "spawn"}, True),
    ({"Status": "empty"}, True),
    ({"Status": "made by a tool"}, True),
    ({"Status": "carved", "hasLegacyStructureData": True}, True),
    ({"Status": "biomes", "below_zero_retrogen": {"target_status": "heightmaps"}}, True),
    ({"Status": "empty", "below_zero_retrogen": {"target_status": "carvers"}}, False)])
def test_only_chunks_that_the_game_shows_are_read(server, keys, shown):
    file = region(solid_chunk("stone"), solid_chunk("dirt", **keys))
    assert ("dirt" in names(server, file)) == shown
    assert names(server, {"scene": inline(file, unfinished=True)}) == {"stone", "dirt"}


def test_unfinished_chunks_are_read_if_the_whole_world_has_no_other(server, tmp_path):
    bare = region(solid_chunk("dirt", Status="features"))
    assert names(server, bare) == {"dirt"}
    assert info(minecraft_world(tmp_path / "bare", bare, bare))["voxels"] == 8192
    mixed = minecraft_world(tmp_path / "mixed", bare, region(solid_chunk("stone")))
    assert info(mixed)["materials"] == {"minecraft:stone": 4096}
    assert info(mixed, "--set", 'scene.world.crop={"from":[0,0,0],"to":[9,9,9]}')["voxels"] == 0


def test_a_region_lies_where_most_of_its_chunks_say(server):
    chunks = [solid_chunk("stone", xPos=x + (320 if x < 3 else 64), zPos=0) for x in range(8)]
    assert server.store(region(*chunks))["min"] == [1024, 0, 0]


def test_a_palette_may_be_longer_than_its_section(server):
    palette = [block("air")] + [block("acme:tile", n=str(i)) for i in range(4096)]
    longs = np.arange(1, 4097, dtype="u8").reshape(-1, 4) @ np.array([1, 2**13, 2**26, 2**39], "u8")
    file = region(old_chunk({"Y": 0, "Palette": palette, "BlockStates": longs}))
    assert server.store(file)["materials"] == {"acme:tile": 4096}


def mod_sections(number):
    """Yields a section full of one id, as each mod that raises the limit of ids saves it."""
    indices = np.full(4096, 17)
    yield {"Y": 0, "Palette": np.array([0] * 17 + [number * 16 + 3], "u4"),
           "Blocks": (indices >> 4).astype("u1"), "Data": nibbles(indices)}
    yield {"Y": 0, "Blocks16": np.full(4096, number, ">u2").view("u1")}


@pytest.mark.parametrize("section", mod_sections(20000), ids=["JustEnoughIDs", "NotEnoughIDs"])
@pytest.mark.parametrize("forge", [
    {"Registries": {"minecraft:blocks": {"ids": [{"K": "acme:slate", "V": 20000}]}}},
    {"ItemData": [{"K": "\2acme:wrench", "V": 20000}, {"K": "\1acme:slate", "V": 20000}]}])
def test_a_mods_ids_have_the_names_that_forge_gave_them(tmp_path, section, forge):
    world = minecraft_world(tmp_path, region(old_chunk(section)), level={"FML": forge})
    assert info(world)["materials"] == {"acme:slate": 4096}


def test_a_schematic_names_ids_of_sixteen_bits(server):
    mapping = {"acme:slate": np.int16(40000 - 65536), "minecraft:wool": np.int16(35)}
    file = schematic({(1, 0, 0): (40000, 0), LOWER: (35, 14)}, BlockMapping=mapping)
    assert names(server, file) == {"acme:slate", "red_wool"}


def test_what_a_mask_left_out_is_air(server):
    file = structure({LOWER: block("__reserved__"), UPPER: block("tuff")})
    assert names(server, file) == {"tuff"}


@pytest.mark.parametrize("old, new", [
    (block("snow"), block("snow_block")),
    (block("grass"), block("grass_block")),
    (block("stone_stairs", facing="west"), block("cobblestone_stairs", facing="west")),
    (block("sand", variant="red_sand"), block("red_sand")),
    (block("stone", variant="smooth_granite"), block("polished_granite")),
    (block("tallgrass", type="fern"), block("fern")),
    (block("leaves2", variant="dark_oak"), block("dark_oak_leaves")),
    (block("stone_slab", variant="brick", half="top"), block("brick_slab", type="top")),
    (block("double_wooden_slab", variant="birch"), block("birch_slab", type="double")),
    (block("stained_hardened_clay", color="silver"), block("light_gray_terracotta"))])
def test_a_name_of_1_12_looks_like_todays_block_and_keeps_its_name(server, old, new):
    files = structure({LOWER: old}, DataVersion=1343), structure({LOWER: new}, DataVersion=3955)
    for output in "color.png", "depth.npy":
        assert np.array_equal(*(from_above(server, file, output=output) for file in files))
    assert server.store(files[0])["materials"] == {old["Name"]: 1}


@pytest.mark.parametrize("other, keys, full", [
    (block("honey_block"), {"DataVersion": 1343}, False), (block("planks"), {}, True),
    (block("gravel"), {}, False)])
def test_the_other_names_in_a_palette_tell_its_age(server, other, keys, full):
    file = structure({LOWER: block("snow"), (1, 0, 0): other}, **keys)
    assert (from_above(server, file).max() < 1.01) == full


@pytest.mark.parametrize("right", [False, True])
@pytest.mark.parametrize("is_open", [False, True])
@pytest.mark.parametrize("direction", range(4))
def test_both_halves_of_a_door_stand_as_in_a_modern_file(server, direction, is_open, right):
    state = {"facing": ["east", "south", "west", "north"][direction], "open": str(is_open).lower()}
    hinge = "right" if right else "left"
    modern = structure({LOWER: block("oak_door", **state, hinge=hinge)}, DataVersion=3955)
    bits = "direction", "open_bit", "door_hinge_bit", "upper_block_bit"
    numeric = {LOWER: (DOOR, direction + 4 * is_open), UPPER: (DOOR, 8 + right)}
    sections = (numeric_section({(0, 15, 0): numeric[LOWER]}, -1),
                numeric_section({LOWER: numeric[UPPER]}))
    files = [
        (0, schematic(numeric)), (-1, region(old_chunk(*sections))),
        (0, structure({LOWER: block("wooden_door", half="lower", hinge="left", **state),
                       UPPER: block("wooden_door", half="upper", hinge=hinge, facing="north")})),
        (0, bedrock_structure({
            LOWER: ("wooden_door", dict(zip(bits, (direction, is_open, False, False)))),
            UPPER: ("wooden_door", dict(zip(bits, (0, False, right, True))))}))]
    expected = from_above(server, modern) > 0
    for y, file in files:
        assert np.array_equal(from_above(server, file, y + 1) > 0, expected)
        lower_alone = {"position": [0.5, y - 1, 0.5], "pitch": -90, "projection": "orthographic",
                       "extent": 1, "far": 1.5}
        below = server.render(inline(file), lower_alone, "depth.npy", width=16, height=16)
        assert np.array_equal(below[::-1] > 0, expected)


def test_stairs_turn_a_corner_in_every_edition(server):
    beside = (1, 0, 0)
    corner = structure({LOWER: block("oak_stairs", facing="east", shape="outer_left")})
    for file in (schematic({LOWER: (STAIRS, 0), beside: (STAIRS, 3)}),
                 region(old_chunk(numeric_section({LOWER: (STAIRS, 0), beside: (STAIRS, 3)}))),
                 structure({at: block("oak_stairs", facing=facing, shape="straight")
                            for at, facing in ((LOWER, "east"), (beside, "north"))},
                           DataVersion=1343),
                 bedrock_structure({LOWER: ("oak_stairs", {"weirdo_direction": 0}),
                                    beside: ("oak_stairs", {"weirdo_direction": 3})})):
        assert np.array_equal(from_above(server, file), from_above(server, corner))


def test_the_upper_half_of_a_tall_plant_is_of_the_lower_halfs_kind(server):
    rose, upper = (TALL_PLANT, 4), (TALL_PLANT, 10)
    sections = numeric_section({(0, 15, 0): rose}), numeric_section({LOWER: upper}, 1)
    for file in schematic({LOWER: rose, UPPER: upper}), region(old_chunk(*sections)):
        assert server.store(file)["materials"] == {"minecraft:rose_bush": 2}


@pytest.mark.parametrize("head", [False, True])
@pytest.mark.parametrize("direction", range(4))
def test_each_half_of_a_bed_lies_as_in_a_modern_file(server, direction, head):
    modern = structure({LOWER: block("red_bed", part="head" if head else "foot",
                                     facing=["south", "west", "north", "east"][direction])})
    expected = from_above(server, modern, output="color.png")
    states = {"direction": direction, "head_piece_bit": head}
    for file in (schematic({LOWER: (BED, direction + 8 * head)}),
                 bedrock_structure({LOWER: ("bed", states)})):
        assert np.array_equal(from_above(server, file, output="color.png"), expected)
