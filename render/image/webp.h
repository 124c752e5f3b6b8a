/* Encodes pictures as a WebP file, still or animated, with libwebp. */
#ifndef VX_IMAGE_WEBP_H
#define VX_IMAGE_WEBP_H

#include "render/base/buffer.h"
#include "render/image/image.h"

/* Appends a still picture's file to `out`. `quality` runs from 1 to 100, which is lossless. */
vx_status vx_encode_webp(vx_context *context, const vx_image *image, unsigned quality,
                         vx_buffer *out);

/* The state of writing a file that loops. The caller sets the first three members, zeroes the rest,
 * and ends with vx_webp_free. */
typedef struct vx_webp {
    uint32_t frame_count;
    double fps;
    unsigned quality;
    uint32_t frames_added;
    struct WebPMux *frames;
    vx_budget *budget;
    size_t charged; /* bytes */
} vx_webp;

/* Adds a frame. The last one appends the whole file to `out`. */
vx_status vx_webp_add(vx_context *context, vx_webp *webp, const vx_image *frame, vx_buffer *out);
void vx_webp_free(vx_webp *webp);

#endif
