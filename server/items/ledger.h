/* The ledger records which files voxshot wrote into an output folder, and from which inputs. A
 * later run uses it to skip finished work, and to tell voxshot's files from other people's.
 *
 * It is kept in DIR/.voxshot/, with one file for each command and shard. A process reads all of
 * them and writes only its own. An entry is trusted only while the output file still has the
 * recorded content. So entries need no order and no fsync, and a killed run loses only the work
 * that was under way. */
#ifndef VX_ITEMS_LEDGER_H
#define VX_ITEMS_LEDGER_H

#include "server/base/digest.h"
#include "server/items/shard.h"

typedef struct vx_ledger vx_ledger;

/* One entry. Each member is a hash: of the item's name, of everything that it was made from, and of
 * the contents of its output files. */
typedef struct vx_receipt {
    uint64_t name, inputs, outputs;
} vx_receipt;

uint64_t vx_receipt_name(const char *name);
/* Returns the name under which one of an item's several files has a receipt of its own. */
uint64_t vx_receipt_part(uint64_t name, const char *ending);
uint64_t vx_receipt_inputs(const vx_digest *digest);
/* These add one more file to the hash `outputs`. A file that cannot be read counts as empty. */
void vx_receipt_add(vx_receipt *receipt, vx_bytes content);
void vx_receipt_add_file(const vx_context *context, vx_receipt *receipt, const char *path);

/* Makes the output folder, and fails if it cannot be written to. If another run is using the
 * folder, this waits for it to end. */
vx_status vx_ledger_open(vx_context *context, const char *folder, const char *command,
                         vx_shard shard, vx_ledger **ledger);
/* The ledger may be NULL. */
void vx_ledger_free(vx_ledger *ledger);

/* Reads the entries again, so that those which this run has added are seen too. */
vx_status vx_ledger_reload(vx_context *context, vx_ledger *ledger);

/* Any thread may call the next five functions. They see only the entries of earlier runs. */
bool vx_ledger_knows(const vx_ledger *ledger, uint64_t name);
/* Goes through the entries of a name, from the oldest. Start with a cursor of 0. Returns the next
 * entry's note and sets `receipt`, or returns NULL at the end. */
const char *vx_ledger_next(const vx_ledger *ledger, uint64_t name, size_t *cursor,
                           vx_receipt *receipt);
/* Returns the note that was stored with an equal receipt, or NULL. The ledger owns the text. */
const char *vx_ledger_find(const vx_ledger *ledger, vx_receipt receipt);
/* Whether voxshot wrote these outputs under this name, whatever the inputs were. */
bool vx_ledger_wrote(const vx_ledger *ledger, vx_receipt receipt);
/* Appends a receipt. `note` must not hold a line feed or a carriage return. */
vx_status vx_ledger_add(vx_context *context, vx_ledger *ledger, vx_receipt receipt,
                        const char *note);

/* Compacts this process's file to the last entry of each name. Call it after a complete run. */
vx_status vx_ledger_tidy(vx_context *context, vx_ledger *ledger);

#endif
