#include "render/world/export.h"

#include <string.h>

#include "render/base/shared.h"

typedef struct exporting {
    vx_context *context;
    vx_box box;
    vx_material_id *cells;
} exporting;

static vx_status export_leaf(void *argument, const vx_leaf *leaf)
{
    const exporting *job = argument;
    vx_material_id cells[VX_CHUNK_CELLS];
    vx_chunk_unpack(leaf->chunk, cells);
    const int32_t *origin = job->box.from;
    int64_t height = vx_box_side(job->box, 1), depth = vx_box_side(job->box, 2);
    vx_box box = leaf->box;
    for (int64_t x = box.from[0]; x <= box.to[0]; x++) {
        VX_TRY(vx_poll(job->context));
        for (int64_t y = box.from[1]; y <= box.to[1]; y++) {
            vx_material_id *line = job->cells + ((x - origin[0]) * height + y - origin[1]) * depth;
            for (int64_t z = box.from[2]; z <= box.to[2]; z++)
                line[z - origin[2]] = cells[vx_voxel_cell(x, y, z)];
        }
    }
    return VX_OK;
}

vx_status vx_world_export(vx_context *context, const vx_world *world, vx_box box,
                          vx_material_id *cells)
{
    memset(cells, 0, (size_t)vx_box_volume(box) * sizeof *cells);
    return vx_world_walk(world, box, export_leaf, &(exporting){context, box, cells});
}
