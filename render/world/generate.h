/* Worlds from a seed, the same on every machine, with their low corner at the origin. */
#ifndef VX_WORLD_GENERATE_H
#define VX_WORLD_GENERATE_H

#include "render/world/world.h"

typedef enum vx_generator_type {
    VX_GENERATE_TERRAIN,
    VX_GENERATE_VILLAGE,
    VX_GENERATE_MENGER,
    VX_GENERATOR_TYPES
} vx_generator_type;

/* "terrain", "village", "menger", then NULL. A world's `format` is its generator's name. */
extern const char *const vx_generator_names[VX_GENERATOR_TYPES + 1];

typedef struct vx_generator {
    vx_generator_type type;
    uint64_t seed;
    int32_t size[3]; /* each at least 1; zeroed, 128 x 64 x 128, and 81 a side for menger */
} vx_generator;

/* Hands the caller a reference. VX_TOO_LARGE past 16,384 voxels a side or 2^31 in all. */
vx_status vx_generate(vx_context *context, const vx_generator *generator, const vx_world **world);

#endif
