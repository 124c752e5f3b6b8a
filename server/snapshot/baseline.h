/* A case's stored files, decoded. They may have been through a PNG optimiser, which keeps the
 * values but may store them otherwise and drop the text chunks. */
#ifndef VX_SNAPSHOT_BASELINE_H
#define VX_SNAPSHOT_BASELINE_H

#include "render/image/decode.h"
#include "server/snapshot/capture.h"

/* Borrowed. */
typedef struct vx_baseline_file {
    const char *name; /* for messages */
    bool present;
    vx_bytes bytes;
} vx_baseline_file;

/* Owns its plate and its texts. Start from zero, and free it whatever happens. */
typedef struct vx_baseline {
    vx_plate plate;
    double depth_scale;
    vx_png color; /* its texts only */
} vx_baseline;

/* Both files are present. VX_INVALID names the one that is damaged, and the cause. A depth that
 * has lost its scale is given the one that best fits `now`. */
vx_status vx_baseline_read(vx_context *context, const vx_baseline_file files[VX_BASELINE_FILES],
                           const vx_capture *now, vx_baseline *baseline);
void vx_baseline_free(vx_baseline *baseline);

typedef enum vx_likeness { VX_NOT_NOTED, VX_ALIKE, VX_UNLIKE } vx_likeness;

vx_likeness vx_baseline_likeness(const vx_baseline *baseline, const vx_capture *now, vx_note note);

/* A whole number above 0 in a text chunk, or 0. */
uint32_t vx_baseline_number(const vx_baseline *baseline, const char *key);

/* The first frame's view. `known` stays false where the baseline does not tell. */
vx_status vx_baseline_view(vx_context *context, const vx_baseline *baseline, const vx_capture *now,
                           vx_view *view, bool *known);

bool vx_is_lfs_pointer(vx_bytes file);

#endif
