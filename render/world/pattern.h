/* Paints the procedural textures of the built-in materials, such as brick, planks and leaves, in
 * the colours of a surface. */
#ifndef VX_WORLD_PATTERN_H
#define VX_WORLD_PATTERN_H

#include "render/world/texture.h"

/* Paints a surface's pattern, top row first. The pattern tiles. A texel's alpha raises a
 * translucent material's opacity toward 1, as in the frame of a pane. Opaque materials ignore
 * it. */
void vx_pattern_paint(const vx_surface *surface,
                      vx_color texels[VX_PATTERN_SIDE * VX_PATTERN_SIDE]);

#endif
