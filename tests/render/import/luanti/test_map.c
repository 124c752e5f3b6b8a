#include <sqlite3.h>
#include <stdio.h>
#include <zstd.h>

#include "tests/support/minecraft_fixture.h"

typedef struct test_block {
    int at[3];
    int format;
    const char *names[3]; /* These have the ids `first_id` + 2, + 1 and + 0. */
    int first_id;
    size_t metadata_size;
    uint16_t nodes[VX_CHUNK_CELLS]; /* These index `names`. */
    uint8_t param2[VX_CHUNK_CELLS];
} test_block;

static const char by_position[] = "CREATE TABLE `blocks` (`pos` INT PRIMARY KEY, `data` BLOB)";
static const char by_xyz[] =
    "CREATE TABLE blocks(x INTEGER,y INTEGER,z INTEGER,data BLOB NOT NULL,PRIMARY KEY(x,z,y))";

static fixture *big_endian_fixture(void)
{
    fixture *file = new_fixture();
    file->big_endian = true;
    return file;
}

static void put_names(fixture *file, const test_block *block)
{
    put_number(file, 0, 1);
    put_number(file, VX_COUNT(block->names), 2);
    for (int i = 0; i < 3; i++) {
        put_numbers(file, 2, block->first_id + 2 - i, (int64_t)strlen(block->names[i]));
        put_text(file, block->names[i]);
    }
}

static fixture *blob_of(const test_block *block)
{
    fixture *blob = big_endian_fixture(), *nodes = big_endian_fixture(), *metadata = new_fixture();
    for (size_t i = 0; i < VX_CHUNK_CELLS; i++)
        put_number(nodes, block->first_id + 2 - block->nodes[i], 2);
    put_bytes(nodes, (uint8_t[VX_CHUNK_CELLS]){0}, VX_CHUNK_CELLS);
    put_bytes(nodes, block->param2, VX_CHUNK_CELLS);
    for (size_t i = 0; i <= block->metadata_size; i++)
        put_number(metadata, 0, 1);

    put_number(blob, block->format, 1);
    if (block->format < 29) {
        put_number(blob, 0, block->format < 27 ? 1 : 3);
        put_numbers(blob, 1, 2, 2);
        put_fixture(blob, zlibbed(nodes));
        put_fixture(blob, zlibbed(metadata));
        put_numbers(blob, 1, 0, 0, 1, 7, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 2, 'h', 'i');
        put_number(blob, 1234, 4);
        put_names(blob, block);
        return blob;
    }
    fixture *inner = big_endian_fixture();
    put_number(inner, 0, 7);
    put_names(inner, block);
    put_numbers(inner, 1, 2, 2);
    put_fixture(inner, nodes);
    put_fixture(inner, metadata);
    uint8_t packed[2 * VX_CHUNK_CELLS];
    put_bytes(blob, packed, ZSTD_compress(packed, sizeof packed, inner->data, inner->size, 1));
    return blob;
}

static fixture *database_of(const char *schema, const test_block *blocks, size_t count)
{
    sqlite3 *database;
    sqlite3_open(":memory:", &database);
    sqlite3_exec(database, "PRAGMA page_size = 512", NULL, NULL, NULL);
    ck_assert_int_eq(sqlite3_exec(database, schema, NULL, NULL, NULL), SQLITE_OK);
    for (const test_block *block = blocks; block < blocks + count; block++) {
        const int *at = block->at;
        char sql[128];
        if (schema == by_xyz)
            snprintf(sql, sizeof sql, "INSERT INTO blocks VALUES (%d, %d, %d, ?)", at[0], at[1],
                     at[2]);
        else
            snprintf(sql, sizeof sql, "INSERT INTO blocks VALUES (%lld, ?)",
                     (at[2] * 4096LL + at[1]) * 4096 + at[0]);
        const fixture *blob = blob_of(block);
        sqlite3_stmt *insert;
        sqlite3_prepare_v2(database, sql, -1, &insert, NULL);
        sqlite3_bind_blob(insert, 1, blob->data, (int)blob->size, SQLITE_STATIC);
        ck_assert_int_eq(sqlite3_step(insert), SQLITE_DONE);
        sqlite3_finalize(insert);
    }
    sqlite3_int64 size;
    uint8_t *bytes = sqlite3_serialize(database, "main", &size, 0);
    fixture *file = new_fixture();
    put_bytes(file, bytes, (size_t)size);
    sqlite3_free(bytes);
    sqlite3_close(database);
    return file;
}

/* Makes a block with stone at (1, 2, 3), an upright log at (0, 0, 0) and a lying one at (15, 15,
 * 15). */
static test_block sample_block(int x, int y, int z, int format)
{
    return (test_block){.at = {x, y, z},
                        .format = format,
                        .names = {"ignore", "default:stone", "default:tree"},
                        .nodes = {[0] = 2, [3 * 256 + 2 * 16 + 1] = 1, [4095] = 2},
                        .param2 = {[3 * 256 + 2 * 16 + 1] = 9, [4095] = 12}};
}

static void assert_sample_block(const vx_world *world, int x, int y, int z)
{
    x *= 16, y *= 16, z = -1 - z * 16;
    assert_voxel(world, x + 1, y + 2, z - 3, "default:stone");
    assert_voxel(world, x, y, z, "default:tree");
    assert_voxel(world, x + 15, y + 15, z - 15, "default:tree");
    ck_assert_ptr_ne(material_at(world, x, y, z), material_at(world, x + 15, y + 15, z - 15));
}

START_TEST(one_map_may_mix_all_formats_in_either_layout)
{
    test_block blocks[] = {sample_block(0, 0, 0, 25),        sample_block(-1, -1, -1, 26),
                           sample_block(2047, -2048, 5, 27), sample_block(-2048, 2047, -2048, 28),
                           sample_block(3, -700, 2047, 29),  sample_block(4, 4, 4, 29)};
    blocks[3].first_id = blocks[4].first_id = 40000;
    blocks[3].metadata_size = blocks[5].metadata_size = 300000;
    const vx_world *world =
        imported(database_of(_i ? by_xyz : by_position, blocks, VX_COUNT(blocks)), NULL);
    for (size_t i = 0; i < VX_COUNT(blocks); i++)
        assert_sample_block(world, blocks[i].at[0], blocks[i].at[1], blocks[i].at[2]);
    assert_voxel(world, 1, 0, -1, "air");
    vx_drop(world);
}
END_TEST

START_TEST(blobs_that_repeat_give_the_same_voxels_again)
{
    static test_block blocks[64];
    for (int i = 0; i < 64; i++) {
        blocks[i] = (test_block){.at = {i, 0, 0}, .format = 29, .names = {"air", "a:b", "c"}};
        blocks[i].names[0] = i % 8 < 4 ? "air" : "a:b";
    }
    const vx_world *world = imported(database_of(by_xyz, blocks, 64), NULL);
    ck_assert_uint_eq(count_voxels(world), 32 * VX_CHUNK_CELLS);
    assert_voxel(world, 63 * 16, 0, -1, "a:b");
    vx_drop(world);
}
END_TEST

START_TEST(a_crop_reads_its_blocks_alone)
{
    test_block blocks[] = {sample_block(-3, -1, -2, 29), sample_block(-3, 0, -2, 99),
                           sample_block(-2, -1, -2, 99), sample_block(-3, -1, -1, 99)};
    vx_box only = {{-48, -16, 16}, {-33, -1, 31}};
    fixture *file = database_of(_i ? by_xyz : by_position, blocks, VX_COUNT(blocks));
    const vx_world *world = imported(file, &(vx_import_options){.only = &only});
    assert_sample_block(world, -3, -1, -2);
    vx_drop(world);
    ck_assert_uint_eq(context->warnings.count, 0);
    vx_drop(imported(file, NULL));
    ck_assert(was_warned("3 damaged blocks are left out") && was_warned("its format is 99"));
}
END_TEST

static fixture *sample_map(void)
{
    test_block blocks[] = {sample_block(0, 0, 0, 29), sample_block(1, 0, 0, 28)};
    return database_of(by_position, blocks, VX_COUNT(blocks));
}

START_TEST(a_world_is_read_from_a_folder_or_a_zip_and_in_wal_mode)
{
    fixture *map = sample_map();
    map->data[18] = map->data[19] = 2;
    const named_fixture files[] = {
        {"map.sqlite", map},
        {"map.sqlite-wal", text_fixture("unmerged")},
        {"world.mt", text_fixture("auth_backend = files\r\n backend=sqlite3\r\n")},
        {0}};
    const vx_world *worlds[3] = {imported(map, NULL), imported(zipped(files), NULL)};
    assert_ok(try_import_folder(files, NULL, &worlds[2]));
    for (size_t i = 0; i < VX_COUNT(worlds); i++) {
        ck_assert_uint_eq(count_voxels(worlds[i]), 6);
        vx_drop(worlds[i]);
    }
}
END_TEST

START_TEST(a_folder_says_what_is_wrong_with_it)
{
    const vx_world *world;
    named_fixture files[] = {{"world.mt", text_fixture("gameid = x\nbackend = leveldb\n")}, {0}};
    assert_fails(try_import_folder(files, NULL, &world), VX_INVALID, "\"leveldb\"");
    files[0].content = new_fixture();
    assert_fails(try_import_folder(files, NULL, &world), VX_INVALID, "no map.sqlite");
    files[0] = (named_fixture){"map.sqlite", sample_map()};
    assert_ok(try_import_folder(files, NULL, &world));
    vx_drop(world);
}
END_TEST

START_TEST(a_database_may_not_compute_its_blocks)
{
    static const char *const schemas[] = {
        "CREATE TABLE blocks (data)",
        "CREATE TABLE blocks (pos INT, data AS (zeroblob(500000000)));"
        "INSERT INTO blocks VALUES (1)",
        "CREATE VIEW blocks AS WITH RECURSIVE n(pos) AS (SELECT 1 UNION ALL SELECT pos FROM n)"
        " SELECT pos, x'00' AS data FROM n",
        "CREATE TABLE blocks (pos, data); INSERT INTO blocks VALUES (1, NULL)",
        "CREATE TABLE blocks (x, y, z, data); INSERT INTO blocks VALUES (1e15, 0, 0, x'1d')",
    };
    assert_refused(database_of(schemas[_i], NULL, 0), VX_INVALID, "Luanti");
}
END_TEST

START_TEST(a_node_must_have_a_name)
{
    test_block block = sample_block(0, 0, 0, 29);
    block.first_id = _i * 1000;
    /* This id follows the last, and could be mistaken for a variant. */
    block.nodes[7] = (uint16_t)-1;
    assert_refused(database_of(by_xyz, &block, 1), VX_INVALID, "block (0, 0, 0)");
}
END_TEST

START_TEST(damage_and_lack_of_memory_are_clean_errors)
{
    assert_truncations_are_noticed(sample_map());
    assert_import_survives_any_allocation_failing(sample_map());
}
END_TEST

void tests(TCase *all)
{
    tcase_add_loop_test(all, one_map_may_mix_all_formats_in_either_layout, 0, 2);
    tcase_add_test(all, blobs_that_repeat_give_the_same_voxels_again);
    tcase_add_loop_test(all, a_crop_reads_its_blocks_alone, 0, 2);
    tcase_add_test(all, a_world_is_read_from_a_folder_or_a_zip_and_in_wal_mode);
    tcase_add_test(all, a_folder_says_what_is_wrong_with_it);
    tcase_add_loop_test(all, a_database_may_not_compute_its_blocks, 0, 5);
    tcase_add_loop_test(all, a_node_must_have_a_name, 0, 2);
    tcase_add_test(all, damage_and_lack_of_memory_are_clean_errors);
}
