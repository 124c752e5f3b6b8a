#include "render/trace/scene/grid.h"

#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/trace/scene/reach.h"

enum {
    TOP_SHIFT = 28,
    /* The march finds an entry by a 32-bit index of words. */
    MAX_NODES = 1 << 19,
    MAX_BRICKS = 1 << 21,
    MAX_SOLIDS = 1 << 23,
    REMEMBERED_CHUNKS = 1024,
};

typedef struct builder {
    vx_context *context;
    const vx_surface_maker *maker;
    const vx_packs *packs;
    vx_ray_grid *grid;
    bool has_overhangs;
    /* A chunk that a world repeats gets one brick, unless overhangs may tell its places apart. */
    struct {
        const vx_chunk *chunk;
        uint32_t entry;
    } remembered[REMEMBERED_CHUNKS];
} builder;

static vx_status refuse_size(vx_context *context)
{
    return vx_fail(context, VX_TOO_LARGE,
                   "the world has too many different chunks for a photo: crop it");
}

static vx_status make_looks(void *argument, const vx_leaf *leaf)
{
    builder *self = argument;
    vx_ray_grid *grid = self->grid;
    VX_TRY(vx_poll(self->context));
    for (size_t i = 0; i < leaf->chunk->palette_size; i++) {
        vx_material_id id = leaf->chunk->palette[i];
        const vx_material *material = &grid->world->materials[id];
        vx_cell_look *look = &grid->looks[id];
        if (look->material)
            continue;
        VX_TRY(vx_cell_look_make(self->context, self->maker, self->packs, material,
                                 id < VX_BUILTIN_MATERIALS || material->block.state, look));
        self->has_overhangs |= vx_cell_look_overhangs(look);
        grid->has_lamps |= look->glow > 0;
    }
    return VX_OK;
}

/* Chooses the smallest root that holds the box and a margin. The margin covers overhangs, the
 * neighbours of their cells, and the rounding of where a ray enters and leaves. */
static void place_root(vx_ray_grid *grid, vx_box box)
{
    int64_t low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        int64_t size = (int64_t)box.to[axis] - box.from[axis] + 1, margin = 3 + (size >> 18);
        low[axis] = box.from[axis] - 2 * margin;
        high[axis] = box.to[axis] + 2 * margin;
        grid->middle[axis] = (uint32_t)(box.from[axis] + size / 2);
        grid->half_size[axis] = (float)size / 2 + (float)margin;
    }
    for (grid->root_shift = VX_CHUNK_SHIFT;; grid->root_shift += VX_CHUNK_SHIFT) {
        bool fits = true;
        for (int axis = 0; axis < 3; axis++)
            fits &= (high[axis] >> grid->root_shift) - (low[axis] >> grid->root_shift) < 16;
        if (fits || grid->root_shift == TOP_SHIFT)
            break;
    }
    for (int axis = 0; axis < 3; axis++) {
        grid->origin[axis] = (uint32_t)low[axis] >> grid->root_shift << grid->root_shift;
        grid->middle[axis] -= grid->origin[axis];
    }
}

static vx_status add_node(vx_context *context, vx_ray_grid *grid, uint32_t filling)
{
    if (grid->node_count == MAX_NODES)
        return refuse_size(context);
    VX_TRY(vx_reserve(context, &grid->nodes, &grid->node_capacity, grid->node_count + 1,
                      VX_CHUNK_CELLS * sizeof *grid->nodes));
    for (size_t i = 0; i < VX_CHUNK_CELLS; i++)
        grid->nodes[grid->node_count * VX_CHUNK_CELLS + i] = filling;
    grid->node_count++;
    return VX_OK;
}

/* Finds the entry of a cell at the given level, and makes the nodes above it. */
static vx_status find_entry(vx_context *context, vx_ray_grid *grid, const uint32_t cell[3],
                            unsigned shift, size_t *index)
{
    *index = vx_grid_index(cell, grid->root_shift);
    for (unsigned level = grid->root_shift; level > shift; level -= VX_CHUNK_SHIFT) {
        if (!(grid->nodes[*index] & VX_GRID_LINK)) {
            VX_TRY(add_node(context, grid, grid->nodes[*index]));
            grid->nodes[*index] = VX_GRID_LINK | (uint32_t)(grid->node_count - 1);
        }
        *index = (size_t)(grid->nodes[*index] & ~VX_GRID_LINK) * VX_CHUNK_CELLS +
                 vx_grid_index(cell, level - VX_CHUNK_SHIFT);
    }
    return VX_OK;
}

static vx_status add_brick(vx_context *context, vx_ray_grid *grid, const vx_chunk *chunk,
                           uint32_t *entry)
{
    if (grid->brick_count == MAX_BRICKS)
        return refuse_size(context);
    VX_TRY(vx_reserve(context, &grid->bricks, &grid->brick_capacity, grid->brick_count + 1,
                      sizeof *grid->bricks));
    grid->bricks[grid->brick_count] = (vx_brick){chunk, NULL};
    *entry = VX_GRID_LINK | (uint32_t)grid->brick_count++;
    return VX_OK;
}

static vx_status add_solid(vx_context *context, vx_ray_grid *grid, const vx_chunk *chunk,
                           vx_cell_class class, uint32_t *entry)
{
    if (grid->solid_count == MAX_SOLIDS)
        return refuse_size(context);
    VX_TRY(vx_reserve(context, &grid->solids, &grid->solid_capacity, grid->solid_count + 1,
                      sizeof *grid->solids));
    grid->solids[grid->solid_count] = (vx_brick){chunk, NULL};
    *entry = (uint32_t)grid->solid_count++ << VX_SOLID_SHIFT | (uint32_t) class << VX_CLASS_SHIFT;
    return VX_OK;
}

static vx_status entry_for(builder *self, const vx_leaf *leaf, uint32_t *entry)
{
    vx_ray_grid *grid = self->grid;
    const vx_chunk *chunk = leaf->chunk;
    vx_cell_class class = vx_class_under(&grid->looks[chunk->palette[0]], NULL);
    for (size_t i = 1; i < chunk->palette_size; i++)
        if (vx_class_under(&grid->looks[chunk->palette[i]], NULL) != class)
            class = VX_MIXED_CELL;
    if (class != VX_MIXED_CELL || leaf->level >= VX_CHUNK_SHIFT)
        return add_solid(self->context, grid, chunk, class, entry);
    return add_brick(self->context, grid, chunk, entry);
}

static vx_status add_leaf(void *argument, const vx_leaf *leaf)
{
    builder *self = argument;
    vx_ray_grid *grid = self->grid;
    VX_TRY(vx_poll(self->context));
    if (leaf->chunk->palette_size == 1 && grid->looks[leaf->chunk->palette[0]].material->hidden)
        return VX_OK;
    size_t slot = vx_hash_mix(0, (uintptr_t)leaf->chunk) % REMEMBERED_CHUNKS;
    uint32_t *entry = &self->remembered[slot].entry;
    const bool is_large = leaf->level >= VX_CHUNK_SHIFT;
    const unsigned shift = VX_CHUNK_SHIFT + (unsigned)leaf->level / VX_CHUNK_SHIFT * VX_CHUNK_SHIFT;
    const uint32_t across = 1u << (unsigned)leaf->level % VX_CHUNK_SHIFT;
    for (uint32_t i = 0; i < across * across * across; i++) {
        if (self->remembered[slot].chunk != leaf->chunk || self->has_overhangs || is_large)
            VX_TRY(entry_for(self, leaf, entry));
        self->remembered[slot].chunk = is_large ? NULL : leaf->chunk;
        const uint32_t steps[3] = {i % across, i / across % across, i / across / across};
        uint32_t cell[3];
        for (int axis = 0; axis < 3; axis++)
            cell[axis] = (uint32_t)leaf->corner[axis] - grid->origin[axis] + (steps[axis] << shift);
        size_t index;
        VX_TRY(find_entry(self->context, grid, cell, shift, &index));
        grid->nodes[index] = *entry;
    }
    return VX_OK;
}

static vx_status mark_guest(vx_context *context, vx_ray_grid *grid, const uint32_t cell[3])
{
    if (vx_class_under(vx_grid_look(grid, cell, vx_grid_steps[VX_FACES]), NULL) == VX_OPAQUE_CELL)
        return VX_OK;
    size_t index;
    VX_TRY(find_entry(context, grid, cell, VX_CHUNK_SHIFT, &index));
    if (!(grid->nodes[index] & VX_GRID_LINK))
        VX_TRY(add_brick(context, grid, vx_grid_brick(grid, grid->nodes[index])->chunk,
                         &grid->nodes[index]));
    vx_brick *brick = &grid->bricks[grid->nodes[index] & ~VX_GRID_LINK];
    if (!brick->guests &&
        !(brick->guests = vx_alloc_zeroed(context, VX_CHUNK_CELLS / 64, sizeof *brick->guests)))
        return VX_NO_MEMORY;
    unsigned own = vx_grid_index(cell, 0);
    brick->guests[own / 64] |= (uint64_t)1 << own % 64;
    return VX_OK;
}

static vx_status mark_around(vx_context *context, vx_ray_grid *grid, const vx_cell_look *look,
                             const uint32_t from[3])
{
    for (int i = 0; i < 27; i++) {
        const int step[3] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
        bool reaches = step[0] || step[1] || step[2];
        uint32_t cell[3];
        for (int axis = 0; axis < 3; axis++) {
            reaches &= step[axis] < 0 ? look->low[axis] < 0 : !step[axis] || look->high[axis] > 1;
            cell[axis] = from[axis] + (uint32_t)step[axis];
        }
        if (reaches)
            VX_TRY(mark_guest(context, grid, cell));
    }
    return VX_OK;
}

/* A leaf of several chunks is full of one model, which hides its own overhangs. */
static vx_status mark_overhangs(void *argument, const vx_leaf *leaf)
{
    const builder *self = argument;
    vx_ray_grid *grid = self->grid;
    bool any = false;
    for (size_t i = 0; i < leaf->chunk->palette_size && leaf->chunk->palette_size > 1; i++)
        any |= vx_cell_look_overhangs(&grid->looks[leaf->chunk->palette[i]]);
    for (unsigned i = 0; i < VX_CHUNK_CELLS && any; i++) {
        const vx_cell_look *look = &grid->looks[vx_chunk_cell(leaf->chunk, i)];
        if (!look->patch_count || !vx_cell_look_overhangs(look))
            continue;
        const unsigned inside[3] = {i % 16, i / 256, i / 16 % 16};
        uint32_t cell[3];
        for (int axis = 0; axis < 3; axis++)
            cell[axis] = (uint32_t)leaf->corner[axis] - grid->origin[axis] + inside[axis];
        VX_TRY(mark_around(self->context, grid, look, cell));
    }
    return vx_poll(self->context);
}

static void classify_cells(const vx_ray_grid *grid, const vx_chunk *chunk, uint8_t *bytes)
{
    vx_material_id cells[VX_CHUNK_CELLS];
    vx_chunk_unpack(chunk, cells);
    const vx_cell_look *last = NULL;
    uint8_t byte = 0;
    for (size_t i = 0; i < VX_CHUNK_CELLS; i++) {
        const vx_cell_look *look = &grid->looks[cells[i]];
        if (look != last) {
            size_t above = i + VX_CHUNK_ROWS;
            byte = (uint8_t)(vx_class_under(
                                 look, above < VX_CHUNK_CELLS ? &grid->looks[cells[above]] : NULL)
                             << VX_CLASS_SHIFT);
            last = look->is_liquid ? NULL : look;
        }
        bytes[i] = byte;
    }
}

static vx_status fill_brick(vx_context *context, void *argument, size_t index)
{
    (void)context;
    const vx_ray_grid *grid = argument;
    const vx_brick *brick = &grid->bricks[index];
    uint8_t *bytes = grid->bytes + index * VX_CHUNK_CELLS;
    if (brick->chunk)
        classify_cells(grid, brick->chunk, bytes);
    else
        memset(bytes, 0, VX_CHUNK_CELLS);
    for (size_t i = 0; i < VX_CHUNK_CELLS && brick->guests; i++)
        if (brick->guests[i / 64] >> i % 64 & 1)
            bytes[i] = VX_MIXED_CELL << VX_CLASS_SHIFT;
    vx_add_reaches(bytes);
    return VX_OK;
}

static vx_status fill_node(vx_context *context, void *argument, size_t index)
{
    (void)context;
    uint32_t *entries = ((const vx_ray_grid *)argument)->nodes + index * VX_CHUNK_CELLS;
    uint8_t bytes[VX_CHUNK_CELLS];
    for (size_t i = 0; i < VX_CHUNK_CELLS; i++)
        bytes[i] =
            (uint8_t)(entries[i] & VX_GRID_LINK ? VX_MIXED_CELL << VX_CLASS_SHIFT : entries[i]);
    vx_add_reaches(bytes);
    for (size_t i = 0; i < VX_CHUNK_CELLS; i++)
        entries[i] |= entries[i] & VX_GRID_LINK ? 0 : bytes[i];
    return VX_OK;
}

static vx_status build(builder *self)
{
    vx_context *context = self->context;
    vx_ray_grid *grid = self->grid;
    const vx_world *world = grid->world;
    const vx_box box = vx_world_bounds(world);
    if (vx_box_is_empty(box))
        return VX_OK;
    grid->looks = vx_alloc_zeroed(context, world->material_count, sizeof *grid->looks);
    if (!grid->looks)
        return VX_NO_MEMORY;
    static const vx_material air = {.name = "air", .hidden = true};
    VX_TRY(vx_cell_look_make(context, self->maker, NULL, &air, false, &grid->looks[VX_AIR]));
    VX_TRY(vx_world_walk(world, box, make_looks, self));

    place_root(grid, box);
    uint32_t empty; /* This becomes 0, the entry of air. */
    VX_TRY(add_solid(context, grid, NULL, VX_AIR_CELL, &empty));
    VX_TRY(add_node(context, grid, empty));
    VX_TRY(vx_world_walk(world, box, add_leaf, self));
    if (self->has_overhangs)
        VX_TRY(vx_world_walk(world, box, mark_overhangs, self));
    grid->bytes = vx_alloc(context, grid->brick_count + 1, VX_CHUNK_CELLS);
    if (!grid->bytes)
        return VX_NO_MEMORY;
    memset(grid->bytes, 0, VX_CHUNK_CELLS); /* Lanes that need no brick read the first. */
    VX_TRY(vx_parallel(context, grid->brick_count, fill_brick, grid));
    VX_TRY(vx_parallel(context, grid->node_count, fill_node, grid));
    grid->bounds = vx_bounds_of_box(box);
    grid->bounds.low = vx_sub(grid->bounds.low, vx_vec(1, 1, 1));
    grid->bounds.high = vx_add(grid->bounds.high, vx_vec(1, 1, 1));
    return VX_OK;
}

vx_status vx_grid_make(vx_context *context, const vx_surface_maker *maker, const vx_packs *packs,
                       const vx_world *world, vx_ray_grid *grid)
{
    *grid = (vx_ray_grid){.world = world, .bounds = VX_NO_BOUNDS};
    builder self = {.context = context, .maker = maker, .packs = packs, .grid = grid};
    return build(&self);
}

void vx_grid_free(vx_ray_grid *grid)
{
    for (size_t i = 0; grid->looks && i < grid->world->material_count; i++)
        vx_cell_look_free(&grid->looks[i]);
    for (size_t i = 0; i < grid->brick_count; i++)
        vx_free(grid->bricks[i].guests);
    vx_free(grid->looks);
    vx_free(grid->nodes);
    vx_free(grid->bytes);
    vx_free(grid->bricks);
    vx_free(grid->solids);
}
