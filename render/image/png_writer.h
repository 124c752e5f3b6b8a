/* Writes the parts of a PNG file, for encode.c and animation.c to put together. Each function
 * appends to a buffer. For render/image/ alone. */
#ifndef VX_IMAGE_PNG_WRITER_H
#define VX_IMAGE_PNG_WRITER_H

#include "render/base/buffer.h"
#include "render/image/image.h"

/* These are the PNG format's colour types. */
typedef enum vx_png_kind { VX_PNG_GREY = 0, VX_PNG_RGB = 2, VX_PNG_RGBA = 6 } vx_png_kind;

/* Returns `count` pixels of `source`, starting at `first`. It may return them in place, or convert
 * them into `room`. Grey pixels are in the file's format, and others are vx_colors. */
typedef const void *vx_row_reader(const void *source, size_t first, size_t count, uint8_t *room);

typedef struct vx_png_picture {
    uint32_t width, height;
    vx_png_kind kind;
    unsigned bits;
    vx_row_reader *read; /* called from several threads at once */
    const void *source;  /* borrowed */
} vx_png_picture;

/* Describes an image for the writer. The result borrows the pixels. */
vx_png_picture vx_png_picture_of(const vx_image *image, bool opaque);

void vx_png_put_number(uint8_t at[4], uint32_t number);
vx_status vx_png_put_chunk(vx_context *context, const char *type, const void *data, size_t size,
                           vx_buffer *out);
/* Writes the signature, IHDR, the revision and `texts`. */
vx_status vx_png_put_head(vx_context *context, const vx_png_picture *picture,
                          const vx_png_text *texts, vx_buffer *out);
/* Writes the pixels as IDAT chunks. With a `sequence`, it writes fdAT chunks instead, and advances
 * that number. */
vx_status vx_png_put_pixels(vx_context *context, const vx_png_picture *picture, uint32_t *sequence,
                            vx_buffer *out);

#endif
