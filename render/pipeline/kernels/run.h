/* A run is a list of pixels from one row of stamps that show the same model. Shading takes a run
 * through one short loop for each step: texels, shadows, light, water and fog. One long loop would
 * stall on its own results, whereas these keep the CPU busy. A pixel's colour never depends on
 * which others share its run. */
#ifndef VX_PIPELINE_KERNELS_RUN_H
#define VX_PIPELINE_KERNELS_RUN_H

#include "render/pipeline/kernels/halves.h"
#include "render/pipeline/kernels/strip.h"
#include "render/pipeline/prepare/facet.h"

enum { RUN_VECTORS = 512 / LANES }; /* so that a run and its strip fit the L1 cache */

/* One vector of a stamp's pixels. */
typedef struct pixel_vector {
    uint16_t column, first;
    unsigned lanes; /* a bit for each lane that is to be shaded */
} pixel_vector;

/* Pixels that show one model of voxels, or one triangle. */
typedef struct run {
    const vx_shader *shader;
    const vx_layer *layer;
    strip *stamps; /* where the colours go */

    const vx_color *atlas_texels;
    const uint32_t *atlas_entries;     /* by the surface in a pixel's id */
    const float *emissions;            /* likewise */
    const vx_face_lights *face_lights; /* by the face in a pixel's id */
    int row, count;
    int32_t traits; /* the flags that any of the `entries` has */
    bool has_lamp_light;
    pixel_vector vectors[RUN_VECTORS];

    /* The step that finds the texels fills these in. */
    ints ids[RUN_VECTORS], entries[RUN_VECTORS];
    floats depths[RUN_VECTORS];
    ints texels[RUN_VECTORS], finer_texels[RUN_VECTORS]; /* indices into the atlas */
    halves finer_shares[RUN_VECTORS];

    halves shadows[RUN_VECTORS];
    colors lamp_light[RUN_VECTORS]; /* valid if `has_lamp_light` */

} run;

/* Shades the layer's drawn pixels in one row of stamps, into the strip. */
vx_status VX_KERNEL(vx_shade_row)(const vx_shader *shader, const vx_layer *layer, int row,
                                  strip *stamps);

/* These are the steps of shading, in their order. */
void VX_KERNEL(vx_find_voxel_texels)(run *pixels, const vx_rays *rays);
void VX_KERNEL(vx_vary_texels)(run *pixels, const vx_rays *rays, const vx_atlas *atlas);
void VX_KERNEL(vx_take_patch_texels)(run *pixels);
void VX_KERNEL(vx_find_facet_texels)(run *pixels, const vx_facet *facet);
vx_status VX_KERNEL(vx_find_shadows)(run *pixels);
vx_status VX_KERNEL(vx_find_lamp_light)(run *pixels);
void VX_KERNEL(vx_light_texels)(const run *pixels);
void VX_KERNEL(vx_add_water)(const run *pixels);
void VX_KERNEL(vx_add_fog)(const run *pixels);
void VX_KERNEL(vx_immerse_run)(const run *pixels);
/* Takes a run whose texels are found through all later steps, and empties it. */
vx_status VX_KERNEL(vx_finish_run)(run *pixels);

INLINE size_t stamp_of(const run *pixels, pixel_vector at)
{
    return (size_t)pixels->row * VX_STAMP_STRIDE + at.column;
}

INLINE uint32_t *colors_at(strip *stamps, pixel_vector at)
{
    return stamps->pixels + at.column * VX_STAMP_PIXELS + at.first;
}

INLINE ints faces_of(ints ids)
{
    return ids >> VX_QUAD_FACE_SHIFT; /* `pick` ignores the higher bits */
}

/* A linear function of the pixel, along one row of stamps. */
typedef struct row_gradient {
    _Alignas(64) float start[VX_STAMP_PIXELS];
    float per_stamp;
} row_gradient;

INLINE void set_row_gradient(row_gradient *made, double first, double across, double down, int row)
{
    for (int pixel = 0; pixel < VX_STAMP_PIXELS; pixel += LANES) {
        floats x = to_floats(lane_numbers() & 3), y = to_floats((lane_numbers() + pixel) >> 2);
        store_floats(made->start + pixel, x * (float)across + y * (float)down +
                                              (float)(first + row * VX_STAMP_SIDE * down));
    }
    made->per_stamp = (float)(VX_STAMP_SIDE * across);
}

INLINE floats row_gradient_at(const row_gradient *line, floats column, int first)
{
    return load_floats(line->start + (LANES < VX_STAMP_PIXELS ? first : 0)) +
           column * line->per_stamp;
}

/* The component of a row's rays along one direction. */
typedef struct ray_component {
    row_gradient aside; /* in perspective, this includes `forward` */
    float forward;
} ray_component;

INLINE void set_component(ray_component *made, const vx_rays *rays, vx_vec3 direction, int row)
{
    double forward = vx_dot(rays->forward, direction);
    set_row_gradient(&made->aside, rays->orthographic ? 0 : forward,
                     vx_dot(rays->across, direction), vx_dot(rays->down, direction), row);
    made->forward = (float)forward;
}

INLINE void set_components(ray_component made[3], const vx_rays *rays, double scale, int row)
{
    EACH_AXIS set_component(&made[axis], rays,
                            vx_vec(scale * (axis == 0), scale * (axis == 1), scale * (axis == 2)),
                            row);
}

INLINE floats ray_at(const ray_component *part, pixel_vector at, bool parallel)
{
    return parallel ? all(part->forward) : row_gradient_at(&part->aside, all(at.column), at.first);
}

/* Returns that component of the points that the pixels see at these depths, relative to the rays'
 * origin. */
INLINE floats offset_at(const ray_component *part, pixel_vector at, floats depth, bool parallel)
{
    floats aside = row_gradient_at(&part->aside, all(at.column), at.first);
    return parallel ? part->forward * depth + aside : aside * depth;
}

#endif
