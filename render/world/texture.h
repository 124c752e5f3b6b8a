/* What covers a face: a plain colour, a procedural pattern or a picture. */
#ifndef VX_WORLD_TEXTURE_H
#define VX_WORLD_TEXTURE_H

#include <stdint.h>

#include "render/base/color.h"

enum { VX_PATTERN_SIDE = 16, VX_MAX_TEXTURE_SIDE = 256 };

/* Stored worlds hold these numbers: add to the end only. */
typedef enum vx_pattern { VX_PATTERN_PLAIN } vx_pattern;

/* A user's picture. Counted (render/base/shared.h) and immutable. */
typedef struct vx_texture {
    uint32_t side;     /* a power of two, up to VX_MAX_TEXTURE_SIDE */
    vx_color texels[]; /* rows from the top */
} vx_texture;

typedef struct vx_surface {
    vx_color color;            /* about the mean of a pattern; all there is without textures */
    vx_color accent;           /* a pattern's second colour: mortar, ore, the turf on a side */
    uint8_t pattern;           /* vx_pattern */
    const vx_texture *picture; /* replaces the pattern; may be NULL. Its table holds it. */
} vx_surface;

/* Rows from the top; the pattern tiles. A texel's alpha above 0 raises a translucent material's
 * opacity toward 1, as the frame of a pane does; opaque materials ignore it. */
void vx_pattern_paint(const vx_surface *surface,
                      vx_color texels[VX_PATTERN_SIDE * VX_PATTERN_SIDE]);

#endif
