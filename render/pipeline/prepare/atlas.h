/* A texture atlas holds the texels of a list of surfaces in one array, with their mipmaps, so that
 * a kernel can fetch any texel by its index. It is reference-counted and immutable. */
#ifndef VX_PIPELINE_PREPARE_ATLAS_H
#define VX_PIPELINE_PREPARE_ATLAS_H

#include "render/pipeline/mesh/appearance.h"

/* An entry describes one texture. It holds log2 of its side, these flags, and a base index into the
 * texels. The mipmap level of side s starts s * s texels after that base. */
enum {
    VX_ENTRY_SIDE_MASK = 15,
    VX_ENTRY_EMISSIVE = 1 << 4,
    VX_ENTRY_ANIMATED = 1 << 5,
    VX_ENTRY_TEXEL_SHIFT = 6
};

/* A surface with variants has a table, by the high bits of a cell's pick, of how far that variant's
 * texels lie from those of the surface's entry. */
enum { VX_PICK_SLOTS = 256, VX_PICK_SLOT_SHIFT = 8 };

typedef struct vx_atlas {
    const vx_color *texels;  /* alpha is the opacity */
    const float *emissions;  /* by surface */
    const uint32_t *varied;  /* by surface: where its table starts in `offsets`, or 0 */
    const uint32_t *offsets; /* NULL if no surface has variants */
    bool animated;           /* it holds the frames of flipbooks at `ticks` */
    int64_t ticks;
    uint32_t entries[]; /* by surface */
} vx_atlas;

/* Paints an atlas and gives the caller a reference. Without `textured`, every surface is its plain
 * colour. */
vx_status vx_atlas_new(vx_context *context, const vx_appearance *appearance, bool textured,
                       int64_t ticks, vx_atlas **atlas);

#endif
