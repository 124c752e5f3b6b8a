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

/* Returns how long a frame lasts, in whole ticks. The rounding does not add up over the frames. */
uint32_t vx_frame_duration(uint32_t index, double fps, unsigned ticks_a_second);

typedef struct vx_sheet_layout {
    uint32_t cell_width, cell_height, columns, rows;
} vx_sheet_layout;

/* With 0 `columns`, the sheet has about as many as it has rows. */
vx_sheet_layout vx_sheet_layout_of(uint32_t cell_width, uint32_t cell_height, uint32_t frame_count,
                                   uint32_t columns);

/* Allocates a transparent sprite sheet, which the caller encodes and frees. Returns VX_TOO_LARGE if
 * it would have more than `max_pixels`. */
vx_status vx_sheet_create(vx_context *context, const vx_sheet_layout *layout, uint64_t max_pixels,
                          vx_image *sheet);
/* Copies a frame into its place on the sheet. Frames run from left to right, and then down. */
void vx_sheet_place(const vx_image *sheet, uint32_t index, const vx_image *frame);

#endif
