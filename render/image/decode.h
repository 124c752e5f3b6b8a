/* Reads any PNG, with its values unchanged: no gamma and no colour profile is applied.
 * A file that is no PNG, or a damaged one, is VX_INVALID; one whose samples would pass the
 * context's `max_unpacked` is VX_TOO_LARGE. A failure leaves nothing to free. */
#ifndef VX_IMAGE_DECODE_H
#define VX_IMAGE_DECODE_H

#include "render/base/buffer.h"
#include "render/image/image.h"

/* A palette is looked up, a transparent colour becomes alpha, and fewer than 8 bits are stretched
 * to 8. Owns its samples and texts. */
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

/* `pixel` is y * width + x. White is (1 << bits) - 1. */
static inline unsigned vx_png_sample(const vx_png *png, size_t pixel, unsigned channel)
{
    size_t at = pixel * png->channels + channel;
    if (png->bits == 8)
        return png->samples[at];
    return (unsigned)png->samples[2 * at] << 8 | png->samples[2 * at + 1];
}

/* One pixel in 8-bit RGBA. */
vx_color vx_png_color(const vx_png *png, size_t pixel);
/* The value of a tEXt chunk, or NULL. */
const char *vx_png_find_text(const vx_png *png, const char *key);

/* The whole picture in 8-bit RGBA. The caller frees its pixels. */
vx_status vx_image_decode(vx_context *context, vx_bytes file, vx_image *image);
#endif
