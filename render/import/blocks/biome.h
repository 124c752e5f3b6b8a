/* Minecraft tints grass, leaves and water by the biome that they lie in. This module holds the
 * climates of its biomes, and finds a biome by its name or its old number. */
#ifndef VX_IMPORT_BLOCKS_BIOME_H
#define VX_IMPORT_BLOCKS_BIOME_H

#include "render/world/material.h"

/* The number of one of the game's biomes. 0 is plains. */
typedef uint8_t vx_biome;

enum { VX_SWAMP_GRASS = 0x6a7039 };

/* Numbers from this one on are left for the biomes of data packs and mods. */
enum { VX_FIRST_ADDED_BIOME = 80 };

typedef struct vx_climate {
    const char *name; /* with its namespace */
    float temperature, downfall;
    /* These are 0xRRGGBB in their low bits. With 0 a colour follows from the climate. */
    uint32_t colors[VX_BIOME_COLORS], dry_foliage;
    bool dark_grass; /* as in a dark forest */
} vx_climate;

/* A name that it does not know gives a biome with a like name. If there is none, these return
 * plains. */
vx_biome vx_biome_from_name(const char *name);
vx_biome vx_biome_from_legacy(int id);

/* These return a biome's climate. The first gives plains for a number that no biome has, and the
 * second NULL for such a name. */
const vx_climate *vx_climate_of(vx_biome biome);
const vx_climate *vx_climate_named(const char *name);

/* Returns one of a climate's tints. `colormap` is a pack's, or NULL for the built-in one. */
vx_color vx_climate_color(const vx_climate *climate, vx_biome_color which,
                          const vx_texture *colormap);
vx_color vx_colormap_at(const vx_climate *climate, const vx_texture *colormap);

#endif
