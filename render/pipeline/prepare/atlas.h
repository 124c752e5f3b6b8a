/* A texture atlas holds the texels of a list of materials in one array, with their mipmaps, so that
 * a kernel can fetch any texel by its index. It is reference-counted and immutable. */
#ifndef VX_PIPELINE_PREPARE_ATLAS_H
#define VX_PIPELINE_PREPARE_ATLAS_H

#include "render/base/context.h"
#include "render/world/material.h"

/* An entry describes one texture. It holds log2 of its side, these flags, and a base index into the
 * texels. The mipmap level of side s starts s * s texels after that base. */
enum {
    VX_ENTRY_SIDE_MASK = 15,
    VX_ENTRY_EMISSIVE = 1 << 4,
    VX_ENTRY_ANIMATED = 1 << 5,
    VX_ENTRY_TEXEL_SHIFT = 6
};

/* Each material has four words: the entry of each vx_side, and then its emission as a float. */
enum { VX_WORDS_A_MATERIAL = 4, VX_EMISSION_WORD = 3 };

typedef struct vx_atlas {
    const vx_color *texels; /* alpha is the opacity */
    uint32_t entries[];
} vx_atlas;

/* Paints an atlas and gives the caller a reference. Without `textured`, every surface is its plain
 * colour. */
vx_status vx_atlas_new(vx_context *context, const vx_material *materials, size_t count,
                       bool textured, vx_atlas **atlas);

#endif
