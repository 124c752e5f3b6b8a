/* What a ray can meet: a surface, with its texels and finish, and the medium behind it. */
#ifndef VX_TRACE_SCENE_SURFACES_H
#define VX_TRACE_SCENE_SURFACES_H

#include "render/base/cache.h"
#include "render/model/model.h"
#include "render/trace/scene/floats.h"

/* The texels of a paint at the frame's time. It is reference-counted. */
typedef struct vx_texels {
    uint32_t side;
    vx_float3 mean; /* in linear light, with holes counted as black */
    vx_color colors[];
} vx_texels;

/* It holds a reference to its texels. */
typedef struct vx_traced_surface {
    const vx_texels *texels;
    float drift;    /* how far the texture has moved down, from 0 to 1 */
    float emission; /* times its colour, as the camera sees it */
    float cast;     /* the same, as it lights other surfaces */
    vx_finish finish;
    bool translucent, has_holes;
} vx_traced_surface;

/* Rays skip all cells of the class that they travel in, except that they stop in every mixed one.
 */
typedef enum vx_cell_class {
    VX_AIR_CELL,
    VX_WATER_CELL,
    VX_OPAQUE_CELL,
    VX_MIXED_CELL
} vx_cell_class;

/* What fills a volume. There is no boundary between two media with the same key. */
typedef struct vx_medium {
    uint32_t key; /* the vx_cell_class of air, water and opaque matter, and larger for any other */
    float ior;    /* 1 unless it bends light */
    float roughness;
    vx_float3 absorption; /* for each colour, how often light is halved along one voxel */
} vx_medium;

extern const vx_medium vx_air_medium, vx_opaque_medium;

/* Makes the surfaces of one frame, and shares the texels of equal paints. */
typedef struct vx_surface_maker {
    vx_cache *texels;
    bool textured;
    int64_t ticks;
} vx_surface_maker;

/* The caller drops `surface->texels`. */
vx_status vx_surface_make(vx_context *context, const vx_surface_maker *maker, const vx_paint *paint,
                          vx_finish finish, vx_traced_surface *surface);

/* Returns the share of light that a voxel of a refracting material lets through. */
vx_float3 vx_transmittance(vx_float3 color, float opacity);

static inline vx_color vx_surface_texel(const vx_traced_surface *surface, float u, float v)
{
    const vx_texels *texels = surface->texels;
    if (texels->side == 1)
        return texels->colors[0];
    /* Adding whole textures makes the numbers positive, so the conversion rounds down. */
    const float side = (float)texels->side, shift = 64;
    uint32_t column = (uint32_t)((vx_minf(vx_maxf(u, -shift), shift) + shift) * side);
    uint32_t row = (uint32_t)((vx_minf(vx_maxf(v - surface->drift, -shift), shift) + shift) * side);
    return texels
        ->colors[(row & (texels->side - 1)) * texels->side + (column & (texels->side - 1))];
}

#endif
