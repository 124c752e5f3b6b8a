/* Encodes a picture as a JPEG file, with libjpeg. */
#ifndef VX_IMAGE_JPEG_H
#define VX_IMAGE_JPEG_H

#include "render/base/buffer.h"
#include "render/image/image.h"

/* Appends the file to `out`. `quality` runs from 1 to 100. JPEG has no alpha, so what is
 * transparent is shown over white. */
vx_status vx_encode_jpeg(vx_context *context, const vx_image *image, unsigned quality,
                         vx_buffer *out);

#endif
