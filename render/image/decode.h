/* Decodes any PNG with libpng. Samples keep their values: no gamma or colour profile is applied. A
 * damaged file, or one that is not a PNG, gives VX_INVALID. One whose samples would exceed the
 * context's `max_unpacked` gives VX_TOO_LARGE. A failure leaves nothing to free. */
#ifndef VX_IMAGE_DECODE_H
#define VX_IMAGE_DECODE_H

#include "render/base/buffer.h"
#include "render/image/image.h"

/* A decoded PNG, which owns its samples and texts. A palette has been looked up, a transparent
 * colour has become alpha, and samples of fewer than 8 bits have been scaled to 8. */
typedef struct vx_png {
    uint32_t width, height;
    unsigned channels; /* 1 grey, 2 grey and alpha, 3 RGB, 4 RGBA */
    unsigned bits;     /* 8 or 16 */
    uint8_t *samples;  /* read them with vx_png_sample */
    vx_buffer texts;   /* read them with vx_png_find_text */
} vx_png;

bool vx_is_png(vx_bytes file);
vx_status vx_png_decode(vx_context *context, vx_bytes file, vx_png *png);
void vx_png_free(vx_png *png);

/* Returns one channel of the pixel at y * width + x. White is (1 << bits) - 1. */
static inline unsigned vx_png_sample(const vx_png *png, size_t pixel, unsigned channel)
{
    size_t at = pixel * png->channels + channel;
    if (png->bits == 8)
        return png->samples[at];
    return (unsigned)png->samples[2 * at] << 8 | png->samples[2 * at + 1];
}

/* Returns one pixel as 8-bit RGBA. */
vx_color vx_png_color(const vx_png *png, size_t pixel);
/* Returns the value of a tEXt chunk, or NULL if there is none with that key. */
const char *vx_png_find_text(const vx_png *png, const char *key);

/* Decodes a whole PNG to 8-bit RGBA. The caller frees the pixels. */
vx_status vx_image_decode(vx_context *context, vx_bytes file, vx_image *image);
#endif
