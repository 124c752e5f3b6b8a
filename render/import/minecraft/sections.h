/* Decodes the blocks of one Minecraft chunk, in the layout of any version from 1.2 on. Such a chunk
 * is a column of sections of 16 x 16 x 16 blocks, and each section becomes one vx_chunk. */
#ifndef VX_IMPORT_MINECRAFT_SECTIONS_H
#define VX_IMPORT_MINECRAFT_SECTIONS_H

#include "render/import/games/records.h"
#include "render/import/minecraft/nbt.h"

/* Appends the sections of the chunk at (x, z) to the record's list. Sections outside `only` are
 * skipped, unless that is NULL. */
vx_status vx_sections_decode(const vx_record *record, const vx_nbt *root, int32_t x, int32_t z,
                             const vx_box *only);

#endif
