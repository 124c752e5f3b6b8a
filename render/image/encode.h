/* Encodes a frame's buffers as image files. Each function appends a whole file to `out`, which the
 * caller frees, after a failure too. Every PNG has the text chunk `revision`. No file contains a
 * time or a host name, or depends on the machine or the number of workers. */
#ifndef VX_IMAGE_ENCODE_H
#define VX_IMAGE_ENCODE_H

#include "render/base/buffer.h"
#include "render/image/image.h"

/* Writes RGB if every pixel is opaque, and RGBA otherwise. `texts` is NULL, or ends with a NULL
 * key. */
vx_status vx_encode_color_png(vx_context *context, const vx_image *image, const vx_png_text *texts,
                              vx_buffer *out);

/* Writes an image that the caller knows to be opaque, which saves checking it. */
vx_status vx_encode_opaque_png(vx_context *context, const vx_image *image, vx_buffer *out);

/* Returns the largest power of two that keeps every depth within 16 bits, or 1 for an empty
 * picture. */
double vx_depth_scale(const vx_float_image *depth);
/* Writes depth times `scale` as 16-bit grey, and the scale in the text chunk `depth_scale`. A scale
 * that overflows gives VX_INVALID, with the pointer /output/depth_scale. */
vx_status vx_encode_depth_png(vx_context *context, const vx_float_image *depth, double scale,
                              vx_buffer *out);
/* Writes depth for people to look at: near is white, far is dark grey, and the background is
 * black. */
vx_status vx_encode_depth_preview(vx_context *context, const vx_float_image *depth, vx_buffer *out);
vx_status vx_encode_depth_pfm(vx_context *context, const vx_float_image *depth, vx_buffer *out);
vx_status vx_encode_depth_u32(vx_context *context, const vx_float_image *depth, vx_buffer *out);

/* Writes 255 where there is a depth, and 0 for the background. */
vx_status vx_encode_mask_png(vx_context *context, const vx_float_image *depth, vx_buffer *out);
vx_status vx_encode_grey_png(vx_context *context, uint32_t width, uint32_t height,
                             const uint16_t *values, vx_buffer *out);

/* Writes normals as RGB, with -1 to 1 mapped to 0 to 255. The background is black. */
vx_status vx_encode_normal_png(vx_context *context, const vx_float_image *normals, vx_buffer *out);

#endif
