/* How the items of a batch ended, and the lines of results.jsonl that tell it. */
#ifndef VX_BATCH_OUTCOME_H
#define VX_BATCH_OUTCOME_H

#include "server/items/items.h"
#include "server/request/request.h"

typedef enum vx_item_verdict {
    VX_ITEM_PASSED_OVER, /* it turned out to be no item */
    VX_ITEM_OK,
    VX_ITEM_UNCHANGED,
    VX_ITEM_ERROR,
    VX_ITEM_VERDICTS
} vx_item_verdict;

typedef struct vx_outcome {
    const vx_item *item;
    /* An error's words, or else a packed caption. An unchanged item's belongs to the ledger. */
    const char *text;
    vx_item_verdict verdict;
} vx_outcome;

/* What is told of an item beside its picture. The ledger keeps it, so that an unchanged item need
 * not be loaded. */
typedef struct vx_caption {
    char file[VX_FILE_NAME_SIZE]; /* the one to show, as the request names it */
    char format[VX_FORMAT_SIZE];
    char size[64];
    vx_warnings warnings;
} vx_caption;

/* As one line, which the caller frees; NULL is VX_NO_MEMORY. The warnings are the context's. */
char *vx_caption_pack(vx_context *context, const vx_request *request, const vx_world *world);
void vx_caption_unpack(const char *line, vx_caption *caption);

/* What follows an item's name and a dot, in the name of one of its files. */
const char *vx_output_ending(const char *file);

/* Makes it an error, in the words of the context's. It cannot fail for lack of memory. */
void vx_outcome_fail(vx_context *context, vx_outcome *outcome);
void vx_outcome_free(vx_outcome *outcome);

/* Appends its line of results.jsonl, if it has one. */
vx_status vx_outcome_print(vx_context *context, const vx_outcome *outcome, vx_buffer *out);

#endif
