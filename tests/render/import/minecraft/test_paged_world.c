/* Compares a world that is larger than memory with the same world read with memory to spare. */
#include "render/world/paged.h"
#include "tests/support/minecraft_fixture.h"
#include "tests/support/picture.h"

enum { TIGHT = 20 << 20, AMPLE = 1 << 30, KINDS_OF_CHUNK = 5, SECTIONS = 3, SIDE = 512 };

/* With so many names, every section takes a byte for each block. */
static const char *const names[] = {"air",      "water",   "oak_slab", "stone",   "dirt", "sand",
                                    "gravel",   "granite", "diorite",  "clay",    "tuff", "basalt",
                                    "andesite", "calcite", "bricks",   "bedrock", "mud"};
enum { WATER = 1, SLAB, FIRST_ROCK, ROCKS = VX_COUNT(names) - FIRST_ROCK };

/* Makes rock with a pool, and a tower whose shadow falls on the neighbouring chunks. */
static fixture *random_chunk(void)
{
    static test_section sections[SECTIONS];
    int ground = random_int(3, 9), tower = random_int(10, 15);
    for (int y = 0; y < SECTIONS; y++) {
        sections[y] = (test_section){y, names, VX_COUNT(names), .bits = 5};
        for (int cell = 0; cell < VX_CHUNK_CELLS; cell++) {
            int height = (y - SECTIONS + 1) * 16 + cell / 256, column = cell % 256;
            bool is_rock = height < (column < 3 ? tower : ground);
            int above = height > 6 ? 0 : column % 16 < 12 ? WATER : SLAB;
            sections[y].cells[cell] = (uint16_t)(is_rock ? FIRST_ROCK + cell / 4 % ROCKS : above);
        }
        for (int entry = 0; entry < FIRST_ROCK; entry++)
            sections[y].cells[1000 + entry] = (uint16_t)entry;
    }
    return compressed_chunk(anvil_chunk(LAYOUT_1_18, 0, 0, sections, SECTIONS), CHUNK_ZLIB);
}

static const fixture *random_region(void)
{
    fixture *region = new_region(), *chunks[KINDS_OF_CHUNK];
    for (int i = 0; i < KINDS_OF_CHUNK; i++)
        chunks[i] = random_chunk();
    for (int i = 0; i < 32 * 32; i++)
        put_packed_chunk(region, i % 32, i / 32, CHUNK_ZLIB,
                         chunks[random_int(0, KINDS_OF_CHUNK - 1)]);
    return region;
}

static const vx_world *read_under(size_t limit, const fixture *region)
{
    const vx_world *world;
    context->budget->limit = limit;
    assert_ok(
        try_import_folder((named_fixture[]){{"region/r.0.0.mca", region}, {0}}, NULL, &world));
    ck_assert_int_eq(world->pages != NULL, limit == TIGHT);
    return world;
}

static picture picture_of(const vx_world *world, bool from_above)
{
    vx_vec3 middle = vx_vec(SIDE / 2.0, 40, SIDE / 2.0);
    vx_view view =
        from_above ? plan_view(SIDE, 1) : perspective_view(vx_vec(300, 330, 420), middle, 200, 150);
    vx_frame frame = plain_frame(world, view, VX_STANDARD);
    frame.light.sun_direction = vx_vec(0.48, 0.6, -0.64);
    return draw(&frame);
}

START_TEST(a_paged_world_gives_the_same_pixels)
{
    const fixture *region = random_region();
    const vx_world *whole = read_under(AMPLE, region);
    picture expected = picture_of(whole, _i);
    vx_drop(whole);

    const vx_world *paged = read_under(TIGHT, region);
    picture actual = picture_of(paged, _i);
    assert_same_picture(actual, expected);
    ck_assert_uint_eq(actual.report.covered_pixels, expected.report.covered_pixels);
    free_picture(actual);
    free_picture(expected);
    vx_drop(paged);
}
END_TEST

START_TEST(a_paged_world_knows_its_contents_and_gives_parts_that_fit)
{
    const fixture *region = random_region();
    const vx_world *whole = read_under(AMPLE, region), *part;
    const int32_t at[3] = {400, 1, 130};
    vx_box bounds = vx_world_bounds(whole);
    uint64_t water = tally_of(whole, "minecraft:water"), all = tally_of(whole, NULL);
    vx_material_id material = vx_world_voxel(whole, at);
    vx_drop(whole);

    const vx_world *paged = read_under(TIGHT, region);
    assert_box_eq(vx_world_bounds(paged), bounds);
    ck_assert_uint_eq(tally_of(paged, "minecraft:water"), water);
    ck_assert_uint_eq(tally_of(paged, NULL), all);
    assert_ok(vx_world_part_within(context, paged, (vx_box){{390, 0, 120}, {410, 9, 140}}, &part));
    ck_assert_uint_eq(vx_world_voxel(part, at), material);
    vx_drop(part);
    assert_fails(vx_world_part_within(context, paged, bounds, &part), VX_TOO_LARGE, "`crop`");
    vx_drop(paged);
}
END_TEST

static size_t last_done, last_total;

static void note_progress(vx_context *own, const char *what, size_t done, size_t total)
{
    (void)own;
    ck_assert_str_eq(what, "reading regions");
    ck_assert_uint_gt(done, last_done);
    last_done = done;
    last_total = total;
}

START_TEST(reading_a_paged_world_reports_progress_to_the_end)
{
    static const vx_host host = {.progress = note_progress};
    context->host = &host;
    vx_drop(read_under(TIGHT, random_region()));
    ck_assert_uint_gt(last_done, 1);
    ck_assert_uint_eq(last_done, last_total);
}
END_TEST

START_TEST(meshes_are_evicted_in_a_world_that_only_just_fits)
{
    const vx_world *world = read_under(AMPLE, random_region());
    size_t voxels = context->budget->used;
    picture expected = picture_of(world, true);
    size_t meshes = context->budget->used - voxels;
    vx_world_forget_drawing(world);

    context->budget->limit = voxels + meshes;
    picture actual = picture_of(world, true);
    assert_same_picture(actual, expected);
    ck_assert_uint_gt(actual.report.chunks_rebuilt, 0);
    ck_assert_uint_lt(context->budget->used, voxels + meshes);
    free_picture(actual);
    free_picture(expected);
    vx_drop(world);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_loop_test(all, a_paged_world_gives_the_same_pixels, 0, 2);
    tcase_add_test(all, a_paged_world_knows_its_contents_and_gives_parts_that_fit);
    tcase_add_test(all, reading_a_paged_world_reports_progress_to_the_end);
    tcase_add_test(all, meshes_are_evicted_in_a_world_that_only_just_fits);
}
