/* What the readers of game worlds share in making a page source (render/world/page_source.h). */
#ifndef VX_IMPORT_GAMES_PAGED_IMPORT_H
#define VX_IMPORT_GAMES_PAGED_IMPORT_H

#include <string.h>

#include "render/import/games/block_cache.h"
#include "render/import/reader/format.h"
#include "render/world/page_source.h"

/* Lists the source's pages and makes them the job's world, which keeps a reference to the source.
 * A reader returns this as its last step. The job's bytes, files and options do not outlive the
 * import, so the source holds its own (vx_files_retain). */
vx_status vx_import_pages(const vx_import_job *job, vx_page_source *source);

/* Sets `held` to the job's bytes, in a form that lasts as long as the source does. They may be in
 * `copy`, which the source frees. */
vx_status vx_import_hold_bytes(const vx_import_job *job, vx_buffer *copy, vx_bytes *held);

/* Returns the cache to decode a column with: the source's own if the job may add materials, and
 * otherwise `copy`, which is made a read-only view of it. */
static inline vx_block_cache *vx_block_cache_for(const vx_column_job *job, vx_block_cache *own,
                                                 vx_block_cache *copy)
{
    vx_block_cache *cache = job->builder ? own : memcpy(copy, own, sizeof *copy);
    cache->builder = job->builder;
    return cache;
}

#endif
