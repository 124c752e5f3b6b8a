/* batch --prune: removes the output files of items that are no longer among the inputs. */
#ifndef VX_BATCH_PRUNE_H
#define VX_BATCH_PRUNE_H

#include "server/batch/item.h"

/* Removes a file only if the ledger shows that voxshot wrote exactly this content for an item that
 * is gone. Does nothing, and says so, if some inputs could not be listed. Sets `folder->pruned`. */
vx_status vx_batch_prune(vx_context *context, vx_batch_folder *folder);

#endif
