/* A material says how a voxel looks: its textures, shape, opacity and glow. Voxels refer to
 * materials by number. A vx_material borrows its strings and pictures, and a world's table holds
 * its own copies. */
#ifndef VX_WORLD_MATERIAL_H
#define VX_WORLD_MATERIAL_H

#include <stdbool.h>
#include <stdint.h>

#include "render/world/block_state.h"
#include "render/world/shape.h"
#include "render/world/texture.h"

typedef uint16_t vx_material_id;

enum {
    VX_AIR,
    VX_GRASS,
    VX_DIRT,
    VX_STONE,
    VX_WOOD,
    VX_WATER,
    VX_BRICK,
    VX_SAND,
    VX_LEAVES,
    VX_SNOW,
    VX_PLANKS,
    VX_GLASS,
    VX_GRAVEL,
    VX_LAMP,
    VX_LAVA,
    VX_METAL,
    VX_BUILTIN_MATERIALS, /* air included */
    VX_MAX_MATERIALS = 65536
};

/* How a surface reflects and bends light in a photo. A zeroed finish is matte. */
typedef struct vx_finish {
    bool glossy;
    float roughness, metallic; /* from 0 to 1 */
    float ior;                 /* the index of refraction, or 0 for none */
} vx_finish;

enum { VX_MAX_IOR = 4, VX_MAX_EMISSIVE = 10000 };

#define VX_WATER_FINISH ((vx_finish){.glossy = true, .roughness = 0.06f, .ior = 1.33f})
#define VX_GLASS_FINISH ((vx_finish){.glossy = true, .ior = 1.5f})

/* Several materials of a world may share a name, as one block does in different states or
 * biomes. */
typedef struct vx_material {
    const char *name;
    vx_surface surfaces[VX_SIDES];
    vx_shape shape;
    float opacity;  /* 1 is opaque */
    float emissive; /* 0 is lit like any other, 1 or more shows its full colour in the dark */
    bool animated;  /* its texture drifts with the ticks */
    bool hidden;    /* counted, but never drawn */
    vx_finish finish;
    vx_block_state block;
} vx_material;

/* Returns a material's finish. If it has none of its own and `is_stock`, which means a game's block
 * or a built-in material, then water, glass and metal have theirs by nature. */
vx_finish vx_finish_of(const vx_material *material, bool is_stock);

/* Hashes all that a material is, and gives the same on every machine. */
uint64_t vx_material_hash(const vx_material *material, uint64_t seed);

/* Returns the picture on that side if it has holes, and NULL otherwise. */
static inline const vx_texture *vx_cutout_of(const vx_material *material, unsigned side)
{
    const vx_texture *picture = material->surfaces[side].picture;
    return picture && picture->has_holes ? picture : NULL;
}

static inline bool vx_has_holes(const vx_material *material)
{
    return vx_cutout_of(material, VX_SIDE_TOP) || vx_cutout_of(material, VX_SIDE_SIDE) ||
           vx_cutout_of(material, VX_SIDE_BOTTOM);
}

/* Returns how far an animated texture has moved down at that time, in 65536ths of its height. */
static inline uint32_t vx_texture_drift(int64_t ticks)
{
    const int64_t period = 100;
    return (uint32_t)((ticks % period + period) % period * 65536 / period);
}

/* Returns a built-in material. `id` must be below VX_BUILTIN_MATERIALS. */
const vx_material *vx_builtin_material(vx_material_id id);

/* Returns an untextured cube whose opacity is the colour's alpha. It borrows `name`. */
vx_material vx_plain_material(const char *name, vx_color color);

/* The name of a plain colour's material: "#rrggbb", or "#rrggbbaa" if it is translucent. */
typedef struct vx_color_name {
    char text[sizeof "#rrggbbaa"];
} vx_color_name;

vx_color_name vx_name_of_color(vx_color color);

#endif
