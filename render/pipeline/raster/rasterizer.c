#include "render/pipeline/raster/rasterizer.h"

#include <assert.h>
#include <float.h>
#include <string.h>

#include "render/base/memory.h"
#include "render/math3d/packing.h"

static int least(int a, int b)
{
    return a < b ? a : b;
}

void vx_rasterizer_prepare(vx_rasterizer *raster)
{
    vx_fill_packing(raster->packing);
    for (unsigned set = 0; set < VX_COUNT(raster->stamp_steps); set++)
        for (unsigned i = 0; i < 4; i++) {
            unsigned stamp = raster->packing[set] >> 8 * i & 3;
            raster->stamp_steps[set][i] = stamp / 2 * VX_TILE_STAMPS + stamp % 2;
        }

    for (int first = 0; first < VX_STAMP_SIDE; first++)
        for (int last = first; last < 2 * VX_STAMP_SIDE; last++) {
            uint64_t columns = vx_stamp_columns(first, least(last, 3));
            uint64_t rows = vx_stamp_rows(first, least(last, 3));
            if (last >= VX_STAMP_SIDE) {
                columns |= (uint64_t)vx_stamp_columns(0, last - VX_STAMP_SIDE) << 16;
                rows |= (uint64_t)vx_stamp_rows(0, last - VX_STAMP_SIDE) << 32;
            }
            raster->column_masks[first + 4 * last] = columns | columns << 32;
            raster->row_masks[first + 4 * last] = rows | rows << 16;
        }
}

void vx_rasterizer_release(vx_rasterizer *raster)
{
    vx_free(raster->translucent);
    vx_free(raster->mesher.occluders);
    vx_free(raster->mesher.quads.quads);
    vx_free(raster->mesher.quads.instances);
}

void vx_rasterizer_begin(vx_rasterizer *raster, vx_layer *layer)
{
    raster->layer = layer;
    memset(&layer->drawn, 0, sizeof layer->drawn);
    memset(raster->visited, 0, sizeof raster->visited);
}

void vx_rasterizer_open(vx_rasterizer *raster, vx_rect pixels)
{
    assert(0 <= pixels.left && pixels.left <= pixels.right && pixels.right < VX_TILE_SIDE);
    assert(0 <= pixels.top && pixels.top <= pixels.bottom && pixels.bottom < VX_TILE_SIDE);
    memset(&raster->open, 0, sizeof raster->open);
    int left = pixels.left / VX_STAMP_SIDE, right = pixels.right / VX_STAMP_SIDE;
    for (int y = pixels.top; y <= pixels.bottom; y = (y | 3) + 1) {
        uint16_t *row = &raster->open.stamps[vx_stamp_at(0, y)];
        unsigned rows = vx_stamp_rows(y % VX_STAMP_SIDE, least(pixels.bottom - (y & ~3), 3));
        if (rows == 0xffff)
            memset(row + left, 0xff, (size_t)(right - left + 1) * sizeof *row);
        else
            for (int stamp = left; stamp <= right; stamp++)
                row[stamp] = (uint16_t)rows;
        row[left] &= (uint16_t)vx_stamp_columns(pixels.left % VX_STAMP_SIDE, 3);
        row[right] &= (uint16_t)vx_stamp_columns(0, pixels.right % VX_STAMP_SIDE);
    }
}

static void fill_gradient(vx_gradient *gradient, double first, double step_x, double step_y)
{
    const double middle = (VX_STAMP_SIDE - 1) / 2.0;
    for (int y = 0; y < VX_STAMP_SIDE; y++)
        for (int x = 0; x < VX_STAMP_SIDE; x++)
            gradient->within[vx_pixel_at(x, y)] =
                (float)((x - middle) * step_x + (y - middle) * step_y);
    for (int stamp = 0; stamp < VX_TILE_STAMPS; stamp++) {
        gradient->columns[stamp] = (float)((stamp * VX_STAMP_SIDE + middle) * step_x);
        gradient->rows[stamp] = (float)(first + (stamp * VX_STAMP_SIDE + middle) * step_y);
    }
    gradient->step_x = (float)step_x;
    gradient->step_y = (float)step_y;
    gradient->largest = (float)(fabs(first) + VX_TILE_SIDE * (fabs(step_x) + fabs(step_y)));
}

static void aim_in_perspective(vx_rasterizer *raster)
{
    const vx_rays *rays = &raster->rays;
    for (int axis = 0; axis < 3; axis++) {
        raster->whole_origin.at[axis] = floor(rays->origin.at[axis] + 0.5);
        raster->origin_fraction[axis] =
            (float)(rays->origin.at[axis] - raster->whole_origin.at[axis]);
        fill_gradient(&raster->gradients[axis][0], rays->forward.at[axis], rays->across.at[axis],
                      rays->down.at[axis]);
    }
    for (int axis = 0; axis < 3; axis++) {
        raster->gradients[axis][1] = raster->gradients[vx_u_axis(axis)][0];
        raster->gradients[axis][2] = raster->gradients[vx_v_axis(axis)][0];
    }
}

/* The gradients give the key, u and v at which a ray meets the plane through the rays' origin.
 * Faces that are seen within a billionth of edge-on get none, and are not drawn. */
static void aim_in_parallel(vx_rasterizer *raster)
{
    const vx_rays *rays = &raster->rays;
    for (int axis = 0; axis < 3; axis++) {
        raster->edge_on[axis] = fabs(rays->forward.at[axis]) < 1e-9 * vx_length(rays->forward);
        if (raster->edge_on[axis])
            continue;
        double key_x = rays->across.at[axis] / rays->forward.at[axis];
        double key_y = rays->down.at[axis] / rays->forward.at[axis];
        fill_gradient(&raster->gradients[axis][0], 0, key_x, key_y);
        for (int i = 1; i < 3; i++) {
            int along = i == 1 ? vx_u_axis(axis) : vx_v_axis(axis);
            fill_gradient(&raster->gradients[axis][i], 0,
                          rays->across.at[along] - key_x * rays->forward.at[along],
                          rays->down.at[along] - key_y * rays->forward.at[along]);
        }
    }
}

static float finite_float(double value)
{
    return (float)vx_clamp(value, -FLT_MAX, FLT_MAX);
}

static vx_projector projector_of(const vx_rays *rays)
{
    vx_projector projector = {.margin = 1.0f / 128,
                              .last_x = (float)(rays->width - 1),
                              .last_y = (float)(rays->height - 1),
                              .near = finite_float(rays->near),
                              .far = finite_float(rays->far)};
    for (int axis = 0; axis < 3; axis++) {
        projector.axes[axis][0] = (float)rays->to_x.at[axis];
        projector.axes[axis][1] = (float)rays->to_y.at[axis];
        projector.axes[axis][2] = (float)rays->to_depth.at[axis];
        projector.spread += fabsf(projector.axes[axis][0]) + fabsf(projector.axes[axis][1]);
        projector.depth_spread += fabsf(projector.axes[axis][2]);
    }
    if (!rays->orthographic)
        projector.margin +=
            VX_ROUNDING * (float)(vx_length(rays->forward) / vx_length(rays->across));
    return projector;
}

void vx_rasterizer_aim(vx_rasterizer *raster, const vx_rays *rays, int32_t actor)
{
    assert(rays->width <= VX_TILE_SIDE && rays->height <= VX_TILE_SIDE);
    raster->rays = *rays;
    raster->projector = projector_of(rays);
    raster->actor = actor;
    raster->near_key = finite_float(vx_rays_key(rays, rays->near));
    for (int pixel = 0; pixel < VX_STAMP_PIXELS; pixel++)
        raster->blank_keys[pixel] = finite_float(vx_rays_key(rays, rays->far));
    if (rays->orthographic)
        aim_in_parallel(raster);
    else
        aim_in_perspective(raster);
}
