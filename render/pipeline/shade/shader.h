/* What the shading kernels are given for one sample of one tile. All is borrowed. */
#ifndef VX_PIPELINE_SHADE_SHADER_H
#define VX_PIPELINE_SHADE_SHADER_H

#include "render/pipeline/raster/layer.h"
#include "render/pipeline/raster/rays.h"
#include "render/pipeline/shade/sunlight.h"

enum { VX_SAMPLES = 4 };

/* The translucent surfaces peeled so far: red and blue, then green and alpha, at 16 bits and
 * multiplied by the alpha. Only the cells that `covered` touches hold values. */
typedef struct vx_veil {
    _Alignas(64) uint32_t cells[VX_LAYER_CELLS][2][VX_CELL_PIXELS];
    vx_mask covered;
} vx_veil;

/* Rows of a tile's pixels, once for each sample. */
typedef struct vx_samples {
    _Alignas(64) uint32_t pixels[VX_SAMPLES][VX_TILE_SIDE * VX_TILE_SIDE];
} vx_samples;

/* Where a rectangle of a tile goes, at four bytes a pixel. */
typedef struct vx_target {
    vx_rect rect;
    void *first;   /* the rectangle's top left */
    size_t stride; /* pixels */
    bool streamed; /* too large to stay in the cache, where it would only displace the layers */
} vx_target;

typedef struct vx_shader {
    vx_context *context;
    const vx_stage *stage;
    vx_rays rays;
    double base_depth; /* of the rays' origin */
    vx_rays sky;       /* always in perspective, or it would be one colour */
    const vx_layer *opaque;
    vx_veil *veil;         /* NULL where nothing translucent is seen */
    vx_sunlight *sunlight; /* NULL without shadows */
} vx_shader;

#endif
