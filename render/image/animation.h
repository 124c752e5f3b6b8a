/* Writes the two files that hold a whole animation: an animated PNG and a sprite sheet. Frames are
 * added one at a time, and all have the same size. */
#ifndef VX_IMAGE_ANIMATION_H
#define VX_IMAGE_ANIMATION_H

#include "render/base/buffer.h"
#include "render/image/image.h"

/* The state of writing an animated PNG that loops. The caller sets the first three members and
 * zeroes the rest. */
typedef struct vx_apng {
    uint32_t frame_count;
    double fps;  /* above 0 */
    bool opaque; /* no frame has any transparency */
    uint32_t frames_added, chunks_numbered;
} vx_apng;

/* Appends a frame to `out`. The first frame also begins the file, and the last one ends it. */
vx_status vx_apng_add(vx_context *context, vx_apng *apng, const vx_image *frame, vx_buffer *out);

/* Allocates a transparent sprite sheet with ceil(sqrt(count)) columns. The caller encodes and frees
 * it. Returns VX_TOO_LARGE if it would have more than `max_pixels`. */
vx_status vx_sheet_create(vx_context *context, uint32_t frame_width, uint32_t frame_height,
                          uint32_t frame_count, uint64_t max_pixels, vx_image *sheet);
/* Copies a frame into its place on the sheet. Frames run from left to right, and then down. */
void vx_sheet_place(const vx_image *sheet, uint32_t index, const vx_image *frame);

#endif
