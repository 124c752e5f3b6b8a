/* Turns dense arrays into chunks, for vx_builder_grid. It copies one strip of chunks at a time,
 * along the array's fastest axis. So the array is read once, in long runs, and the chunks are
 * packed while they are still in the CPU's cache. */
#include <stdlib.h>

#include "render/base/memory.h"
#include "render/world/builder.h"
#include "render/world/builder_private.h"
#include "render/world/row.h"

enum {
    STRIP_CHUNKS = 64,
    STAGING_GAP =
        VX_CACHE_LINE, /* bytes between staged chunks, which would otherwise share cache sets */
};

typedef struct loading {
    const vx_grid *grid;
    vx_box box;
    int32_t corner[3];  /* of the first chunk */
    int64_t chunks[3];  /* along each axis */
    int along, across;  /* x and z: the strips run along the first */
    int64_t row_strips; /* in one row of chunks */
    const vx_chunk **packed;
} loading;

typedef struct strip {
    vx_box box;
    const vx_chunk **packed;
    int64_t length; /* in chunks */
} strip;

static unsigned value_at(const uint8_t *cell, size_t cell_size)
{
    return cell_size == 1 ? cell[0] : cell[0] | (unsigned)cell[1] << 8;
}

static const uint8_t *cell_of(const vx_grid *grid, const int64_t at[3])
{
    int64_t index = 0;
    for (int axis = 0; axis < 3; axis++)
        index += (at[axis] - grid->origin[axis]) * grid->strides[axis];
    return (const uint8_t *)grid->cells + index * (int64_t)grid->cell_size;
}

/* Copies a box within one chunk cell by cell. This is the slow path that always works. */
static vx_status overlay(vx_builder *builder, const vx_grid *grid, vx_box box)
{
    vx_material_id *cells;
    VX_TRY(vx_tree_cells(&builder->tree, box.from, &cells));
    const vx_material_id *palette = grid->palette;
    size_t limit = palette ? grid->palette_size : builder->table->count;
    int64_t width = vx_box_side(box, 0), step = grid->strides[0] * (int64_t)grid->cell_size;
    for (int64_t y = box.from[1]; y <= box.to[1]; y++) {
        for (int64_t z = box.from[2]; z <= box.to[2]; z++) {
            const uint8_t *source = cell_of(grid, (int64_t[]){box.from[0], y, z});
            vx_material_id *row = &cells[vx_voxel_cell(box.from[0], y, z)];
            for (int64_t x = 0; x < width; x++) {
                unsigned value = value_at(source + x * step, grid->cell_size);
                if (value >= limit)
                    return vx_refuse_value(builder->context, value, limit);
                vx_material_id id = palette ? palette[value] : (vx_material_id)value;
                if (id >= builder->table->count)
                    return vx_builder_check_ids(builder, &id, 1);
                row[x] = id == VX_AIR ? row[x] : id;
            }
        }
    }
    return VX_OK;
}

static strip strip_at(const loading *job, size_t index)
{
    int64_t row = (int64_t)index / job->row_strips, first[3];
    first[job->along] = (int64_t)index % job->row_strips * STRIP_CHUNKS;
    first[1] = row % job->chunks[1];
    first[job->across] = row / job->chunks[1];
    int64_t rest = job->chunks[job->along] - first[job->along];
    strip result = {
        .packed = job->packed + row * job->chunks[job->along] + first[job->along],
        .length = rest < STRIP_CHUNKS ? rest : STRIP_CHUNKS,
    };
    for (int axis = 0; axis < 3; axis++) {
        int64_t end = first[axis] + (axis == job->along ? result.length : 1);
        result.box.from[axis] = (int32_t)(job->corner[axis] + first[axis] * VX_CHUNK_SIDE);
        result.box.to[axis] = (int32_t)(job->corner[axis] + end * VX_CHUNK_SIDE - 1);
    }
    return result;
}

/* Returns the part of the grid that lies in one chunk of a strip. */
static vx_box part_of(const loading *job, const strip *run, int64_t chunk)
{
    vx_box cube = run->box;
    cube.from[job->along] += (int32_t)(chunk * VX_CHUNK_SIDE);
    cube.to[job->along] = cube.from[job->along] + (VX_CHUNK_SIDE - 1);
    return vx_box_intersection(cube, job->box);
}

/* A chunk that the grid fills only in part is padded with zeros, so zero must then mean air. */
static bool can_pack(const vx_grid *grid, vx_box part)
{
    return vx_box_volume(part) == VX_CHUNK_CELLS || !grid->palette ||
           (grid->palette_size > 0 && grid->palette[0] == VX_AIR);
}

static size_t staged_size(const vx_grid *grid)
{
    return VX_CHUNK_CELLS * grid->cell_size + STAGING_GAP;
}

/* Copies one line of the strip, from cell `first` up to `end`, into one row of each chunk. */
static void deal_line(const loading *job, const uint8_t *source, size_t first, size_t end,
                      uint8_t *row)
{
    size_t size = job->grid->cell_size, chunk_size = staged_size(job->grid);
    int64_t step = job->grid->strides[job->along];
    for (size_t cell = first; cell < end;) {
        const uint8_t *from = source + (int64_t)((cell - first) * size) * step;
        uint8_t *to = row + cell / VX_CHUNK_SIDE * chunk_size + cell % VX_CHUNK_SIDE * size;
        size_t rows = step == 1 && cell % VX_CHUNK_SIDE == 0 ? (end - cell) / VX_CHUNK_SIDE : 0;
        if (rows == 0) {
            to[0] = from[0];
            to[size - 1] = from[size - 1];
            cell++;
            continue;
        }
        for (size_t half = 0; half < size; half++)
#pragma GCC unroll 4
            for (size_t chunk = 0; chunk < rows; chunk++)
                vx_row_store(to + chunk * chunk_size, half, vx_row_load(from, chunk * size + half));
        cell += rows * VX_CHUNK_SIDE;
    }
}

/* Stages each chunk as [y][across][along], reading the grid in the order of its memory. */
static void gather(const loading *job, const strip *run, uint8_t *staging)
{
    const vx_grid *grid = job->grid;
    vx_box box = vx_box_intersection(run->box, job->box);
    for (int64_t chunk = 0; chunk < run->length; chunk++)
        if (vx_box_volume(part_of(job, run, chunk)) < VX_CHUNK_CELLS)
            memset(staging + (size_t)chunk * staged_size(grid), 0, staged_size(grid));

    int along = job->along, across = job->across;
    bool y_is_slowest = llabs(grid->strides[1]) > llabs(grid->strides[across]);
    int outer = y_is_slowest ? 1 : across, inner = y_is_slowest ? across : 1;
    size_t first = (size_t)(box.from[along] - run->box.from[along]);
    size_t end = first + (size_t)vx_box_side(box, along);
    int64_t at[3];
    at[along] = box.from[along];
    int64_t line_bytes = vx_box_side(box, along) * (int64_t)grid->cell_size;
    int64_t plane_bytes = grid->strides[outer] * (int64_t)grid->cell_size;
    for (at[outer] = box.from[outer]; at[outer] <= box.to[outer]; at[outer]++) {
        /* The next plane is too far away for the hardware prefetcher. */
        bool foresees = grid->strides[along] == 1 && at[outer] < box.to[outer];
        for (at[inner] = box.from[inner]; at[inner] <= box.to[inner]; at[inner]++) {
            const uint8_t *line = cell_of(grid, at);
            for (int64_t byte = 0; foresees && byte < line_bytes; byte += VX_CACHE_LINE)
                __builtin_prefetch(line + plane_bytes + byte);
            deal_line(job, line, first, end,
                      staging + vx_voxel_cell(0, at[1], at[across]) * grid->cell_size);
        }
    }
}

/* Transposes 16 x 16 bytes, by interleaving each row with the one eight below it, four times
 * over. */
static void transpose_bytes(uint8_t *layer)
{
    vx_row rows[VX_CHUNK_SIDE], zipped[VX_CHUNK_SIDE];
#pragma GCC unroll 16
    for (size_t row = 0; row < VX_CHUNK_SIDE; row++)
        rows[row] = vx_row_load(layer, row);
#pragma GCC unroll 4
    for (int round = 0; round < 4; round++) {
#pragma GCC unroll 8
        for (size_t row = 0; row < 8; row++) {
            zipped[2 * row] = vx_row_zip_low(rows[row], rows[row + 8]);
            zipped[2 * row + 1] = vx_row_zip_high(rows[row], rows[row + 8]);
        }
#pragma GCC unroll 16
        for (size_t row = 0; row < VX_CHUNK_SIDE; row++)
            rows[row] = zipped[row];
    }
#pragma GCC unroll 16
    for (size_t row = 0; row < VX_CHUNK_SIDE; row++)
        vx_row_store(layer, row, rows[row]);
}

static void transpose_pairs(uint16_t *layer)
{
    for (size_t row = 1; row < VX_CHUNK_SIDE; row++) {
        for (size_t column = 0; column < row; column++) {
            uint16_t held = layer[row * VX_CHUNK_SIDE + column];
            layer[row * VX_CHUNK_SIDE + column] = layer[column * VX_CHUNK_SIDE + row];
            layer[column * VX_CHUNK_SIDE + row] = held;
        }
    }
}

static void swap_x_and_z(uint8_t *cells, size_t cell_size)
{
    if (memcmp(cells, cells + cell_size, (VX_CHUNK_CELLS - 1) * cell_size) == 0)
        return; /* all one value, as most chunks of a landscape are */
    for (size_t first = 0; first < VX_CHUNK_CELLS; first += VX_CHUNK_ROWS) {
        if (cell_size == 1)
            transpose_bytes(cells + first);
        else
            transpose_pairs((uint16_t *)cells + first);
    }
}

static vx_status pack_strip(vx_context *context, void *argument, size_t index)
{
    const loading *job = argument;
    const vx_grid *grid = job->grid;
    strip run = strip_at(job, index);
    uint8_t *staging = vx_alloc(context, (size_t)run.length, staged_size(grid));
    if (!staging)
        return VX_NO_MEMORY;
    gather(job, &run, staging);
    vx_status status = VX_OK;
    for (int64_t chunk = 0; status == VX_OK && chunk < run.length; chunk++) {
        uint8_t *cells = staging + (size_t)chunk * staged_size(grid);
        if (!can_pack(grid, part_of(job, &run, chunk)))
            continue;
        if (job->along != 0)
            swap_x_and_z(cells, grid->cell_size);
        status = vx_chunk_pack(context, cells, grid->cell_size, grid->palette, grid->palette_size,
                               &run.packed[chunk]);
    }
    vx_free(staging);
    return status;
}

/* Puts a packed chunk in as it is, unless existing voxels would show through its air. */
static vx_status place_part(vx_builder *builder, const vx_grid *grid, vx_box part,
                            const vx_chunk *chunk)
{
    if (!chunk)
        return VX_OK;
    const vx_node **link;
    VX_TRY(vx_tree_reach(&builder->tree, part.from, 0, &link));
    if (*link && chunk->palette[0] == VX_AIR)
        return overlay(builder, grid, part);
    VX_TRY(vx_builder_check_ids(builder, chunk->palette, chunk->palette_size));
    return vx_tree_replace(&builder->tree, link, 0, chunk);
}

static vx_status place_strips(vx_builder *builder, const loading *job, size_t strips, bool packed)
{
    for (size_t index = 0; index < strips; index++) {
        strip run = strip_at(job, index);
        VX_TRY(vx_poll(builder->context));
        for (int64_t chunk = 0; chunk < run.length; chunk++) {
            vx_box part = part_of(job, &run, chunk);
            VX_TRY(packed && can_pack(job->grid, part)
                       ? place_part(builder, job->grid, part, run.packed[chunk])
                       : overlay(builder, job->grid, part));
        }
    }
    return VX_OK;
}

static vx_status plan(vx_context *context, const vx_grid *grid, loading *job)
{
    int64_t last[3];
    for (int axis = 0; axis < 3; axis++)
        if (__builtin_add_overflow(grid->origin[axis], grid->size[axis] - 1, &last[axis]))
            last[axis] = INT64_MAX;
    VX_TRY(vx_checked_box(context, grid->origin, last, &job->box));
    vx_box first = vx_node_cube(job->box.from, 0);
    for (int axis = 0; axis < 3; axis++) {
        job->corner[axis] = first.from[axis];
        job->chunks[axis] = (last[axis] - first.from[axis]) / VX_CHUNK_SIDE + 1;
    }
    job->grid = grid;
    job->along = llabs(grid->strides[2]) < llabs(grid->strides[0]) ? 2 : 0;
    job->across = 2 - job->along;
    job->row_strips = (job->chunks[job->along] + STRIP_CHUNKS - 1) / STRIP_CHUNKS;
    return VX_OK;
}

vx_status vx_builder_grid(vx_builder *builder, const vx_grid *grid)
{
    if (grid->size[0] <= 0 || grid->size[1] <= 0 || grid->size[2] <= 0)
        return VX_OK;
    vx_context *context = builder->context;
    loading job;
    VX_TRY(plan(context, grid, &job));
    size_t rows = (size_t)(job.chunks[1] * job.chunks[job.across]);
    size_t row_chunks = (size_t)job.chunks[job.along], strips = rows * (size_t)job.row_strips;
    job.packed = vx_alloc_zeroed(context, rows, row_chunks * sizeof(const vx_chunk *));
    if (!job.packed)
        return VX_NO_MEMORY;

    /* A small grid that spans chunks is probably one of many that share those chunks. */
    size_t chunks = rows * row_chunks;
    double volume = vx_box_volume(job.box);
    bool packs = volume > VX_CHUNK_CELLS || (volume == VX_CHUNK_CELLS && chunks == 1);
    vx_status status = packs ? vx_parallel(context, strips, pack_strip, &job) : VX_OK;
    if (status == VX_OK)
        status = place_strips(builder, &job, strips, packs);
    for (size_t chunk = 0; chunk < chunks; chunk++)
        vx_drop(job.packed[chunk]);
    vx_free(job.packed);
    return status;
}
