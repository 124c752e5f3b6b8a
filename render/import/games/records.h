/* Decodes the records of a game world on several threads. A record is a Minecraft chunk or a Luanti
 * block. The result is exactly that of decoding them in order on one thread.
 *
 * The records are split into runs, and each run is decoded with a read-only block cache. A run
 * stops at the first record that fails, which includes any that holds a block not seen before. The
 * calling thread then finishes the runs in order, so only it numbers materials and reports
 * damage. */
#ifndef VX_IMPORT_GAMES_RECORDS_H
#define VX_IMPORT_GAMES_RECORDS_H

#include "render/import/games/block_cache.h"
#include "render/world/chunk_list.h"

enum { VX_RECORD_RUNS = 16 };

/* One record to decode. */
typedef struct vx_record {
    vx_context *context;
    vx_block_cache *cache;
    size_t number;
    vx_chunk_list *chunks; /* The decoder appends its chunks here. */
} vx_record;

/* The records to decode. The reader that calls vx_records_decode supplies the two functions. */
typedef struct vx_records {
    void *source;
    size_t count;
    vx_status (*decode)(void *source, const vx_record *record);
    /* This runs on the calling thread for a record that failed with VX_INVALID. If it returns
     * VX_OK, decoding goes on without that record. */
    vx_status (*damaged)(void *source, const vx_record *record);
} vx_records;

/* Appends the chunks of all records, in order, and adds their blocks to the cache. */
vx_status vx_records_decode(vx_context *context, const vx_records *records, vx_block_cache *cache,
                            vx_chunk_list *chunks);

/* Returns true if any part of `box` lies in the crop `only`, or if there is no crop. */
static inline bool vx_touches_crop(const vx_box *only, vx_box box)
{
    return !only || !vx_box_is_empty(vx_box_intersection(*only, box));
}

#endif
