/* What shading starts from: a shader's constants as floats, and a vector of drawn pixels. */
#ifndef VX_PIPELINE_KERNELS_BRUSH_H
#define VX_PIPELINE_KERNELS_BRUSH_H

#include "render/pipeline/kernels/kernels.h"
#include "render/pipeline/kernels/light.h"

#define EACH_AXIS _Pragma("GCC unroll 3") for (int axis = 0; axis < 3; axis++)

typedef struct brush {
    vx_shader *shader;
    const vx_model *world;
    bool parallel, filtered, occluded, foggy;
    float forward[3], across[3], down[3];
    float fraction[3]; /* of the rays' origin within its voxel */
    float pixel;       /* its size at depth 1 */
    float drift;       /* of animated textures, as a share of their height */
    float sun[3], fog[3], horizon[3];
    float fog_start, per_fog_length;
    float sun_axes[3][3], texels_a_pixel;
    const vx_page_view *page; /* the last one used */
    vx_status status;         /* of getting pages */
} brush;

brush VX_KERNEL(vx_brush_of)(vx_shader *shader);

typedef struct fragments {
    const vx_layer *layer;
    int cell, first;
    ints drawn, id; /* the id is 0 where nothing is drawn */
    floats depth;
    floats ray[3], offset[3]; /* from the rays' origin */
    floats pixel;             /* its size there */
} fragments;

INLINE floats depth_of_keys(floats keys, bool parallel)
{
    return parallel ? -keys : 1 / keys;
}

/* Those from pixel `first` on in the cell at (`column`, `row`). */
INLINE fragments fragments_at(const brush *self, const vx_layer *layer, int column, int row,
                              int first)
{
    int cell = row * VX_CELL_STRIDE + column;
    fragments made = {.layer = layer, .cell = cell, .first = first};
    made.drawn = mask_of(layer->drawn.cells[cell], first);
    made.id = load_ints(layer->cells[cell].ids + first) & made.drawn;
    made.depth = depth_of_keys(load_floats(layer->cells[cell].keys + first), self->parallel);
    floats x = to_floats((lane_numbers() & 3) + column * VX_CELL_SIDE);
    floats y = to_floats(((lane_numbers() + first) >> 2) + row * VX_CELL_SIDE);
    if (self->parallel) {
        made.pixel = all(self->pixel);
        EACH_AXIS
        {
            made.ray[axis] = all(self->forward[axis]);
            made.offset[axis] =
                made.depth * self->forward[axis] + (x * self->across[axis] + y * self->down[axis]);
        }
    } else {
        made.pixel = made.depth * self->pixel;
        EACH_AXIS
        {
            made.ray[axis] = x * self->across[axis] + (y * self->down[axis] + self->forward[axis]);
            made.offset[axis] = made.depth * made.ray[axis];
        }
    }
    return made;
}

INLINE floats dot(const floats a[3], const floats b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

#endif
