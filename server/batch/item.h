/* Renders one item of a batch and writes its files, unless the ledger shows that they are
 * current. */
#ifndef VX_BATCH_ITEM_H
#define VX_BATCH_ITEM_H

#include "server/batch/outcome.h"
#include "server/items/item_loader.h"
#include "server/items/ledger.h"

/* A batch and its output folder. Everything that it points to is borrowed. */
typedef struct vx_batch_folder {
    const char *path, *title;
    vx_item_loader *loader;
    const vx_items *items;
    vx_item_index index;
    vx_ledger *ledger;
    vx_shard shard;
    bool force; /* Render even the items that are unchanged. */
    bool prune;
    size_t pruned; /* The update stores here how many files it removed. */
} vx_batch_folder;

/* Processes `outcome->item`, and on success fills in the rest of the outcome. Needs
 * context->worker. */
vx_status vx_batch_item(vx_context *context, const vx_batch_folder *folder, vx_outcome *outcome);

#endif
