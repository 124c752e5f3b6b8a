/* Changing or adding a builder's materials by name. A change borrows what it points to. */
#ifndef VX_WORLD_DEFINE_H
#define VX_WORLD_DEFINE_H

#include "render/world/builder.h"

/* What is NULL stays as it is. A new material starts as a plain grey cube. */
typedef struct vx_material_change {
    const char *name;
    /* On a side without a texture here it makes a plain colour; else it recolours the pattern.
     * An alpha below 255 gives the opacity, unless that is given too. */
    const vx_color *color;
    const vx_surface *textures[VX_SIDES]; /* a built-in's surface, or a picture and its mean */
    const float *opacity, *emissive;
    const bool *animated, *hidden;
    const vx_shape *shape;
} vx_material_change;

/* Changes every material of that name, each keeping its number, or adds one. Not for "air". */
vx_status vx_builder_define(vx_builder *builder, const vx_material_change *change);

#endif
