/* Runs `voxshot batch`: renders every item into the output folder, and writes the reports. */
#ifndef VX_BATCH_FOLDER_H
#define VX_BATCH_FOLDER_H

#include "server/batch/item.h"
#include "server/pool/pool.h"

/* Renders the shard's items and writes their results. Without a shard it writes the gallery too.
 * Progress, warnings and errors go to standard error. A failed item does not stop the others,
 * unless the disk is full. `tally` receives the number of items with each verdict. */
vx_status vx_batch_folder_update(vx_context *context, vx_pool *pool, vx_batch_folder *folder,
                                 size_t tally[VX_ITEM_VERDICTS]);

#endif
