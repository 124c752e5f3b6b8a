/* How a biome colours grass, leaves and water. */
#ifndef VX_IMPORT_BLOCKS_BIOME_H
#define VX_IMPORT_BLOCKS_BIOME_H

#include "render/import/blocks/blocks.h"
#include "render/import/blocks/terms.h"

/* Takes a temperate colour to the biome. False, and nothing changes, if biomes leave it alone. */
bool vx_biome_tint(vx_biome biome, vx_tint tint, vx_color *color);

#endif
