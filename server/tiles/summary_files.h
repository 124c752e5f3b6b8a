/* Keeps a paged world's summaries (render/world/summaries.h) in a folder between runs, so that the
 * next run decodes only the chunks that were saved meanwhile. They only save time: a run without
 * them gives the same tiles. For this folder only. */
#ifndef VX_TILES_SUMMARY_FILES_H
#define VX_TILES_SUMMARY_FILES_H

#include "render/world/world.h"
#include "server/items/shard.h"

/* Reads what all earlier runs and shards left, or nothing if `folder` is NULL. Call it in any case
 * before anything is drawn. */
vx_status vx_summary_files_read(vx_context *context, const char *folder, const vx_world *world);

/* Writes the shard's own file. A run without a shard replaces all of them. */
vx_status vx_summary_files_write(vx_context *context, const char *folder, vx_shard shard,
                                 const vx_world *world);

#endif
