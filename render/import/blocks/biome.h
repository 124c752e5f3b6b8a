/* Minecraft tints grass, leaves and water by the biome that they lie in. This module holds those
 * tints, and finds a biome by its name or its old number. */
#ifndef VX_IMPORT_BLOCKS_BIOME_H
#define VX_IMPORT_BLOCKS_BIOME_H

#include "render/import/blocks/block.h"
#include "render/import/blocks/terms.h"

/* Changes a temperate colour to the one that it has in the biome. Returns false and leaves the
 * colour alone if this kind of tint does not depend on the biome. */
bool vx_biome_tint(vx_biome biome, vx_tint tint, vx_color *color);

/* These return the temperate biome for a name or a number that they do not know. */
vx_biome vx_biome_from_name(const char *name);
vx_biome vx_biome_from_legacy(int id);

#endif
