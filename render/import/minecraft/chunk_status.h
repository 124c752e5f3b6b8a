/* Tells how far Minecraft has generated a chunk. Around every explored area the game saves chunks
 * that have bare terrain but no trees or buildings yet, and it never shows them to a player. */
#ifndef VX_IMPORT_MINECRAFT_CHUNK_STATUS_H
#define VX_IMPORT_MINECRAFT_CHUNK_STATUS_H

#include "render/import/minecraft/nbt.h"

typedef enum vx_chunk_status {
    VX_CHUNK_UNSTARTED, /* The game has put no blocks in it, so any blocks come from a tool. */
    VX_CHUNK_UNFINISHED,
    VX_CHUNK_FINISHED,
} vx_chunk_status;

/* Returns the compound with the chunk's keys, which before 1.18 lies one level below the root. */
const vx_nbt *vx_chunk_level(const vx_nbt *root);

/* Judges a chunk by its status, and by the signs that it comes from an older version of the game.
 */
vx_chunk_status vx_chunk_status_of(const vx_nbt *root);

#endif
