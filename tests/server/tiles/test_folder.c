/* A paged world's tiles, drawn plot by plot on several workers, against each drawn by itself. */
#include <fcntl.h>
#include <stdio.h>

#include "render/base/shared.h"
#include "render/world/paged.h"
#include "server/tiles/folder.h"
#include "server/tiles/map_scene.h"
#include "tests/support/fixture.h"
#include "tests/support/picture.h"

enum { PAGE_SIDE = 4, PAGES_ALONG = 9, PAGES = 2 * PAGES_ALONG };

/* A strip across three plots, of one chunk of towers and water. */
static vx_status load_page(vx_context *loader, const void *source, size_t key,
                           vx_chunk_list *chunks)
{
    for (int i = 0; i < PAGE_SIDE * PAGE_SIDE; i++) {
        int x = (int)key % PAGES_ALONG * PAGE_SIDE + i % PAGE_SIDE;
        int z = (int)key / PAGES_ALONG * PAGE_SIDE + i / PAGE_SIDE;
        vx_placed_chunk placed = {{x, (x + z) % 3 == 0, z + 12},
                                  vx_keep(chunk_at(source, 0, 0, 0))};
        VX_TRY(vx_chunk_list_add(loader, chunks, placed));
    }
    return VX_OK;
}

static const vx_world *towers(void)
{
    vx_builder *builder = vx_builder_new(context, NULL);
    assert_ok(vx_builder_fill(builder, (vx_box){{0, 0, 0}, {15, 2, 15}}, 5));
    for (vx_material_id id = 1; id < 11; id++) {
        int x = random_int(0, 13), z = random_int(0, 13);
        vx_box tower = {{x, 0, z}, {x + 2, random_int(1, 15), z + 2}};
        assert_ok(vx_builder_fill(builder, tower, id));
    }
    return finish_world(builder);
}

static const vx_world *strip(const vx_world *source, bool paged)
{
    size_t limit = context->budget->limit;
    vx_builder *builder = vx_builder_new(context, NULL);
    vx_pages *pages = vx_pages_new(context, load_page, source);
    if (paged)
        context->budget->limit = 1 << 20;
    for (size_t key = 0; key < PAGES; key++) {
        vx_chunk_list chunks = {0};
        assert_ok(load_page(context, source, key, &chunks));
        assert_ok(vx_pages_add(pages, builder, key, &chunks));
    }
    context->budget->limit = limit;
    assert_ok(vx_pages_build(pages, builder));
    vx_drop(pages);
    const vx_world *world = finish_world(builder);
    ck_assert_int_eq(world->pages != NULL, paged);
    return world;
}

static vx_pyramid pyramid_of(const vx_world *world, int round)
{
    const vx_map_view *view;
    assert_ok(vx_map_view_find(context, round % 2 ? "isometric" : "top", &view));
    vx_frame frame = plain_frame(world, plan_view(1, 1), VX_STANDARD);
    frame.light.sun_direction = vx_vec(0.48, 0.6, -0.64);
    frame.look.outline = round >= 2;
    vx_pyramid pyramid;
    assert_ok(vx_pyramid_make(context, &frame, view, &pyramid));
    return pyramid;
}

static size_t write_map(const char *path, const vx_tile_plan *plan)
{
    vx_pool *pool;
    vx_tile_folder folder = {.path = path, .title = "strip", .plan = plan};
    vx_tile_counts counts;
    assert_ok(vx_pool_new(context, &(vx_pool_options){3, 1, VX_ISA_BASELINE}, &pool));
    assert_ok(vx_ledger_open(context, path, "tiles", plan->shard, &folder.ledger));
    assert_ok(vx_tile_folder_update(context, pool, &folder, &counts));
    vx_ledger_free(folder.ledger);
    vx_pool_free(pool);
    return counts.written;
}

/* False if the tile was not written. */
static bool compare_tile(const char *folder, const vx_map_scene *map_scene, vx_tile tile)
{
    char path[128];
    snprintf(path, sizeof path, "%s/%u/%u/%u.png", folder, tile.z, tile.x, tile.y);
    vx_input written;
    if (vx_input_open(context, AT_FDCWD, path, &written) != VX_OK)
        return false;
    vx_buffer alone = {0};
    assert_ok(vx_map_scene_tile(context, map_scene, tile, &alone, &(vx_costs){0}));
    ck_assert_msg(alone.size == written.bytes.size &&
                      memcmp(alone.data, written.bytes.data, alone.size) == 0,
                  "%s differs", path);
    vx_buffer_free(&alone);
    vx_input_close(&written);
    return true;
}

START_TEST(plots_leave_no_seam)
{
    const vx_world *source = towers(), *paged = strip(source, true), *whole = strip(source, false);
    vx_pyramid pyramid = pyramid_of(paged, _i);
    vx_map_scene map_scene = {.pyramid = pyramid_of(whole, _i)};
    vx_tile_plan plan = {.pyramid = &pyramid, .max_zoom = 2};
    assert_ok(vx_tile_plan_make(context, &plan));
    ck_assert_uint_gt(plan.metatiles[0].plots, 1);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", folder_of((named_fixture[]){{0}}));
    size_t written = write_map(path, &plan), compared = 0;

    context->worker = vx_worker_new(context, VX_ISA_BASELINE);
    for (uint32_t z = 0; z <= plan.max_zoom; z++)
        for (uint32_t i = 0; i < 1u << 2 * z; i++)
            compared += compare_tile(path, &map_scene, (vx_tile){z, i >> z, i % (1u << z)});
    ck_assert(compared == written && written > 4);

    vx_worker_free(context->worker);
    vx_tile_plan_free(&plan);
    vx_pyramid_free(&map_scene.pyramid);
    vx_pyramid_free(&pyramid);
    vx_drop(whole);
    vx_drop(paged);
    vx_drop(source);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_loop_test(all, plots_leave_no_seam, 0, 4);
}
