/* Compares a paged world with the same world read whole. */
#include "render/pipeline/inputs.h"
#include "render/world/page_steps.h"
#include "render/world/paged.h"
#include "render/world/summaries.h"
#include "render/world/survey.h"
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

static const vx_world *read_under(size_t limit, bool lazy, const fixture *region)
{
    const vx_world *world;
    context->budget->limit = limit;
    assert_ok(try_import_folder((named_fixture[]){{"region/r.0.0.mca", region}, {0}},
                                &(vx_import_options){.lazy = lazy}, &world));
    ck_assert_int_eq(world->pages != NULL, lazy);
    return world;
}

static const vx_world *surveyed(const vx_world *world)
{
    const vx_world *known;
    assert_ok(vx_world_survey(context, world, VX_SURVEY_ALL, &known));
    vx_drop(world);
    return known;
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
    const vx_world *whole = read_under(AMPLE, false, region);
    picture expected = picture_of(whole, _i);
    vx_drop(whole);

    const vx_world *paged = surveyed(read_under(TIGHT, true, region));
    picture actual = picture_of(paged, _i);
    assert_same_picture(actual, expected);
    ck_assert_uint_eq(actual.report.covered_pixels, expected.report.covered_pixels);
    free_picture(actual);
    free_picture(expected);
    vx_drop(paged);
}
END_TEST

START_TEST(a_survey_finds_the_contents_of_a_world_that_does_not_fit)
{
    const fixture *region = random_region();
    const vx_world *whole = read_under(AMPLE, false, region);
    vx_box bounds = vx_world_bounds(whole);
    uint64_t water = tally_of(whole, "minecraft:water"), all = tally_of(whole, NULL);
    vx_drop(whole);

    const vx_world *paged = read_under(TIGHT, true, region);
    ck_assert_uint_lt(context->budget->used, 1 << 20);
    assert_box_eq(vx_world_bounds(paged), ((vx_box){{0, -64, 0}, {SIDE - 1, 319, SIDE - 1}}));
    paged = surveyed(paged);
    assert_box_eq(vx_world_bounds(paged), bounds);
    ck_assert_uint_eq(tally_of(paged, "minecraft:water"), water);
    ck_assert_uint_eq(tally_of(paged, NULL), all);
    assert_fails(vx_world_whole(context, paged, "store", &whole), VX_TOO_LARGE, "`crop`");
    vx_drop(paged);
}
END_TEST

static vx_frame_inputs inputs_at(const vx_world *world, uint32_t x, uint32_t y)
{
    vx_frame frame = plain_frame(world, plan_view(2 * SIDE, 1), VX_STANDARD);
    frame.light.sun_direction = vx_vec(0.8, 0.6, 0);
    frame.window = (vx_window){x, y, 8, 8};
    vx_frame_inputs inputs;
    assert_ok(vx_frame_inputs_of(context, &frame, &inputs));
    return inputs;
}

/* Makes land with lava and caves in it. It is a plain, a spire, or has a shaft down to a cave. */
static fixture *deep_chunk(int ground, int shaft_bottom, bool has_ore)
{
    enum { BOTTOM = -4, COUNT = 20, AIR = 0, STONE, LAVA, ORE };
    static const char *const palette[] = {"air", "stone", "lava", "gold_ore"};
    static test_section sections[COUNT];
    for (int i = 0; i < COUNT; i++) {
        sections[i] = (test_section){BOTTOM + i, palette, VX_COUNT(palette), .bits = 4};
        for (int cell = 0; cell < VX_CHUNK_CELLS; cell++) {
            const int x = cell % 16, z = cell / 16 % 16, y = (BOTTOM + i) * 16 + cell / 256;
            const bool is_cave = y < ground - 3 && (y + 64) % 16 > 9 && x > 2;
            const bool is_shaft = y > shaft_bottom && x > 8 && z > 6;
            sections[i].cells[cell] = y > ground || is_shaft ? AIR
                                      : !is_cave             ? STONE
                                      : cell % 251 == 0      ? LAVA
                                                             : AIR;
        }
    }
    sections[0].cells[0] = has_ore ? ORE : STONE;
    return compressed_chunk(anvil_chunk(LAYOUT_1_18, 0, 0, sections, COUNT), CHUNK_ZLIB);
}

static const fixture *deep_region(bool has_ore)
{
    enum { CHUNKS = 12 };
    fixture *region = new_region(), *plain = deep_chunk(70, 70, has_ore);
    for (int i = 0; i < CHUNKS * CHUNKS; i++)
        put_packed_chunk(region, i % CHUNKS, i / CHUNKS, CHUNK_ZLIB,
                         i % 53 == 40 ? deep_chunk(70, i - 130, false)
                         : i == 22    ? deep_chunk(250, 250, false)
                                      : plain);
    return region;
}

START_TEST(chunks_that_are_skipped_change_no_pixel)
{
    const fixture *region = deep_region(false);
    const vx_world *whole = read_under(AMPLE, false, region),
                   *paged = read_under(AMPLE, true, region);
    const vx_view views[] = {plan_view(192, 1), plan_view(192, 1),
                             perspective_view(vx_vec(40, 110, 150), vx_vec(60, 70, 120), 96, 64)};
    vx_frame frame = plain_frame(whole, views[_i], VX_STANDARD);
    frame.light.sun_direction = _i == 1 ? vx_vec(0.8, 0.36, -0.48) : vx_vec(0.48, 0.6, -0.64);
    if (_i == 2)
        frame.view.far = 90;
    else
        frame.view.position.y = 300;
    picture expected = draw(&frame);
    frame.world = paged;
    picture actual = draw(&frame);
    ck_assert_uint_gt(expected.report.covered_pixels, 2000);
    FOR_PIXELS(actual)
        if (!same_color(color_at(actual, x, y), color_at(expected, x, y)))
            ck_abort_msg("(%d, %d) differs", x, y);
    free_picture(actual);
    free_picture(expected);
    vx_drop(paged);
    vx_drop(whole);
}
END_TEST

START_TEST(a_digest_covers_buried_chunks_whether_they_are_decoded_or_not)
{
    const vx_world *drawn = read_under(AMPLE, true, deep_region(false));
    const vx_world *undrawn = read_under(AMPLE, true, deep_region(false));
    const vx_world *mined = read_under(AMPLE, true, deep_region(true));
    assert_ok(vx_world_recall_summaries(context, drawn, (vx_bytes){0}));
    const vx_frame frame = plain_frame(drawn, plan_view(192, 1), VX_STANDARD);
    free_picture(draw(&frame));
    ck_assert_uint_eq(inputs_at(drawn, 100, 100).digest, inputs_at(undrawn, 100, 100).digest);
    ck_assert_uint_ne(inputs_at(drawn, 100, 100).digest, inputs_at(mined, 100, 100).digest);
    vx_drop(drawn);
    vx_drop(undrawn);
    vx_drop(mined);
}
END_TEST

/* Makes a row of chunks along x, in which the fourth is given. Its palette is in either order. */
static const fixture *row_with(const char *fourth, bool reversed)
{
    static test_section section;
    fixture *region = new_region();
    for (int x = 0; x < 32; x++) {
        const char *own = x == 3 ? fourth : "stone";
        const char *const palette[] = {reversed ? own : "dirt", reversed ? "dirt" : own};
        section = (test_section){1, palette, 2, .bits = 4};
        for (int cell = 0; cell < VX_CHUNK_CELLS; cell++)
            section.cells[cell] = (cell % 3 == 0) != reversed;
        put_chunk(region, x, 0, anvil_chunk(LAYOUT_1_18, x, 0, &section, 1));
    }
    return region;
}

START_TEST(inputs_change_only_where_changed_blocks_reach)
{
    const vx_world *before = read_under(AMPLE, true, row_with("sand", false));
    const vx_world *resaved = read_under(AMPLE, true, row_with("sand", true));
    const vx_world *changed = read_under(AMPLE, true, row_with("clay", false));
    enum { SHADED = 34, ABOVE = 52, SUNWARD = 80 };
    for (uint32_t x = SUNWARD; x > 0; x -= 4) /* Another order numbers the materials otherwise. */
        ck_assert_uint_eq(inputs_at(resaved, x, 4).digest, inputs_at(before, x, 4).digest);
    ck_assert_uint_ne(inputs_at(changed, SHADED, 4).digest, inputs_at(before, SHADED, 4).digest);
    ck_assert_uint_ne(inputs_at(changed, ABOVE, 4).digest, inputs_at(before, ABOVE, 4).digest);
    ck_assert_uint_eq(inputs_at(changed, SUNWARD, 4).digest, inputs_at(before, SUNWARD, 4).digest);
    ck_assert(!inputs_at(before, ABOVE, 4).empty && inputs_at(before, ABOVE, 100).empty);

    vx_buffer saved = {0};
    assert_ok(vx_world_save_summaries(context, before, &saved));
    const vx_world *again = read_under(AMPLE, true, row_with("clay", false));
    assert_ok(vx_world_recall_summaries(context, again, vx_buffer_bytes(&saved)));
    ck_assert_uint_eq(inputs_at(again, ABOVE, 4).digest, inputs_at(changed, ABOVE, 4).digest);
    ck_assert_uint_eq(inputs_at(again, SUNWARD, 4).digest, inputs_at(before, SUNWARD, 4).digest);
    vx_buffer_free(&saved);
    vx_drop(again);
    vx_drop(before);
    vx_drop(resaved);
    vx_drop(changed);
}
END_TEST

START_TEST(a_torn_chunk_is_unsettled_and_named)
{
    fixture *region = new_region();
    put_packed_chunk(region, 0, 0, CHUNK_ZLIB, random_chunk());
    put_packed_chunk(region, 0, 9, CHUNK_GZIP, random_chunk());
    const vx_world *world = read_under(AMPLE, true, region);
    ck_assert(!inputs_at(world, 4, 4).unsettled && inputs_at(world, 4, 148).unsettled);
    vx_world_warn(context, world);
    ck_assert_ptr_nonnull(strstr(context->warnings.texts[0], "chunk (0, 9) of r.0.0.mca"));
    vx_drop(world);
}
END_TEST

static const vx_world *edited(const vx_world *world)
{
    vx_builder *builder = vx_builder_new(context, world);
    const vx_world *met, *result;
    vx_material_id water;
    assert_ok(vx_builder_seek(builder, "minecraft:water", &met));
    ck_assert(!met && vx_builder_find(builder, "minecraft:water", &water));
    assert_ok(
        vx_step_define(builder, &(vx_material_change){"minecraft:tuff", .hidden = &(bool){true}}));
    assert_ok(vx_step_edit(builder, &(vx_edit){VX_EDIT_SPHERE, VX_BRICK,
                                               .center = vx_vec(500, 50, 250), .radius = 30}));
    assert_ok(vx_step_edit(builder, &(vx_edit){VX_EDIT_REPLACE, VX_LAVA, water,
                                               .from = {100, 0, 100}, .to = {300, 60, 200}}));
    assert_ok(vx_builder_end(builder, VX_OK, NULL, &result));
    vx_drop(world);
    return result;
}

START_TEST(steps_change_a_paged_world_as_they_do_a_whole_one)
{
    const fixture *region = random_region();
    uint64_t counts[2][2];
    picture pictures[2];
    for (int lazy = 0; lazy < 2; lazy++) {
        const vx_world *read = read_under(lazy ? 2 * TIGHT : AMPLE, lazy, region), *moved;
        assert_ok(
            vx_step_transform(context, read, &(vx_transform){.offset = {16, 3, -32}}, &moved));
        vx_drop(read);
        const vx_world *world = edited(moved);
        pictures[lazy] = picture_of(world, true);
        world = surveyed(world);
        counts[lazy][0] = tally_of(world, NULL);
        counts[lazy][1] = tally_of(world, "lava");
        vx_drop(world);
    }
    ck_assert_uint_gt(counts[0][1], 0);
    ck_assert_uint_eq(counts[0][0], counts[1][0]);
    ck_assert_uint_eq(counts[0][1], counts[1][1]);
    ck_assert_int_eq(count_changed_colors(pictures[0], pictures[1]), 0);
    free_picture(pictures[0]);
    free_picture(pictures[1]);
}
END_TEST

START_TEST(a_paged_frame_survives_any_failed_allocation)
{
    const vx_world *world = read_under(AMPLE, true, row_with("sand", false));
    assert_draws_or_fails_cleanly(plain_frame(world, plan_view(8, 1), VX_DRAFT));
    vx_drop(world);
}
END_TEST

static size_t last_done, last_total;

static void note_progress(vx_context *own, const char *what, size_t done, size_t total)
{
    (void)own;
    ck_assert_str_eq(what, "reading the world");
    ck_assert_uint_gt(done, last_done);
    last_done = done;
    last_total = total;
}

START_TEST(reading_a_paged_world_reports_progress_to_the_end)
{
    static const vx_host host = {.progress = note_progress};
    context->host = &host;
    vx_drop(surveyed(read_under(TIGHT, true, random_region())));
    ck_assert_uint_gt(last_done, 0);
    ck_assert_uint_eq(last_done, last_total);
}
END_TEST

START_TEST(meshes_are_evicted_in_a_world_that_only_just_fits)
{
    const vx_world *world = read_under(AMPLE, false, random_region());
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
    tcase_add_test(all, a_survey_finds_the_contents_of_a_world_that_does_not_fit);
    tcase_add_loop_test(all, chunks_that_are_skipped_change_no_pixel, 0, 3);
    tcase_add_test(all, a_digest_covers_buried_chunks_whether_they_are_decoded_or_not);
    tcase_add_test(all, inputs_change_only_where_changed_blocks_reach);
    tcase_add_test(all, a_paged_frame_survives_any_failed_allocation);
    tcase_add_test(all, a_torn_chunk_is_unsettled_and_named);
    tcase_add_test(all, steps_change_a_paged_world_as_they_do_a_whole_one);
    tcase_add_test(all, reading_a_paged_world_reports_progress_to_the_end);
    tcase_add_test(all, meshes_are_evicted_in_a_world_that_only_just_fits);
}
