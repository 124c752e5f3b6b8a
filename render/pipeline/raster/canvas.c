#include "render/pipeline/raster/canvas.h"

#include <float.h>
#include <string.h>

#include "render/base/memory.h"

static int least(int a, int b)
{
    return a < b ? a : b;
}

void vx_canvas_prepare(vx_canvas *canvas)
{
    for (unsigned set = 0; set < VX_COUNT(canvas->packing); set++)
        for (unsigned bit = 8; bit-- > 0;)
            if (set >> bit & 1)
                canvas->packing[set] = canvas->packing[set] << 8 | bit;

    for (unsigned set = 0; set < VX_COUNT(canvas->cell_steps); set++)
        for (unsigned i = 0; i < 4; i++) {
            unsigned cell = canvas->packing[set] >> 8 * i & 3;
            canvas->cell_steps[set][i] = cell / 2 * VX_TILE_CELLS + cell % 2;
        }

    for (int first = 0; first < VX_CELL_SIDE; first++)
        for (int last = first; last < 2 * VX_CELL_SIDE; last++) {
            uint64_t columns = vx_cell_columns(first, least(last, 3));
            uint64_t rows = vx_cell_rows(first, least(last, 3));
            if (last >= VX_CELL_SIDE) {
                columns |= (uint64_t)vx_cell_columns(0, last - VX_CELL_SIDE) << 16;
                rows |= (uint64_t)vx_cell_rows(0, last - VX_CELL_SIDE) << 32;
            }
            canvas->column_masks[first + 4 * last] = columns | columns << 32;
            canvas->row_masks[first + 4 * last] = rows | rows << 16;
        }
}

void vx_canvas_release(vx_canvas *canvas)
{
    vx_free(canvas->translucent);
    vx_free(canvas->grower.quads.quads);
}

void vx_canvas_begin(vx_canvas *canvas, vx_layer *layer)
{
    canvas->layer = layer;
    memset(&layer->drawn, 0, sizeof layer->drawn);
    memset(canvas->visited, 0, sizeof canvas->visited);
}

void vx_canvas_open(vx_canvas *canvas, vx_rect pixels)
{
    memset(&canvas->open, 0, sizeof canvas->open);
    int left = pixels.left / VX_CELL_SIDE, right = pixels.right / VX_CELL_SIDE;
    for (int y = pixels.top; y <= pixels.bottom; y = (y | 3) + 1) {
        uint16_t *row = &canvas->open.cells[vx_cell_at(0, y)];
        unsigned rows = vx_cell_rows(y % VX_CELL_SIDE, least(pixels.bottom - (y & ~3), 3));
        if (rows == 0xffff)
            memset(row + left, 0xff, (size_t)(right - left + 1) * sizeof *row);
        else
            for (int cell = left; cell <= right; cell++)
                row[cell] = (uint16_t)rows;
        row[left] &= (uint16_t)vx_cell_columns(pixels.left % VX_CELL_SIDE, 3);
        row[right] &= (uint16_t)vx_cell_columns(0, pixels.right % VX_CELL_SIDE);
    }
}

static void fill_ramp(vx_ramp *ramp, double first, double step_x, double step_y)
{
    const double middle = (VX_CELL_SIDE - 1) / 2.0;
    for (int y = 0; y < VX_CELL_SIDE; y++)
        for (int x = 0; x < VX_CELL_SIDE; x++)
            ramp->within[vx_pixel_at(x, y)] =
                (float)((x - middle) * step_x + (y - middle) * step_y);
    for (int cell = 0; cell < VX_TILE_CELLS; cell++) {
        ramp->columns[cell] = (float)((cell * VX_CELL_SIDE + middle) * step_x);
        ramp->rows[cell] = (float)(first + (cell * VX_CELL_SIDE + middle) * step_y);
    }
    ramp->step_x = (float)step_x;
    ramp->step_y = (float)step_y;
    ramp->largest = (float)(fabs(first) + VX_TILE_SIDE * (fabs(step_x) + fabs(step_y)));
}

static void aim_in_perspective(vx_canvas *canvas)
{
    const vx_rays *rays = &canvas->rays;
    for (int axis = 0; axis < 3; axis++) {
        canvas->whole_origin.at[axis] = floor(rays->origin.at[axis] + 0.5);
        canvas->origin_fraction[axis] =
            (float)(rays->origin.at[axis] - canvas->whole_origin.at[axis]);
        fill_ramp(&canvas->ramps[axis][0], rays->forward.at[axis], rays->across.at[axis],
                  rays->down.at[axis]);
    }
    for (int axis = 0; axis < 3; axis++) {
        canvas->ramps[axis][1] = canvas->ramps[vx_u_axis(axis)][0];
        canvas->ramps[axis][2] = canvas->ramps[vx_v_axis(axis)][0];
    }
}

/* The gradients give the key, u and v at which a ray meets the plane through the rays' origin.
 * Faces that are seen within a billionth of edge-on get none, and are not drawn. */
static void aim_in_parallel(vx_canvas *canvas)
{
    const vx_rays *rays = &canvas->rays;
    for (int axis = 0; axis < 3; axis++) {
        canvas->edge_on[axis] = fabs(rays->forward.at[axis]) < 1e-9 * vx_length(rays->forward);
        if (canvas->edge_on[axis])
            continue;
        double key_x = rays->across.at[axis] / rays->forward.at[axis];
        double key_y = rays->down.at[axis] / rays->forward.at[axis];
        fill_ramp(&canvas->ramps[axis][0], 0, key_x, key_y);
        for (int i = 1; i < 3; i++) {
            int along = i == 1 ? vx_u_axis(axis) : vx_v_axis(axis);
            fill_ramp(&canvas->ramps[axis][i], 0,
                      rays->across.at[along] - key_x * rays->forward.at[along],
                      rays->down.at[along] - key_y * rays->forward.at[along]);
        }
    }
}

static float finite_float(double value)
{
    return (float)vx_clamp(value, -FLT_MAX, FLT_MAX);
}

static vx_lens lens_of(const vx_rays *rays)
{
    vx_lens lens = {.margin = 1.0f / 128,
                    .last_x = (float)(rays->width - 1),
                    .last_y = (float)(rays->height - 1),
                    .near = finite_float(rays->near),
                    .far = finite_float(rays->far)};
    for (int axis = 0; axis < 3; axis++) {
        lens.axes[axis][0] = (float)rays->to_x.at[axis];
        lens.axes[axis][1] = (float)rays->to_y.at[axis];
        lens.axes[axis][2] = (float)rays->to_depth.at[axis];
        lens.spread += fabsf(lens.axes[axis][0]) + fabsf(lens.axes[axis][1]);
        lens.depth_spread += fabsf(lens.axes[axis][2]);
    }
    if (!rays->orthographic)
        lens.margin += VX_ROUNDING * (float)(vx_length(rays->forward) / vx_length(rays->across));
    return lens;
}

void vx_canvas_aim(vx_canvas *canvas, const vx_rays *rays, int32_t actor)
{
    canvas->rays = *rays;
    canvas->lens = lens_of(rays);
    canvas->actor = actor;
    canvas->near_key = finite_float(vx_rays_key(rays, rays->near));
    for (int pixel = 0; pixel < VX_CELL_PIXELS; pixel++)
        canvas->blank_keys[pixel] = finite_float(vx_rays_key(rays, rays->far));
    if (rays->orthographic)
        aim_in_parallel(canvas);
    else
        aim_in_perspective(canvas);
}
