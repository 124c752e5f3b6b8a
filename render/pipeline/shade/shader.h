/* The inputs and outputs of the shading kernels, for one sample of one tile. A vx_shader borrows
 * all that it points to. */
#ifndef VX_PIPELINE_SHADE_SHADER_H
#define VX_PIPELINE_SHADE_SHADER_H

#include "render/pipeline/raster/layer.h"
#include "render/pipeline/raster/rays.h"
#include "render/pipeline/shade/sunlight.h"

enum { VX_SAMPLES = 4 };

/* The sum of the translucent layers that have been peeled so far. It holds red and blue, then green
 * and alpha, at 16 bits and premultiplied. Only stamps that `covered` touches are valid. */
typedef struct vx_veil {
    _Alignas(64) uint32_t cells[VX_LAYER_CELLS][2][VX_CELL_PIXELS];
    vx_mask covered;
} vx_veil;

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
    const vx_stage *stage;
    vx_rays rays;
    double base_depth; /* the depth of the rays' origin */
    vx_rays sky;       /* always in perspective, or the sky would be one colour */
    const vx_layer *opaque;
    vx_veil *veil;         /* NULL where nothing translucent is seen */
    vx_sunlight *sunlight; /* NULL without shadows */
} vx_shader;

#endif
