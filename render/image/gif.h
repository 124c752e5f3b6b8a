/* Encodes pictures as a GIF file, still or animated, with giflib. Each frame has its own palette.
 */
#ifndef VX_IMAGE_GIF_H
#define VX_IMAGE_GIF_H

#include "render/base/buffer.h"
#include "render/image/image.h"

/* The state of writing a file that loops. The caller sets the first two members, zeroes the rest,
 * and ends with vx_gif_free. It must not be moved. */
typedef struct vx_gif {
    uint32_t frame_count;
    double fps;
    uint32_t frames_added;
    struct GifFileType *file;
    vx_context *context; /* These three belong to the call in progress. */
    vx_buffer *out;
    vx_status status;
} vx_gif;

/* Appends a frame to `out`. The first frame also begins the file, and the last one ends it. */
vx_status vx_gif_add(vx_context *context, vx_gif *gif, const vx_image *frame, vx_buffer *out);
void vx_gif_free(vx_gif *gif);

#endif
