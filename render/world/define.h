/* Changes or adds a builder's materials by name, as a request's `scene.materials` does. */
#ifndef VX_WORLD_DEFINE_H
#define VX_WORLD_DEFINE_H

#include "render/world/builder.h"

/* A change to a material, which borrows what it points to. A NULL member leaves that property as it
 * is. A new material starts as a plain grey cube. */
typedef struct vx_material_change {
    const char *name;
    /* A side that gets no texture from this change becomes this plain colour. On other sides it
     * recolours the pattern. An alpha below 255 sets the opacity, unless that is given too. */
    const vx_color *color;
    const vx_surface *textures[VX_SIDES]; /* a built-in surface, or a picture and its mean colour */
    const float *opacity, *emissive, *roughness, *metallic, *ior;
    const bool *animated, *hidden;
    const vx_shape *shape;
} vx_material_change;

/* Changes every material with that name, or adds one if there is none. Materials keep their
 * numbers. Air cannot be changed. */
vx_status vx_builder_define(vx_builder *builder, const vx_material_change *change);

#endif
