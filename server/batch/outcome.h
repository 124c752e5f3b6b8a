/* The outcome of one item of a batch, and its line in results.jsonl. */
#ifndef VX_BATCH_OUTCOME_H
#define VX_BATCH_OUTCOME_H

#include "server/items/items.h"
#include "server/request/request.h"

typedef enum vx_item_verdict {
    VX_ITEM_PASSED_OVER, /* The file turned out to be neither a request nor a voxel file. */
    VX_ITEM_OK,
    VX_ITEM_UNCHANGED,
    VX_ITEM_ERROR,
    VX_ITEM_VERDICTS
} vx_item_verdict;

typedef struct vx_outcome {
    const vx_item *item;
    /* The error message, or else a packed caption. For an unchanged item the ledger owns it. */
    const char *text;
    vx_item_verdict verdict;
} vx_outcome;

/* What the gallery shows beside an item's picture. It is stored in the ledger, so that an unchanged
 * item need not be loaded. */
typedef struct vx_caption {
    char file[VX_FILE_NAME_SIZE]; /* The output file to show, such as "color.png". */
    char format[VX_FORMAT_SIZE];
    char size[64];
    vx_warnings warnings;
} vx_caption;

/* Returns the caption, with the context's warnings, as one line that the caller frees. Returns NULL
 * if memory ran out. */
char *vx_caption_pack(vx_context *context, const vx_request *request, const vx_world *world);
void vx_caption_unpack(const char *line, vx_caption *caption);

/* Returns what follows the item's name and a dot in an output file's name: "png" for
 * "color.png". */
const char *vx_output_ending(const char *file);

/* Makes the context's error the outcome. This works even when no memory is left. */
void vx_outcome_fail(vx_context *context, vx_outcome *outcome);
void vx_outcome_free(vx_outcome *outcome);

/* Appends the outcome's line of results.jsonl. A file that was passed over has none. */
vx_status vx_outcome_print(vx_context *context, const vx_outcome *outcome, vx_buffer *out);

#endif
