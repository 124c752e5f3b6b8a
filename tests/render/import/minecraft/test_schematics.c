#include <stdio.h>

#include "tests/support/minecraft_fixture.h"

static void put_sides(fixture *file, int width, int height, int length)
{
    nbt_number(file, "Width", VX_NBT_SHORT, width);
    nbt_number(file, "Height", VX_NBT_SHORT, height);
    nbt_number(file, "Length", VX_NBT_SHORT, length);
}

static void put_sponge_biomes(fixture *file, bool by_cell)
{
    static const uint8_t biomes[12] = {0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1};
    if (by_cell)
        nbt_open(file, "Biomes");
    nbt_open(file, by_cell ? "Palette" : "BiomePalette");
    nbt_number(file, "minecraft:plains", VX_NBT_INT, 0);
    nbt_number(file, "minecraft:badlands", VX_NBT_INT, 1);
    nbt_close(file);
    nbt_bytes(file, by_cell ? "Data" : "BiomeData", biomes, by_cell ? 12 : 6);
    if (by_cell)
        nbt_close(file);
}

enum { SPONGE_2, SPONGE_3, SPONGE_3_UNWRAPPED, SPONGE_FORMS };

/* Makes a file of 3 x 2 x 2 cells, with air at index 1 and one index that takes two bytes. */
static fixture *sponge(int form, int height, uint8_t last_index)
{
    const uint8_t cells[] = {0, 1, 1, 1, 1, 1, 1, 0xac, 0x02, 3, 2, 1, last_index};
    fixture *file = nbt_root(VX_NBT_JAVA);
    if (form == SPONGE_3)
        nbt_open(file, "Schematic");
    put_sides(file, 3, height, 2);
    if (form != SPONGE_2)
        nbt_open(file, "Blocks");
    nbt_bytes(file, form == SPONGE_2 ? "BlockData" : "Data", cells, sizeof cells);
    nbt_open(file, "Palette");
    nbt_number(file, "stone", VX_NBT_INT, 0);
    nbt_number(file, "minecraft:cave_air", VX_NBT_INT, 1);
    nbt_number(file, "minecraft:grass_block[snowy=false]", VX_NBT_INT, 2);
    nbt_number(file, "gadgets:frob{Items:[]}", VX_NBT_INT, 3);
    nbt_number(file, "minecraft:oak_slab[type=top]{x:1}", VX_NBT_INT, 300);
    nbt_close(file);
    if (form != SPONGE_2)
        nbt_close(file);
    put_sponge_biomes(file, form != SPONGE_2);
    if (form == SPONGE_3)
        nbt_close(file);
    nbt_close(file);
    return file;
}

START_TEST(sponge_schematics_have_varints_states_and_biomes)
{
    const vx_world *world = imported(gzipped(sponge(_i, 2, 2)), NULL);
    ck_assert_str_eq(world->format, "schem");
    ck_assert_uint_eq(count_voxels(world), 5);
    assert_voxel(world, 0, 0, 0, "minecraft:stone");
    assert_voxel(world, 1, 1, 0, "minecraft:oak_slab");
    ck_assert_int_eq(material_at(world, 1, 1, 0)->shape.variant & VX_SHAPE_HANGING,
                     VX_SHAPE_HANGING);
    assert_voxel(world, 2, 1, 0, "gadgets:frob");
    ck_assert(was_warned("gadgets:frob"));
    assert_voxel(world, 0, 1, 1, "minecraft:grass_block");
    assert_voxel(world, 2, 1, 1, "minecraft:grass_block");
    ck_assert_ptr_ne(material_at(world, 0, 1, 1), material_at(world, 2, 1, 1));
    vx_drop(world);
}
END_TEST

START_TEST(a_sponge_schematic_must_have_all_its_cells)
{
    assert_refused(sponge(SPONGE_2, 60000, 2), VX_INVALID, "3 x 60000 x 2");
    assert_refused(sponge(SPONGE_3, 2, 0x80), VX_INVALID, "Data, at byte 13");
    assert_refused(sponge(SPONGE_2, 2, 9), VX_INVALID, "the index 9");
}
END_TEST

/* Makes a row of four cells: red wool, an id above 127, a mod's id 1973, and air. */
static fixture *mcedit(uint8_t high_bits, bool mapped)
{
    fixture *file = nbt_root(VX_NBT_JAVA);
    put_sides(file, 4, 1, 1);
    nbt_string(file, "Materials", "Alpha");
    nbt_bytes(file, "Blocks", (uint8_t[]){35, 152, 1973 % 256, 0}, 4);
    nbt_bytes(file, "Data", (uint8_t[]){14, 0, 0, 0}, 4);
    nbt_bytes(file, "AddBlocks", (uint8_t[]){0, high_bits}, 2);
    if (mapped) {
        nbt_open(file, "SchematicaMapping");
        nbt_number(file, "minecraft:wool", VX_NBT_SHORT, 35);
        nbt_number(file, "doors:fabric", VX_NBT_SHORT, 1973);
        nbt_close(file);
    }
    nbt_close(file);
    return file;
}

START_TEST(mcedit_ids_are_unsigned_and_take_high_bits_in_either_order)
{
    bool mapped = _i / 2;
    const vx_world *world = imported(mcedit(_i % 2 ? 0x70 : 0x07, mapped), NULL);
    ck_assert_uint_eq(count_voxels(world), 3);
    assert_voxel(world, 0, 0, 0, "minecraft:red_wool");
    assert_voxel(world, 1, 0, 0, "minecraft:redstone_block");
    assert_voxel(world, 2, 0, 0, mapped ? "doors:fabric" : "unknown:id_1973");
    vx_drop(world);
}
END_TEST

static void put_xyz(fixture *file, const char *name, int x, int y, int z)
{
    nbt_open(file, name);
    nbt_number(file, "z", VX_NBT_INT, z);
    nbt_number(file, "y", VX_NBT_INT, y);
    nbt_number(file, "x", VX_NBT_INT, x);
    nbt_close(file);
}

/* Makes two overlapping regions. The first has indices of 3 bits, so that cell 21 spans two
 * longs. */
static fixture *litematic(int x, int width)
{
    static const char *const names[] = {"air", "stone", "dirt", "sand", "gravel"};
    fixture *file = nbt_root(VX_NBT_JAVA);
    nbt_open(file, "Regions");
    for (int second = 0; second < 2; second++) {
        uint16_t cells[24] = {[0] = second ? 0 : 1, [1] = (uint16_t)second, [21] = second ? 0 : 4};
        nbt_open(file, second ? "Roof" : "House");
        put_xyz(file, "Position", x, 5, 0);
        put_xyz(file, "Size", width, 2, -3);
        nbt_indices(file, "BlockStates", cells, VX_COUNT(cells), second ? 2 : 3, true);
        nbt_list(file, "BlockStatePalette", VX_NBT_COMPOUND, second ? 2 : 5);
        for (int i = 0; i < (second ? 2 : 5); i++)
            nbt_block(file, second && i ? "bricks" : names[i], NULL, NULL);
        nbt_close(file);
    }
    nbt_close(file);
    nbt_close(file);
    return file;
}

START_TEST(litematic_regions_reach_backwards_and_erase_nothing)
{
    const vx_world *world = imported(litematic(1000000, -4), NULL);
    ck_assert_uint_eq(count_voxels(world), 3);
    assert_voxel(world, 999997, 5, -2, "minecraft:stone");
    assert_voxel(world, 999998, 5, -2, "minecraft:bricks");
    assert_voxel(world, 999998, 6, 0, "minecraft:gravel");
    vx_drop(world);
    assert_refused(litematic(0, INT32_MIN), VX_INVALID, "region \"House\": `BlockStates` has 2");
    assert_refused(litematic(INT32_MAX, 4), VX_INVALID, "a voxel would lie at x");
}
END_TEST

/* Makes a structure whose palette has all four forms of entry, the third in a list of its own. */
static fixture *structure(bool several_palettes, int last_state)
{
    fixture *file = nbt_root(VX_NBT_JAVA);
    nbt_vector(file, "size", 9, 9, 9);
    nbt_list(file, "blocks", VX_NBT_COMPOUND, 3);
    for (int i = 0; i < 3; i++) {
        nbt_vector(file, "pos", 8 - i, 2 * i, 1);
        nbt_number(file, "state", VX_NBT_INT, i == 2 ? last_state : i);
        nbt_close(file);
    }
    if (several_palettes) {
        nbt_list(file, "palettes", VX_NBT_LIST, 2);
        nbt_list(file, NULL, VX_NBT_STRING, 3);
        nbt_string(file, NULL, "minecraft:oak_log");
        nbt_string(file, NULL, "minecraft:stone");
        nbt_string(file, NULL, "minecraft:oak_slab[type=top]");
        nbt_list(file, NULL, VX_NBT_END, 0);
    } else {
        nbt_list(file, "palette", VX_NBT_COMPOUND, 3);
        nbt_block(file, "minecraft:oak_log", "axis", "x");
        nbt_string(file, "", "minecraft:stone");
        nbt_close(file);
        nbt_string(file, "id", "minecraft:oak_slab");
        nbt_open(file, "properties");
        nbt_string(file, "type", "top");
        nbt_close(file);
        nbt_close(file);
    }
    nbt_close(file);
    return file;
}

START_TEST(structures_are_sparse_and_take_every_form_of_palette_entry)
{
    const vx_world *world = imported(structure(_i, 2), NULL);
    ck_assert_uint_eq(count_voxels(world), 3);
    assert_voxel(world, 8, 0, 1, "minecraft:oak_log");
    assert_voxel(world, 7, 2, 1, "minecraft:stone");
    assert_voxel(world, 6, 4, 1, "minecraft:oak_slab");
    ck_assert(material_at(world, 6, 4, 1)->shape.variant & VX_SHAPE_HANGING);
    vx_drop(world);
    assert_refused(structure(_i, -1), VX_INVALID, "entry 2 of `blocks`");
}
END_TEST

static fixture *mcstructure(int width)
{
    fixture *file = nbt_root(VX_NBT_BEDROCK);
    nbt_number(file, "format_version", VX_NBT_INT, 1);
    nbt_vector(file, "size", width, 1, 3);
    nbt_open(file, "structure");
    nbt_list(file, "block_indices", VX_NBT_LIST, 2);
    nbt_list(file, NULL, VX_NBT_INT, 6);
    put_numbers(file, 4, -1, 0, -1, 1, -1, -1);
    nbt_list(file, NULL, VX_NBT_INT, 6);
    put_numbers(file, 4, -1, 1, -1, -1, -1, -1);
    nbt_open(file, "palette");
    nbt_open(file, "default");
    nbt_list(file, "block_palette", VX_NBT_COMPOUND, 2);
    for (int i = 0; i < 2; i++) {
        nbt_string(file, "name", "minecraft:stone_slab");
        nbt_open(file, "states");
        nbt_number(file, "top_slot_bit", VX_NBT_BYTE, i);
        nbt_close(file);
        nbt_close(file);
    }
    for (int depth = 0; depth < 4; depth++)
        nbt_close(file);
    return file;
}

START_TEST(bedrock_structures_run_along_z_and_have_numbers_as_states)
{
    const vx_world *world = imported(mcstructure(2), NULL);
    ck_assert_uint_eq(count_voxels(world), 2);
    assert_voxel(world, 0, 0, 1, "minecraft:stone_slab");
    ck_assert(!(material_at(world, 0, 0, 1)->shape.variant & VX_SHAPE_HANGING));
    ck_assert(material_at(world, 1, 0, 0)->shape.variant & VX_SHAPE_HANGING);
    vx_drop(world);
    assert_refused(mcstructure(3), VX_INVALID, "`block_indices` has 6");
    assert_refused(mcstructure(-2), VX_INVALID, "impossible");
}
END_TEST

START_TEST(many_unknown_blocks_make_one_warning)
{
    uint8_t cells[100];
    fixture *file = nbt_root(VX_NBT_JAVA);
    put_sides(file, sizeof cells, 1, 1);
    nbt_open(file, "Palette");
    for (size_t i = 0; i < sizeof cells; i++) {
        char name[64];
        snprintf(name, sizeof name, "gadgets:frob_%02zu[lit=%zu]", i / 2, i % 2);
        nbt_number(file, name, VX_NBT_INT, cells[i] = (uint8_t)i);
    }
    nbt_close(file);
    nbt_bytes(file, "BlockData", cells, sizeof cells);
    nbt_close(file);
    vx_drop(imported(file, NULL));
    ck_assert_uint_eq(context->warnings.count, 1);
    ck_assert(was_warned("gadgets:frob_00, gadgets:frob_01, "));
    ck_assert(was_warned("gadgets:frob_14 and 35 more"));
}
END_TEST

START_TEST(other_nbt_is_no_voxel_file)
{
    fixture *file = nbt_root(VX_NBT_JAVA);
    nbt_open(file, "Data");
    nbt_vector(file, "size", 1, 1, 1);
    nbt_close(file);
    nbt_close(file);
    assert_refused(gzipped(file), VX_UNKNOWN_FORMAT, ".litematic");
}
END_TEST

START_TEST(damage_and_lack_of_memory_are_clean_errors)
{
    const fixture *files[] = {sponge(SPONGE_2, 2, 2), sponge(SPONGE_3, 2, 2), mcedit(7, true),
                              litematic(0, 4),        structure(false, 2),    mcstructure(2)};
    assert_truncations_are_noticed(files[_i]);
    assert_import_survives_any_allocation_failing(files[_i]);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_loop_test(all, sponge_schematics_have_varints_states_and_biomes, 0, SPONGE_FORMS);
    tcase_add_test(all, a_sponge_schematic_must_have_all_its_cells);
    tcase_add_loop_test(all, mcedit_ids_are_unsigned_and_take_high_bits_in_either_order, 0, 4);
    tcase_add_test(all, litematic_regions_reach_backwards_and_erase_nothing);
    tcase_add_loop_test(all, structures_are_sparse_and_take_every_form_of_palette_entry, 0, 2);
    tcase_add_test(all, bedrock_structures_run_along_z_and_have_numbers_as_states);
    tcase_add_test(all, many_unknown_blocks_make_one_warning);
    tcase_add_test(all, other_nbt_is_no_voxel_file);
    tcase_add_loop_test(all, damage_and_lack_of_memory_are_clean_errors, 0, 6);
}
