/* Decodes the blocks of one Minecraft chunk, in the layout of any version from 1.2 on. Such a chunk
 * is a column of sections of 16 x 16 x 16 blocks, and each section becomes one vx_chunk. */
#ifndef VX_IMPORT_MINECRAFT_SECTIONS_H
#define VX_IMPORT_MINECRAFT_SECTIONS_H

#include "render/import/games/block_cache.h"
#include "render/import/minecraft/nbt.h"
#include "render/world/page_source.h"

/* Appends the sections that the job wants to its list. */
vx_status vx_sections_decode(const vx_column_job *job, vx_block_cache *cache, const vx_nbt *root);

/* Widens a range of heights, counted in sections, to hold all of a chunk's blocks. */
void vx_sections_widen_heights(const vx_nbt *root, int32_t *bottom, int32_t *top);

#endif
