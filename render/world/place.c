#include "render/world/place.h"

#include "render/base/memory.h"
#include "render/world/builder_private.h"

typedef struct placing {
    vx_builder *builder;
    const vx_world *world;
    const vx_placement *placement;
    const vx_material_id *materials;
    bool shares;
} placing;

void vx_placement_corners(const vx_placement *placement, vx_box box, int64_t from[3], int64_t to[3])
{
    for (int axis = 0; axis < 3; axis++) {
        int64_t low = box.from[placement->source[axis]], high = box.to[placement->source[axis]];
        from[axis] = placement->offset[axis] + (placement->mirrored[axis] ? -1 - high : low);
        to[axis] = placement->offset[axis] + (placement->mirrored[axis] ? -1 - low : high);
    }
}

static vx_status placed_box(vx_context *context, const vx_placement *placement, vx_box box,
                            vx_box *placed)
{
    int64_t from[3], to[3];
    vx_placement_corners(placement, box, from, to);
    return vx_checked_box(context, from, to, placed);
}

static vx_status place_cells(const placing *job, const vx_leaf *leaf, vx_box target)
{
    static const int64_t chunk_strides[3] = {1, VX_CHUNK_ROWS, VX_CHUNK_SIDE};
    vx_material_id cells[VX_CHUNK_CELLS];
    vx_chunk_unpack(leaf->chunk, cells);
    vx_grid grid = {.cell_size = sizeof *cells,
                    .palette = job->materials,
                    .palette_size = job->world->material_count};
    int32_t first[3];
    for (int axis = 0; axis < 3; axis++) {
        int source = job->placement->source[axis];
        bool mirrored = job->placement->mirrored[axis];
        first[source] = mirrored ? leaf->box.to[source] : leaf->box.from[source];
        grid.origin[axis] = target.from[axis];
        grid.size[axis] = vx_box_side(target, axis);
        grid.strides[axis] = mirrored ? -chunk_strides[source] : chunk_strides[source];
    }
    grid.cells = &cells[vx_voxel_cell(first[0], first[1], first[2])];
    return vx_builder_grid(job->builder, &grid);
}

static vx_status place_leaf(void *argument, const vx_leaf *leaf)
{
    const placing *job = argument;
    vx_box target;
    VX_TRY(vx_poll(job->builder->context));
    VX_TRY(placed_box(job->builder->context, job->placement, leaf->box, &target));
    if (job->shares && leaf->whole && leaf->level == 0)
        return vx_tree_put(&job->builder->tree, target.from, 0, leaf->chunk);
    if (leaf->chunk->bits != 0)
        return place_cells(job, leaf, target);
    vx_material_id id = leaf->chunk->palette[0];
    return vx_builder_fill(job->builder, target, job->materials ? job->materials[id] : id);
}

vx_status vx_builder_place(vx_builder *builder, const vx_world *world, vx_box within,
                           const vx_placement *placement, const vx_material_id *materials)
{
    placing job = {builder, world, placement, materials, .shares = !materials};
    for (int axis = 0; axis < 3; axis++)
        job.shares = job.shares && placement->source[axis] == axis && !placement->mirrored[axis] &&
                     placement->offset[axis] % VX_CHUNK_SIDE == 0;
    return vx_world_walk(world, within, place_leaf, &job);
}

typedef struct marking {
    vx_context *context;
    vx_material_id *marks;
} marking;

static vx_status mark_used(void *argument, const vx_leaf *leaf)
{
    const marking *job = argument;
    for (size_t entry = 0; entry < leaf->chunk->palette_size; entry++)
        job->marks[leaf->chunk->palette[entry]] = leaf->chunk->palette[entry];
    return vx_poll(job->context);
}

/* Adds the materials that the world uses to the builder, with their shapes turned. An unchanged
 * built-in material keeps its number, and so takes on any changes that the builder made to it. */
static vx_status adopt_materials(vx_builder *builder, const vx_world *world, int turns,
                                 vx_material_id *materials)
{
    VX_TRY(vx_world_walk(world, VX_ALL_SPACE, mark_used, &(marking){builder->context, materials}));
    for (size_t id = 0; id < world->material_count; id++) {
        if (materials[id] == VX_AIR || vx_table_is_builtin(world->table, id))
            continue;
        vx_material material = world->materials[id];
        material.shape = vx_shape_turned(material.shape, turns);
        if (material.block.state)
            material.block.turns = (uint8_t)((material.block.turns + (unsigned)turns) % 4);
        VX_TRY(vx_builder_material(builder, &material, &materials[id]));
        VX_TRY(vx_poll(builder->context));
    }
    return VX_OK;
}

vx_status vx_builder_paste(vx_builder *builder, const vx_world *world, const int32_t at[3],
                           int turns)
{
    static const vx_placement turned[4] = {
        {.source = {0, 1, 2}},
        {.source = {2, 1, 0}, .mirrored = {true, false, false}},
        {.source = {0, 1, 2}, .mirrored = {true, false, true}},
        {.source = {2, 1, 0}, .mirrored = {false, false, true}},
    };
    if (!world->root)
        return VX_OK;
    vx_placement placement = turned[(unsigned)turns % 4];
    vx_box bounds = vx_world_bounds(world), target;
    int64_t from[3], to[3];
    vx_placement_corners(&placement, bounds, from, to);
    for (int axis = 0; axis < 3; axis++)
        placement.offset[axis] = at[axis] - from[axis];
    VX_TRY(placed_box(builder->context, &placement, bounds, &target));

    vx_material_id *materials =
        vx_alloc_zeroed(builder->context, world->material_count, sizeof *materials);
    if (!materials)
        return VX_NO_MEMORY;
    vx_status status = adopt_materials(builder, world, turns, materials);
    if (status == VX_OK)
        status = vx_builder_place(builder, world, bounds, &placement, materials);
    vx_free(materials);
    return status;
}
