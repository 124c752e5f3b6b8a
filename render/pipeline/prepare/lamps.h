/* The lamps of a world, which are its voxels that glow, and the light that they spread. As in the
 * games, light passes from cell to cell, loses one level with each step, and is stopped by opaque
 * cubes. A chunk's light is worked out when a pixel first needs it, and is cached. */
#ifndef VX_PIPELINE_PREPARE_LAMPS_H
#define VX_PIPELINE_PREPARE_LAMPS_H

#include "render/base/cache.h"
#include "render/pipeline/mesh/appearance.h"
#include "render/scene/look.h"
#include "render/world/world.h"

enum {
    VX_LAMP_LEVELS = 15, /* so a chunk's light comes from the chunks that touch it */
    VX_CORNERS_A_SIDE = VX_CHUNK_SIDE + 1,
    VX_LAMP_FILTER_SIZE = 1 << 16,
    VX_LAMP_ONE = 128 /* the light in which a texel shows its own colour */
};

/* Lamps need shapes, without which glass and torches would be walls. */
static inline bool vx_look_has_lamps(const vx_look *look)
{
    return look->shapes && look->lighting && !look->traced;
}

/* A material as a lamp. `level` is that of its own cell, and 0 if it gives no light. */
typedef struct vx_lamp_kind {
    uint8_t color[3], level;
} vx_lamp_kind;

/* This is reference-counted. It borrows its world. */
typedef struct vx_lamps {
    const vx_world *world;
    const vx_appearance *appearance;
    vx_cache *chunks;                        /* of vx_chunk_light; NULL if the world has no lamp */
    uint8_t lit_layers[VX_LAMP_FILTER_SIZE]; /* by a hash of a chunk's position */
    vx_lamp_kind kinds[];                    /* by material */
} vx_lamps;

/* The light at the corners of a chunk's cells, by y, z and x, as factors for sRGB levels. It is
 * reference-counted. A chunk that no lamp reaches is `dark`, and has no corners. */
typedef struct vx_chunk_light {
    bool dark;
    vx_color corners[];
} vx_chunk_light;

/* Returns how many layers of corners a lamp may reach in the chunk with this low corner, counted
 * from the bottom. Most lamps are in caves, so this spares the land above them the flood. */
int vx_lit_layers(const vx_lamps *lamps, const int32_t corner[3]);

/* Gives the caller a reference. The lamps keep one to the appearance. */
vx_status vx_lamps_new(vx_context *context, const vx_world *world, const vx_appearance *appearance,
                       vx_lamps **lamps);

#endif
