/* The inputs and outputs of the shading kernels, for one sample of one tile. A vx_shader borrows
 * all that it points to. */
#ifndef VX_PIPELINE_SHADE_SHADER_H
#define VX_PIPELINE_SHADE_SHADER_H

#include "render/pipeline/raster/layer.h"
#include "render/pipeline/raster/rays.h"
#include "render/pipeline/shade/lamp_map.h"
#include "render/pipeline/shade/shadow_map.h"

enum { VX_SAMPLES = 4, VX_SUNS_A_SAMPLE = 4 };

/* The sum of the translucent layers that have been peeled so far. It holds red and blue, then green
 * and alpha, at 16 bits and premultiplied. Only stamps that `covered` touches are valid. */
typedef struct vx_blend_buffer {
    _Alignas(64) uint32_t stamps[VX_LAYER_STAMPS][2][VX_STAMP_PIXELS];
    /* The shadow on the water above each pixel, in the stamps that `shaded` touches. */
    uint32_t water_shadows[VX_LAYER_STAMPS][VX_STAMP_PIXELS];
    vx_mask covered;
    vx_mask under_water, shaded; /* pixels that look through the top of water, and in shadow */
} vx_blend_buffer;

/* A tile's pixels in rows, once for each sample of anti-aliasing. */
typedef struct vx_samples {
    _Alignas(64) uint32_t pixels[VX_SAMPLES][VX_TILE_SIDE * VX_TILE_SIDE];
} vx_samples;

/* Where a kernel writes a rectangle of a tile, at four bytes for each pixel. */
typedef struct vx_target {
    vx_rect rect;
    void *first;   /* the rectangle's top left */
    size_t stride; /* pixels */
    bool streamed; /* bypass the CPU's cache, where so large a buffer would only evict the layers */
} vx_target;

typedef struct vx_shader {
    vx_context *context;
    const vx_prepared_frame *prepared;
    vx_rays rays;
    double base_depth; /* the depth of the rays' origin */
    vx_rays sky;       /* always in perspective, or the sky would be one colour */
    const vx_layer *opaque;
    vx_blend_buffer *blended; /* NULL where nothing translucent is seen */
    /* One for each sun, whose shadows are averaged. There are none without shadows. */
    vx_shadow_map *shadow_maps;
    int sun_count;
    vx_lamp_map *lamp_map; /* NULL without lamps */
} vx_shader;

#endif
