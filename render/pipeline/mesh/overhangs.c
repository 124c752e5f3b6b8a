#include "render/pipeline/mesh/overhangs.h"

#include "render/base/memory.h"

typedef struct search {
    vx_context *context;
    const vx_traits *traits;
    vx_overhangs *found;
} search;

static vx_status add_chunk(const search *job, const vx_chunk *chunk, const int32_t corner[3])
{
    vx_overhangs *found = job->found;
    vx_overhang_chunk added = {
        {corner[0], corner[1], corner[2]}, (uint32_t)found->instance_count, .bounds = VX_NO_BOUNDS};
    vx_material_id cells[VX_CHUNK_CELLS];
    VX_TRY(vx_poll(job->context));
    vx_chunk_unpack(chunk, cells);
    for (unsigned cell = 0; cell < VX_CHUNK_CELLS; cell++) {
        if (!job->traits[cells[cell]].overhangs)
            continue;
        VX_TRY(vx_reserve(job->context, &found->instances, &found->instance_capacity,
                          found->instance_count + 1, sizeof *found->instances));
        found->instances[found->instance_count++] =
            (vx_instance){.cell = (uint16_t)cell, .material = cells[cell]};
        added.count++;
        vx_vec3 at = vx_add(vx_vec(corner[0], corner[1], corner[2]),
                            vx_vec(cell & 15, cell >> 8, cell >> 4 & 15));
        added.bounds = vx_bounds_union(
            added.bounds, (vx_bounds){vx_sub(at, vx_vec(1, 1, 1)), vx_add(at, vx_vec(2, 2, 2))});
    }
    VX_TRY(vx_reserve(job->context, &found->chunks, &found->chunk_capacity, found->chunk_count + 1,
                      sizeof added));
    added.group = added.bounds;
    found->chunks[found->chunk_count] = added;
    vx_overhang_chunk *leader = &found->chunks[found->chunk_count++ / VX_OVERHANG_CHUNKS_A_GROUP *
                                               VX_OVERHANG_CHUNKS_A_GROUP];
    leader->group = vx_bounds_union(leader->group, added.bounds);
    return VX_OK;
}

static vx_status search_leaf(void *argument, const vx_leaf *leaf)
{
    const search *job = argument;
    bool any = false;
    for (size_t i = 0; i < leaf->chunk->palette_size; i++)
        any |= job->traits[leaf->chunk->palette[i]].overhangs;
    /* Above level 0, a leaf is a cube of many chunks that are all alike. */
    const int64_t side = any ? vx_node_side(leaf->level) : 0;
    for (int64_t y = 0; y < side; y += VX_CHUNK_SIDE)
        for (int64_t z = 0; z < side; z += VX_CHUNK_SIDE)
            for (int64_t x = 0; x < side; x += VX_CHUNK_SIDE) {
                const int32_t corner[] = {(int32_t)(leaf->corner[0] + x),
                                          (int32_t)(leaf->corner[1] + y),
                                          (int32_t)(leaf->corner[2] + z)};
                VX_TRY(add_chunk(job, leaf->chunk, corner));
            }
    return VX_OK;
}

vx_status vx_find_overhangs(vx_context *context, const vx_world *world,
                            const vx_appearance *appearance, vx_overhangs *found)
{
    search job = {context, appearance->traits, found};
    return appearance->overhangs ? vx_world_walk(world, VX_ALL_SPACE, search_leaf, &job) : VX_OK;
}
