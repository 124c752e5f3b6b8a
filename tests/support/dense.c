#include "tests/support/dense.h"

#include <string.h>

#include "render/world/census.h"
#include "render/world/export.h"

void scatter_dense(dense *model, int reach)
{
    for (int round = 0; round < 6; round++) {
        int from[3], to[3];
        for (int axis = 0; axis < 3; axis++) {
            from[axis] = round == 0 ? -reach : random_int(-reach, reach - 1);
            to[axis] = random_int(round == 0 ? 0 : from[axis], reach - 1);
        }
        vx_material_id id = (vx_material_id)random_int(1, VX_BUILTIN_MATERIALS - 1);
        for (int x = from[0]; x <= to[0]; x++)
            for (int y = from[1]; y <= to[1]; y++)
                for (int z = from[2]; z <= to[2]; z++)
                    DENSE_AT(model, x, y, z) = id;
    }
    for (int round = 0; round < 200; round++) {
        int x = random_int(-reach, reach - 1), y = random_int(0, reach - 1);
        int z = random_int(-reach, reach - 1);
        DENSE_AT(model, x, y, z) = (vx_material_id)random_int(0, VX_BUILTIN_MATERIALS - 1);
    }
}

const vx_chunk *chunk_at(const vx_world *world, int32_t x, int32_t y, int32_t z)
{
    vx_octree_path path;
    vx_world_path(world, (int32_t[]){x * VX_CHUNK_SIDE, y * VX_CHUNK_SIDE, z * VX_CHUNK_SIDE},
                  &path);
    return vx_path_chunk(&path, (int[3]){0});
}

const vx_world *finish_world(vx_builder *builder)
{
    const vx_world *world = NULL;
    assert_ok(vx_builder_finish(builder, NULL, &world));
    vx_builder_free(builder);
    return world;
}

const vx_world *world_of_dense(const dense *model)
{
    return world_of_dense_at(model, (int32_t[3]){0});
}

const vx_world *world_of_dense_at(const dense *model, const int32_t middle[3])
{
    vx_builder *builder = vx_builder_new(context, NULL);
    vx_grid grid = {
        .cells = model->cells,
        .cell_size = sizeof(vx_material_id),
        .origin = {middle[0] - DENSE_REACH, middle[1] - DENSE_REACH, middle[2] - DENSE_REACH},
        .size = {DENSE_SIDE, DENSE_SIDE, DENSE_SIDE},
        .strides = {DENSE_SIDE * DENSE_SIDE, DENSE_SIDE, 1}};
    assert_ok(vx_builder_grid(builder, &grid));
    return finish_world(builder);
}

const vx_world *edited_world(const vx_world *base, vx_edit edit)
{
    vx_builder *builder = vx_builder_new(context, base);
    assert_ok(vx_builder_edit(builder, &edit));
    return finish_world(builder);
}

uint64_t tally_of(const vx_world *world, const char *name)
{
    vx_census census = {0};
    assert_ok(vx_world_census(context, world, &census));
    uint64_t count = name ? 0 : census.voxels;
    for (size_t i = 0; name && i < census.tally_count; i++)
        if (strcmp(census.tallies[i].name, name) == 0)
            count = census.tallies[i].voxels;
    vx_free(census.tallies);
    return count;
}

void assert_box_eq(vx_box actual, vx_box expected)
{
    ck_assert_msg((vx_box_is_empty(actual) && vx_box_is_empty(expected)) ||
                      memcmp(&actual, &expected, sizeof actual) == 0,
                  "the box is (%d, %d, %d) to (%d, %d, %d)", actual.from[0], actual.from[1],
                  actual.from[2], actual.to[0], actual.to[1], actual.to[2]);
}

typedef struct extent {
    int64_t low[3], high[3];
} extent;

static void include(extent *box, int axis, int64_t low, int64_t high)
{
    box->low[axis] = low < box->low[axis] ? low : box->low[axis];
    box->high[axis] = high > box->high[axis] ? high : box->high[axis];
}

static void check_chunk(const vx_chunk *chunk, extent *box)
{
    vx_material_id cells[VX_CHUNK_CELLS];
    uint16_t counts[VX_CHUNK_CELLS];
    vx_chunk_unpack(chunk, cells);
    vx_chunk_count(chunk, counts);
    bool sound = chunk->bits == vx_index_bits(chunk->palette_size);
    for (size_t i = 0; i < chunk->palette_size; i++)
        sound = sound && counts[i] > 0 && (i == 0 || chunk->palette[i - 1] < chunk->palette[i]);
    for (unsigned cell = 0; cell < VX_CHUNK_CELLS; cell++) {
        unsigned at[3] = {cell % 16, cell / 256, cell / 16 % 16};
        sound = sound && cells[cell] == vx_chunk_cell(chunk, cell) &&
                (chunk->filled[cell / 16] >> at[0] & 1) == (cells[cell] != VX_AIR);
        for (int axis = 0; cells[cell] != VX_AIR && axis < 3; axis++)
            include(box, axis, at[axis], at[axis]);
    }
    ck_assert(sound);
}

static void check_node(const vx_node *node, int level)
{
    extent box = {{INT64_MAX, INT64_MAX, INT64_MAX}, {-1, -1, -1}};
    int64_t side = (int64_t)VX_CHUNK_SIDE << level;
    int alike = 0;
    if (level == 0) {
        check_chunk(node->chunk, &box);
    } else if (node->chunk) {
        ck_assert(node->chunk->bits == 0);
        box = (extent){.high = {side - 1, side - 1, side - 1}};
    }
    for (int index = 0; index < 8; index++) {
        const vx_node *child = node->children[index], *first = node->children[0];
        if (!child)
            continue;
        ck_assert(!node->chunk);
        check_node(child, level - 1);
        alike += first && first->chunk && child->chunk && child->chunk->bits == 0 &&
                 child->chunk->palette[0] == first->chunk->palette[0];
        for (int axis = 0; axis < 3; axis++) {
            int64_t shift = (index >> axis & 1) * side / 2;
            include(&box, axis, child->low[axis] + shift, child->high[axis] + shift);
        }
    }
    bool tight = true;
    for (int axis = 0; axis < 3; axis++)
        tight = tight && node->low[axis] == box.low[axis] && node->high[axis] == box.high[axis];
    ck_assert(tight && alike < 8);
}

void assert_well_formed(const vx_world *world)
{
    if (world->root)
        check_node(world->root, VX_ROOT_LEVEL);
}

void assert_world_is(const vx_world *world, const dense *model)
{
    static dense actual;
    assert_well_formed(world);
    vx_box all = {{-DENSE_REACH, -DENSE_REACH, -DENSE_REACH},
                  {DENSE_REACH - 1, DENSE_REACH - 1, DENSE_REACH - 1}};
    assert_ok(vx_world_export(context, world, all, &actual.cells[0][0][0]));
    vx_box bounds = VX_NO_BOX;
    uint64_t count = 0;
    FOR_DENSE() {
        vx_material_id id = DENSE_AT(model, x, y, z);
        if (DENSE_AT(&actual, x, y, z) != id)
            ck_abort_msg("(%d, %d, %d) is %d, not %d", x, y, z, DENSE_AT(&actual, x, y, z), id);
        if (id != VX_AIR)
            bounds = vx_box_union(bounds, (vx_box){{x, y, z}, {x, y, z}});
        count += id != VX_AIR;
    }
    assert_box_eq(vx_world_bounds(world), bounds);
    ck_assert_uint_eq(tally_of(world, NULL), count);
}

bool worlds_are_equal(const vx_world *a, const vx_world *b)
{
    vx_buffer first = {0}, second = {0};
    assert_ok(vx_world_write(context, a, &first));
    assert_ok(vx_world_write(context, b, &second));
    bool equal = first.size == second.size && memcmp(first.data, second.data, first.size) == 0;
    vx_buffer_free(&first);
    vx_buffer_free(&second);
    return equal;
}
