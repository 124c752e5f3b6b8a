/* One item of a batch into a folder: drawn and written, unless its files are there already. */
#ifndef VX_BATCH_ITEM_H
#define VX_BATCH_ITEM_H

#include "server/batch/outcome.h"
#include "server/items/item_loader.h"
#include "server/items/ledger.h"

/* It borrows all that it points to. */
typedef struct vx_batch_folder {
    const char *path, *title;
    vx_item_loader *loader;
    const vx_items *items;
    vx_item_index index;
    vx_ledger *ledger;
    vx_shard shard;
    bool force; /* draws even what the ledger vouches for */
    bool prune;
    size_t pruned; /* The update stores here how many files it removed. */
} vx_batch_folder;

/* Completes an outcome that has its item, unless it fails. Needs context->worker. */
vx_status vx_batch_item(vx_context *context, const vx_batch_folder *folder, vx_outcome *outcome);

#endif
