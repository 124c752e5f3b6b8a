/* A frame's buffers as files. Each function appends a whole file to `out`, which stays the
 * caller's to free, after a failure too. Every PNG has the text chunk `revision`; no file holds a
 * time or a host's name, and none depends on the machine or its workers. */
#ifndef VX_IMAGE_ENCODE_H
#define VX_IMAGE_ENCODE_H

#include "render/base/buffer.h"
#include "render/image/image.h"

/* A PNG's text chunk: a key of up to 79 characters, and a value, both in ASCII. */
typedef struct vx_png_text {
    const char *key, *value;
} vx_png_text;

/* RGB if every pixel is opaque. `texts` ends with a NULL key, or is NULL. */
vx_status vx_encode_color_png(vx_context *context, const vx_image *image, const vx_png_text *texts,
                              vx_buffer *out);

/* The same where every pixel is known to be opaque, which saves looking. */
vx_status vx_encode_opaque_png(vx_context *context, const vx_image *image, vx_buffer *out);

/* The largest power of two that keeps every depth within 16 bits; 1 for an empty picture. */
double vx_depth_scale(const vx_float_image *depth);
/* Names the scale in the text chunk `depth_scale`. One that overflows is VX_INVALID, with the
 * pointer /output/depth_scale. */
vx_status vx_encode_depth_png(vx_context *context, const vx_float_image *depth, double scale,
                              vx_buffer *out);
/* Near is white, far is dark grey, and nothing is black. */
vx_status vx_encode_depth_preview(vx_context *context, const vx_float_image *depth, vx_buffer *out);
vx_status vx_encode_depth_pfm(vx_context *context, const vx_float_image *depth, vx_buffer *out);
vx_status vx_encode_depth_u32(vx_context *context, const vx_float_image *depth, vx_buffer *out);

/* RGB, with -1 to 1 as 0 to 255, and black for nothing. */
vx_status vx_encode_normal_png(vx_context *context, const vx_float_image *normals, vx_buffer *out);

#endif
