/* Decodes the stored pictures of a case. They may have been through a PNG optimiser, which keeps
 * the values but may change the encoding and remove the text chunks. */
#ifndef VX_SNAPSHOT_BASELINE_H
#define VX_SNAPSHOT_BASELINE_H

#include "render/image/decode.h"
#include "server/snapshot/capture.h"

/* One stored file. The name and the bytes are borrowed. */
typedef struct vx_baseline_file {
    const char *name; /* For messages. */
    bool present;
    vx_bytes bytes;
} vx_baseline_file;

/* Start from zero, and free it after a failure too. */
typedef struct vx_baseline {
    vx_rgbd rgbd;
    double depth_scale;
    vx_png color; /* Only its text chunks are kept. */
} vx_baseline;

/* Both pictures must be present. If one is damaged, the error is VX_INVALID and names it. If the
 * depth has lost its scale, it gets the scale that fits `now` best. */
vx_status vx_baseline_read(vx_context *context, const vx_baseline_file files[VX_BASELINE_FILES],
                           const vx_capture *now, vx_baseline *baseline);
void vx_baseline_free(vx_baseline *baseline);

typedef enum vx_note_match { VX_NOTE_ABSENT, VX_NOTE_SAME, VX_NOTE_DIFFERS } vx_note_match;

/* Compares one of the baseline's text chunks with today's. */
vx_note_match vx_baseline_match_note(const vx_baseline *baseline, const vx_capture *now,
                                     vx_note note);

/* Returns the positive whole number in a text chunk, or 0 if there is none. */
uint32_t vx_baseline_number(const vx_baseline *baseline, const char *key);

/* Finds the view of the baseline's first frame. `known` is false if the baseline does not say. */
vx_status vx_baseline_view(vx_context *context, const vx_baseline *baseline, const vx_capture *now,
                           vx_view *view, bool *known);

bool vx_is_lfs_pointer(vx_bytes file);

/* Fails with VX_INVALID, and says what to do, if the file is a Git LFS pointer. */
vx_status vx_refuse_lfs_pointer(vx_context *context, const vx_baseline_file *file);

#endif
