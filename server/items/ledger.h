/* What voxshot has written into an output folder, and from what: the memory by which a later run
 * skips finished work and tells its own files from other people's.
 *
 * It lives in DIR/.voxshot/, one file a command and shard, which only that process writes; all
 * are read. An entry claims nothing about the disk: it counts only while the output still has the
 * content that it names. So entries need no order and no fsync, and a kill loses nothing but the
 * work under way. */
#ifndef VX_ITEMS_LEDGER_H
#define VX_ITEMS_LEDGER_H

#include "server/base/digest.h"
#include "server/items/shard.h"

typedef struct vx_ledger vx_ledger;

/* "`name`, made from `inputs`, came out as `outputs`." */
typedef struct vx_receipt {
    uint64_t name, inputs, outputs;
} vx_receipt;

uint64_t vx_receipt_name(const char *name);
/* The name under which one of an item's several files has a receipt of its own. */
uint64_t vx_receipt_part(uint64_t name, const char *ending);
uint64_t vx_receipt_inputs(const vx_digest *digest);
/* Add one more file to `outputs`. On disk, a file that cannot be read counts as an empty one. */
void vx_receipt_add(vx_receipt *receipt, vx_bytes content);
void vx_receipt_add_file(const vx_context *context, vx_receipt *receipt, const char *path);

/* Makes the folder, and fails if it cannot be written to. */
vx_status vx_ledger_open(vx_context *context, const char *folder, const char *command,
                         vx_shard shard, vx_ledger **ledger);
/* Takes NULL. */
void vx_ledger_free(vx_ledger *ledger);

/* Any thread may call the next four. They see the entries of earlier runs only. */
bool vx_ledger_knows(const vx_ledger *ledger, uint64_t name);
/* The note of an equal receipt, which lives as long as the ledger; or NULL. */
const char *vx_ledger_find(const vx_ledger *ledger, vx_receipt receipt);
/* Whether voxshot wrote these outputs under this name, from whatever inputs. */
bool vx_ledger_wrote(const vx_ledger *ledger, vx_receipt receipt);
/* `note` has no line feed or carriage return. */
vx_status vx_ledger_add(vx_context *context, vx_ledger *ledger, vx_receipt receipt,
                        const char *note);

/* Ends a complete run: keeps only the last entry of each name in this process's file. */
vx_status vx_ledger_tidy(vx_context *context, vx_ledger *ledger);

#endif
