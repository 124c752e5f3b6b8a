/* A whole batch into a folder. */
#ifndef VX_BATCH_FOLDER_H
#define VX_BATCH_FOLDER_H

#include "server/batch/item.h"
#include "server/pool/pool.h"

/* Runs the shard's items and writes their results; without a shard, the gallery too. Progress,
 * warnings and the items' errors go to standard error. An item fails alone, unless the disk is
 * full. `tally` counts the items by verdict. */
vx_status vx_batch_folder_update(vx_context *context, vx_pool *pool, vx_batch_folder *folder,
                                 size_t tally[VX_ITEM_VERDICTS]);

#endif
