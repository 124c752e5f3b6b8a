/* The switches that decide how a frame is drawn. A quality is only a name for one set of them: it
 * is turned into switches here, once, and the renderer reads nothing but the switches. */
#ifndef VX_SCENE_LOOK_H
#define VX_SCENE_LOOK_H

#include <stdbool.h>

#include "render/base/color.h"

typedef enum vx_quality { VX_DRAFT, VX_STANDARD, VX_HIGH, VX_PHOTO } vx_quality;

enum { VX_MAX_SAMPLES = 16384, VX_MAX_BOUNCES = 32 };

typedef struct vx_look {
    bool shapes;       /* shapes, translucency and holes; without it, voxels are opaque cubes */
    bool mipmaps;      /* distant textures are filtered */
    bool soft_shadows; /* the sun is a disc and not a point */
    bool shadows, ambient_occlusion, antialias, textures, lighting, outline, grid;
    bool sky;            /* the sky is drawn instead of `background` */
    vx_color background; /* may be translucent */

    bool traced; /* the colour comes from the path tracer, which alone reads the rest */
    bool denoise;
    uint32_t samples, bounces;
    float exposure; /* in stops */
} vx_look;

/* Returns the switches of a quality, with textures, lighting and the sky turned on. */
vx_look vx_look_of(vx_quality quality);

/* Returns a bound on how far a shadow's rays stray sideways for each unit of their length. */
static inline double vx_shadow_spread(const vx_look *look)
{
    return look->soft_shadows ? 0.125 : 0;
}

#endif
