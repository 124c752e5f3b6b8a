#include <stdio.h>

#include "tests/support/minecraft_fixture.h"

static const char *const stone[] = {"minecraft:stone"};

static fixture *solid_chunk(int x, int z, const char *name)
{
    return anvil_chunk(LAYOUT_1_18, x, z, &(test_section){.names = &name, .name_count = 1}, 1);
}

static fixture *region_with(int x, int z, const fixture *chunk)
{
    fixture *region = new_region();
    put_chunk(region, x, z, chunk);
    return region;
}

START_TEST(every_layout_is_read_at_every_width_of_index)
{
    static const struct {
        size_t names;
        unsigned bits;
    } cases[] = {{2, 4}, {2, 1}, {16, 4}, {17, 5}, {17, 8}, {100, 7}, {1500, 11}, {4096, 12}};
    static char texts[VX_CHUNK_CELLS][16];
    const char *names[VX_CHUNK_CELLS];
    for (size_t i = 0; i < VX_CHUNK_CELLS; i++) {
        snprintf(texts[i], sizeof texts[i], i == 1 ? "minecraft:air" : "mod:b%zu", i);
        names[i] = i == 1 ? "air" : texts[i];
    }
    for (size_t c = 0; c < VX_COUNT(cases); c++) {
        test_section section = {-3, names, cases[c].names, cases[c].bits, {0}};
        for (size_t cell = 0; cell < VX_CHUNK_CELLS; cell++)
            section.cells[cell] = (uint16_t)random_int(0, (int)cases[c].names - 1);
        const vx_world *world =
            imported(region_with(-33, 70, anvil_chunk(_i, -33, 70, &section, 1)), NULL);
        size_t wrong = 0;
        for (int cell = 0; cell < VX_CHUNK_CELLS; cell++) {
            const vx_material *material =
                material_at(world, -528 + cell % 16, -48 + cell / 256, 1120 + cell / 16 % 16);
            wrong += strcmp(material->name, names[section.cells[cell]]) != 0;
        }
        ck_assert_uint_eq(wrong, 0);
        vx_drop(world);
    }
}
END_TEST

START_TEST(all_four_compressions_are_read_inside_and_outside_the_region)
{
    test_section section = {0, (const char *const[]){"air", "stone"}, 2, 4, {[4095] = 1}};
    fixture *region = new_region();
    fixture *packed = compressed_chunk(anvil_chunk(LAYOUT_1_18, -1, 0, &section, 1), _i);
    put_packed_chunk(region, -2, 0, _i + CHUNK_EXTERNAL, new_fixture());
    put_packed_chunk(region, -1, 0, _i, packed);

    const vx_world *world = imported(region, NULL);
    ck_assert_uint_eq(count_voxels(world), 1);
    assert_voxel(world, -1, 15, 15, "minecraft:stone");
    ck_assert(was_warned("chunk (-2, 0) of r.-1.0.mca: it lies in a .mcc file"));
    vx_drop(world);

    context->warnings.count = 0;
    world = imported(zipped((named_fixture[]){{"c.-2.0.mcc", packed}, {"r.-1.0.mca", region}, {0}}),
                     NULL);
    assert_voxel(world, -17, 15, 15, "minecraft:stone");
    ck_assert(!was_warned("damaged"));
    vx_drop(world);
}
END_TEST

START_TEST(a_length_that_omits_the_compression_byte_is_forgiven)
{
    fixture *region = region_with(0, 0, solid_chunk(0, 0, "stone"));
    region->data[8195]--;
    const vx_world *world = imported(region, NULL);
    ck_assert_uint_eq(count_voxels(world), VX_CHUNK_CELLS);
    vx_drop(world);
}
END_TEST

/* Makes a chunk with grass at two corners, whose last column or cube is of another biome. */
static fixture *numbered_chunk(size_t biome_count)
{
    uint8_t blocks[VX_CHUNK_CELLS] = {[0] = 2, [1] = 35, [2] = 152, [3] = 0xb5, [4095] = 2};
    uint8_t data[VX_CHUNK_CELLS / 2] = {0xe0}, high_bits[VX_CHUNK_CELLS / 2] = {0, 0x70};
    uint8_t biomes[1536];
    memset(biomes, 1, sizeof biomes);
    biomes[biome_count == 256 ? 255 : biome_count == 1024 ? 127 : 383] = 165;

    fixture *file = nbt_root(VX_NBT_JAVA);
    nbt_open(file, "Level");
    nbt_bytes(file, "Biomes", biomes, biome_count);
    nbt_list(file, "Sections", VX_NBT_COMPOUND, 1);
    nbt_number(file, "Y", VX_NBT_BYTE, 1);
    nbt_bytes(file, "Blocks", blocks, sizeof blocks);
    nbt_bytes(file, "Data", data, sizeof data);
    nbt_bytes(file, "Add", high_bits, sizeof high_bits);
    for (int depth = 0; depth < 3; depth++)
        nbt_close(file);
    return file;
}

START_TEST(numeric_ids_and_biomes_are_read)
{
    static const size_t biome_counts[] = {256, 1024, 1536};
    const vx_world *world = imported(region_with(0, 0, numbered_chunk(biome_counts[_i])), NULL);
    ck_assert_uint_eq(count_voxels(world), 5);
    assert_voxel(world, 1, 16, 0, "minecraft:red_wool");
    assert_voxel(world, 2, 16, 0, "minecraft:redstone_block");
    assert_voxel(world, 3, 16, 0, "unknown:id_1973");
    assert_voxel(world, 15, 31, 15, "minecraft:grass_block");
    ck_assert_ptr_ne(material_at(world, 0, 16, 0), material_at(world, 15, 31, 15));
    vx_drop(world);
}
END_TEST

/* Makes a chunk as 26.3 writes it, with a bare string as a palette entry. */
static fixture *chunk_of_two_biomes(void)
{
    fixture *file = nbt_root(VX_NBT_JAVA);
    nbt_list(file, "sections", VX_NBT_COMPOUND, 1);
    nbt_number(file, "Y", VX_NBT_BYTE, 0);
    nbt_open(file, "block_states");
    nbt_list(file, "palette", VX_NBT_STRING, 1);
    nbt_string(file, NULL, "minecraft:oak_leaves");
    nbt_close(file);
    nbt_open(file, "biomes");
    nbt_list(file, "palette", VX_NBT_STRING, 2);
    nbt_string(file, NULL, "minecraft:plains");
    nbt_string(file, NULL, "minecraft:badlands");
    nbt_indices(file, "data", (uint16_t[64]){[2 * 16 + 1 * 4 + 3] = 1}, 64, 1, false);
    for (int depth = 0; depth < 3; depth++)
        nbt_close(file);
    return file;
}

START_TEST(a_biome_tints_its_own_cube)
{
    const vx_world *world = imported(region_with(0, 0, chunk_of_two_biomes()), NULL);
    assert_voxel(world, 12, 8, 4, "minecraft:oak_leaves");
    ck_assert_ptr_eq(material_at(world, 12, 8, 4), material_at(world, 12, 11, 7));
    ck_assert_ptr_ne(material_at(world, 0, 0, 0), material_at(world, 11, 8, 4));
    ck_assert_ptr_eq(material_at(world, 0, 0, 0), material_at(world, 12, 7, 4));
    ck_assert_ptr_ne(material_at(world, 12, 8, 4), material_at(world, 11, 8, 4));
    ck_assert_ptr_eq(material_at(world, 0, 0, 0), material_at(world, 12, 8, 10));
    vx_drop(world);
}
END_TEST

START_TEST(a_damaged_chunk_is_left_out_whole_and_alone)
{
    test_section sections[] = {{0, stone, 1, 0, {0}},
                               {1, (const char *const[]){"dirt", "sand"}, 2, 4, {9}}};
    fixture *region = new_region();
    put_chunk(region, 0, 0, anvil_chunk(LAYOUT_1_18, 0, 0, sections, 2));
    assert_refused(region, VX_INVALID, "none of its chunks is whole");
    put_packed_chunk(region, 1, 0, CHUNK_ZLIB, text_fixture("not zlib"));
    put_packed_chunk(region, 2, 0, CHUNK_LZ4, text_fixture("LZ4Block and not much more"));
    put_packed_chunk(region, 3, 0, 127, text_fixture("custom"));
    put_chunk(region, 31, 31, solid_chunk(31, 31, "stone"));
    const vx_world *world = imported(region, NULL);
    ck_assert_uint_eq(count_voxels(world), VX_CHUNK_CELLS);
    ck_assert(was_warned("4 damaged chunks are left out. The first is chunk (0, 0)"));
    vx_drop(world);
}
END_TEST

START_TEST(a_region_of_entities_says_so)
{
    fixture *chunk = nbt_root(VX_NBT_JAVA);
    nbt_list(chunk, "Entities", VX_NBT_END, 0);
    nbt_close(chunk);
    assert_refused(region_with(0, 0, chunk), VX_INVALID, "`entities`");
}
END_TEST

START_TEST(a_folder_is_read_in_any_layout)
{
    static const char *const folders[] = {"region/", "dimensions/minecraft/overworld/region/",
                                          "DIM-1/region/", ""};
    char west[96], east[96], empty[96], copy[96];
    snprintf(west, sizeof west, "%sr.-1.0.mca", folders[_i]);
    snprintf(east, sizeof east, "%sr.0.0.mca", folders[_i]);
    snprintf(empty, sizeof empty, "%sr.5.5.mca", folders[_i]);
    snprintf(copy, sizeof copy, "%sr.0.0.mca.bak", folders[_i]);
    const named_fixture files[] = {{west, region_with(-1, 0, solid_chunk(-1, 0, "sand"))},
                                   {east, region_with(9, 9, solid_chunk(9, 9, "stone"))},
                                   {empty, new_fixture()},
                                   {copy, text_fixture("left over")},
                                   {0}};
    const vx_world *world;
    assert_ok(try_import_folder(files, NULL, &world));
    ck_assert_str_eq(world->format, "minecraft");
    ck_assert_uint_eq(count_voxels(world), 2 * VX_CHUNK_CELLS);
    assert_voxel(world, -1, 0, 0, "minecraft:sand");
    assert_voxel(world, 144, 0, 144, "minecraft:stone");
    ck_assert_uint_eq(context->warnings.count, 0);
    vx_drop(world);
    ck_assert_int_eq(vx_import_is_world_folder(folder_of(files)), *folders[_i] != '\0');
}
END_TEST

START_TEST(a_folder_without_regions_says_what_it_is)
{
    const vx_world *world;
    named_fixture files[] = {{"level.dat", new_fixture()}, {0}, {0}};
    assert_fails(try_import_folder(files, NULL, &world), VX_INVALID, "no region files");
    files[1] = (named_fixture){"db/CURRENT", new_fixture()};
    assert_fails(try_import_folder(files, NULL, &world), VX_INVALID, "names no manifest");
    files[1] = (named_fixture){"region/r.0.0.mca", text_fixture("short")};
    assert_fails(try_import_folder(files, NULL, &world), VX_INVALID, "table is cut off");
}
END_TEST

START_TEST(what_lies_outside_a_crop_is_not_read)
{
    fixture *region = region_with(0, 0, solid_chunk(0, 0, "stone"));
    put_packed_chunk(region, 1, 0, CHUNK_ZLIB, text_fixture("damaged"));
    const named_fixture files[] = {
        {"region/r.0.0.mca", region}, {"region/r.1.0.mca", text_fixture("damaged")}, {0}};
    const vx_world *world;
    vx_box only = {{3, 3, 3}, {15, 99, 99}};
    assert_ok(try_import_folder(files, &(vx_import_options){.only = &only}, &world));
    assert_voxel(world, 3, 3, 3, "minecraft:stone");
    ck_assert_uint_eq(context->warnings.count, 0);
    vx_drop(world);
}
END_TEST

static vx_status run_backwards(vx_context *own, size_t count, vx_task *task, void *argument)
{
    while (count-- > 0)
        VX_TRY(task(own, argument, count));
    return VX_OK;
}

START_TEST(materials_are_numbered_alike_in_whatever_order_tasks_run)
{
    static const char *const names[] = {"stone", "dirt", "sand", "gravel", "clay", "ice", "tuff"};
    fixture *region = new_region();
    for (int i = 0; i < 64; i++)
        put_chunk(region, i % 16, i / 16, solid_chunk(i % 16, i / 16, names[random_int(0, 6)]));
    const vx_world *forwards = imported(region, NULL);
    context->host = &(vx_host){.parallel = run_backwards};
    const vx_world *backwards = imported(region, NULL);
    context->host = NULL;
    for (int i = 0; i < 64; i++) {
        const int32_t at[3] = {i % 16 * 16, 0, i / 16 * 16};
        ck_assert_int_eq(vx_world_voxel(forwards, at), vx_world_voxel(backwards, at));
    }
    vx_drop(forwards);
    vx_drop(backwards);
}
END_TEST

START_TEST(damage_and_lack_of_memory_are_clean_errors)
{
    fixture *region = region_with(0, 0, chunk_of_two_biomes());
    put_packed_chunk(region, 9, 0, CHUNK_LZ4, compressed_chunk(numbered_chunk(256), CHUNK_LZ4));
    assert_import_survives_any_allocation_failing(region);
    assert_import_survives_any_allocation_failing(
        zipped((named_fixture[]){{"World/region/r.0.0.mca", region}, {0}}));
    assert_truncations_are_noticed(region_with(0, 0, solid_chunk(0, 0, "stone")));
}
END_TEST

void tests(TCase *all)
{
    tcase_add_loop_test(all, every_layout_is_read_at_every_width_of_index, 0, CHUNK_LAYOUTS);
    tcase_add_loop_test(all, all_four_compressions_are_read_inside_and_outside_the_region,
                        CHUNK_GZIP, CHUNK_LZ4 + 1);
    tcase_add_test(all, a_length_that_omits_the_compression_byte_is_forgiven);
    tcase_add_loop_test(all, numeric_ids_and_biomes_are_read, 0, 3);
    tcase_add_test(all, a_biome_tints_its_own_cube);
    tcase_add_test(all, a_damaged_chunk_is_left_out_whole_and_alone);
    tcase_add_test(all, a_region_of_entities_says_so);
    tcase_add_loop_test(all, a_folder_is_read_in_any_layout, 0, 4);
    tcase_add_test(all, a_folder_without_regions_says_what_it_is);
    tcase_add_test(all, what_lies_outside_a_crop_is_not_read);
    tcase_add_test(all, materials_are_numbered_alike_in_whatever_order_tasks_run);
    tcase_add_test(all, damage_and_lack_of_memory_are_clean_errors);
}
