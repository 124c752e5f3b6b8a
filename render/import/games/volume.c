#include "render/import/games/volume.h"

#include <inttypes.h>

#include "render/base/memory.h"

static const uint64_t max_cells = UINT64_C(1) << 48;

vx_status vx_volume_cells(vx_context *context, const vx_volume *volume, uint64_t *cells)
{
    const int64_t *size = volume->size;
    *cells = 1;
    for (int axis = 0; axis < 3; axis++)
        if (size[axis] < 0 || __builtin_mul_overflow(*cells, (uint64_t)size[axis], cells) ||
            *cells > max_cells)
            return vx_fail(context, VX_INVALID,
                           "its size, %" PRId64 " x %" PRId64 " x %" PRId64
                           ", is impossible, so the file is damaged",
                           size[0], size[1], size[2]);
    return VX_OK;
}

vx_status vx_volume_expect(vx_context *context, const vx_volume *volume, const char *key,
                           uint64_t present, uint64_t needed)
{
    if (present >= needed)
        return VX_OK;
    return vx_fail(context, VX_INVALID,
                   "`%s` has %" PRIu64 " elements, but a size of %" PRId64 " x %" PRId64
                   " x %" PRId64 " needs %" PRIu64 ", so the file is damaged",
                   key, present, volume->size[0], volume->size[1], volume->size[2], needed);
}

static const int axes_of[][3] = {
    [VX_JAVA_YZX] = {1, 2, 0}, [VX_BEDROCK_XYZ] = {0, 1, 2}, [VX_LUANTI_ZYX] = {2, 1, 0}};

/* Describes `layers` layers across the slowest axis, from layer `first` on, as a grid. */
static vx_grid slab_grid(const vx_volume *volume, int64_t first, int64_t layers,
                         const vx_material_id *cells)
{
    const int *axes = axes_of[volume->order];
    vx_grid grid = {.cells = cells, .cell_size = sizeof *cells};
    int64_t stride = 1;
    for (int place = 2; place >= 0; place--) {
        int axis = axes[place];
        grid.origin[axis] = volume->origin[axis] + (place == 0 ? first : 0);
        grid.size[axis] = place == 0 ? layers : volume->size[axis];
        grid.strides[axis] = stride;
        stride *= grid.size[axis];
    }
    if (volume->order == VX_LUANTI_ZYX) {
        grid.cells = cells + (grid.size[2] - 1) * grid.strides[2];
        grid.origin[2] = -(grid.origin[2] + grid.size[2]);
        grid.strides[2] = -grid.strides[2];
    }
    return grid;
}

static vx_status read_slab(vx_context *context, vx_cell_reader *read, void *source, uint64_t first,
                           size_t count, vx_material_id *cells)
{
    enum { CELLS_A_POLL = 1 << 18 };
    for (size_t done = 0; done < count; done += CELLS_A_POLL) {
        VX_TRY(vx_poll(context));
        VX_TRY(read(source, first + done, count - done < CELLS_A_POLL ? count - done : CELLS_A_POLL,
                    cells + done));
    }
    return VX_OK;
}

vx_status vx_volume_read(const vx_import_job *job, const vx_volume *volume, vx_cell_reader *read,
                         void *source)
{
    vx_context *context = job->context;
    uint64_t total;
    VX_TRY(vx_volume_cells(context, volume, &total));
    if (total == 0)
        return VX_OK;
    size_t depth = (size_t)volume->size[axes_of[volume->order][0]], layer = total / depth;
    size_t most = depth < VX_CHUNK_SIDE ? depth : VX_CHUNK_SIDE;
    vx_material_id *cells = vx_alloc(context, most * layer, sizeof *cells);
    vx_status status = cells ? VX_OK : VX_NO_MEMORY;

    for (size_t first = 0; first < depth && status == VX_OK; first += most) {
        size_t layers = depth - first < most ? depth - first : most;
        vx_grid grid = slab_grid(volume, (int64_t)first, (int64_t)layers, cells);
        status = read_slab(context, read, source, first * layer, layers * layer, cells);
        if (status == VX_OK)
            status = vx_builder_grid(job->builder, &grid);
    }
    vx_free(cells);
    return status;
}
