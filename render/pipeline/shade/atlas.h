/* The texels of a list of materials, painted once. Counted (render/base/shared.h), immutable. */
#ifndef VX_PIPELINE_SHADE_ATLAS_H
#define VX_PIPELINE_SHADE_ATLAS_H

#include "render/base/context.h"
#include "render/world/material.h"

/* A place holds log2 of a texture's side, these flags, and an index among the texels. Each copy
 * of the texture, from 1 x 1 up, starts the square of its side after that index. */
enum {
    VX_PLACE_SIDE_MASK = 15,
    VX_PLACE_EMISSIVE = 1 << 4,
    VX_PLACE_ANIMATED = 1 << 5,
    VX_PLACE_TEXEL_SHIFT = 6
};

/* Four words a material: the place of each vx_side, then its emission as a float. */
enum { VX_PLACES_A_MATERIAL = 4, VX_EMISSION_WORD = 3 };

typedef struct vx_atlas {
    const vx_color *texels; /* alpha is the opacity */
    uint32_t places[];
} vx_atlas;

/* Without `textured`, every surface is its plain colour. */
vx_status vx_atlas_new(vx_context *context, const vx_material *materials, size_t count,
                       bool textured, vx_atlas **atlas);

#endif
