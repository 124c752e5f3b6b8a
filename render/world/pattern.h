/* The patterns without their colours. Each gives a texel a tone: a few steps lighter or darker
 * than the surface's colour or its accent. For texture.c alone. */
#ifndef VX_WORLD_PATTERN_H
#define VX_WORLD_PATTERN_H

#include <stdbool.h>

#include "render/world/texture.h"

typedef struct vx_tone {
    int steps;     /* lighter, or darker if negative */
    bool accent;   /* of the accent, if the surface has one */
    uint8_t alpha; /* see vx_pattern_paint */
} vx_tone;

typedef struct vx_painter {
    vx_tone (*tone_at)(int x, int y);
    int contrast; /* of one step, in 256ths of the colour */
} vx_painter;

const vx_painter *vx_painter_of(vx_pattern pattern);

#endif
