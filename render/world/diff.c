#include "render/world/diff.h"

#include <assert.h>

#include "render/base/memory.h"
#include "render/world/table.h"
#include "render/world/tree.h"

enum { BEFORE, AFTER, WORLDS };

typedef struct diff {
    vx_context *context;
    const vx_world *worlds[WORLDS];
    /* For each material of each world, the lowest number of an equal material in the later world.
     */
    int32_t *matches[WORLDS];
    vx_diff_visitor *visit;
    void *argument;
} diff;

static vx_status match_materials(diff *self, int which)
{
    const vx_world *world = self->worlds[which];
    int32_t *matches = vx_alloc(self->context, world->material_count, sizeof *matches);
    if (!matches)
        return VX_NO_MEMORY;
    self->matches[which] = matches;
    matches[VX_AIR] = VX_AIR;
    for (size_t id = VX_AIR + 1; id < world->material_count; id++) {
        const vx_material *material = &world->materials[id];
        VX_TRY(vx_poll(self->context));
        matches[id] = vx_table_find(self->worlds[AFTER]->table, material->name, material);
    }
    return VX_OK;
}

static vx_status compare_box(const diff *self, vx_box box, vx_material_id before,
                             vx_material_id after)
{
    if (self->matches[BEFORE][before] == self->matches[AFTER][after])
        return VX_OK;
    return self->visit(self->argument, box,
                       before == VX_AIR ? NULL : &self->worlds[BEFORE]->materials[before],
                       after == VX_AIR ? NULL : &self->worlds[AFTER]->materials[after]);
}

static vx_material_id material_in(const vx_node *node, unsigned cell)
{
    return node ? vx_chunk_cell(node->chunk, cell) : VX_AIR;
}

/* Compares runs along x, so that a large change gives fewer boxes. */
static vx_status compare_chunks(const diff *self, const vx_node *before, const vx_node *after,
                                const int32_t corner[3])
{
    for (unsigned first = 0, last; first < VX_CHUNK_CELLS; first = last + 1) {
        vx_material_id was = material_in(before, first), now = material_in(after, first);
        last = first;
        while ((last + 1) % VX_CHUNK_SIDE != 0 && material_in(before, last + 1) == was &&
               material_in(after, last + 1) == now)
            last++;
        int32_t y = corner[1] + (int32_t)(first / VX_CHUNK_ROWS);
        int32_t z = corner[2] + (int32_t)(first / VX_CHUNK_SIDE % VX_CHUNK_SIDE);
        const vx_box run = {{corner[0] + (int32_t)(first % VX_CHUNK_SIDE), y, z},
                            {corner[0] + (int32_t)(last % VX_CHUNK_SIDE), y, z}};
        VX_TRY(compare_box(self, run, was, now));
    }
    return VX_OK;
}

static bool is_uniform(const vx_node *node)
{
    return !node || (node->chunk && node->chunk->bits == 0);
}

/* A uniform node stands for each of its own children. */
static const vx_node *child_of(const vx_node *node, unsigned child)
{
    return is_uniform(node) ? node : node->children[child];
}

static vx_status compare_nodes(const diff *self, const vx_node *before, const vx_node *after,
                               const int32_t corner[3], int level)
{
    if (is_uniform(before) && is_uniform(after)) {
        vx_box box;
        for (int axis = 0; axis < 3; axis++) {
            box.from[axis] = corner[axis];
            box.to[axis] = (int32_t)(corner[axis] + ((int64_t)VX_CHUNK_SIDE << level) - 1);
        }
        return compare_box(self, box, material_in(before, 0), material_in(after, 0));
    }
    if (level == 0)
        return compare_chunks(self, before, after, corner);
    VX_TRY(vx_poll(self->context));
    for (unsigned child = 0; child < 8; child++) {
        int32_t child_corner[3];
        vx_child_corner(corner, level, child, child_corner);
        VX_TRY(compare_nodes(self, child_of(before, child), child_of(after, child), child_corner,
                             level - 1));
    }
    return VX_OK;
}

vx_status vx_world_diff(vx_context *context, const vx_world *before, const vx_world *after,
                        vx_diff_visitor *visit, void *argument)
{
    assert(!before->pages && !after->pages);
    diff self = {context, {before, after}, {NULL, NULL}, visit, argument};
    vx_status status = match_materials(&self, BEFORE);
    if (status == VX_OK)
        status = match_materials(&self, AFTER);
    if (status == VX_OK)
        status = compare_nodes(&self, before->root, after->root, VX_ALL_SPACE.from, VX_ROOT_LEVEL);
    vx_free(self.matches[BEFORE]);
    vx_free(self.matches[AFTER]);
    return status;
}
