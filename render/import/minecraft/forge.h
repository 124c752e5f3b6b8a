/* Reads the names of mods' numeric block ids, which Forge for Minecraft 1.7 to 1.12 saves in a
 * world's level.dat. */
#ifndef VX_IMPORT_MINECRAFT_FORGE_H
#define VX_IMPORT_MINECRAFT_FORGE_H

#include "render/import/games/block_cache.h"
#include "render/import/reader/files.h"

/* Adds the names to the cache. A level.dat that is missing, unreadable or damaged adds none, and is
 * no error: the blocks are then drawn under their numbers, with the usual warning. */
vx_status vx_forge_read_names(vx_context *context, const vx_files *world, vx_block_cache *cache);

#endif
