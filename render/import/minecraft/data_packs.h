/* Reads the biomes of the data packs that a Minecraft world has enabled, for their colours. */
#ifndef VX_IMPORT_MINECRAFT_DATA_PACKS_H
#define VX_IMPORT_MINECRAFT_DATA_PACKS_H

#include "render/import/games/block_cache.h"
#include "render/import/reader/files.h"

/* Adds the biomes to the cache. A pack or a biome that cannot be read is skipped. */
vx_status vx_read_data_packs(vx_context *context, const vx_files *world, vx_block_cache *cache);

#endif
