/* The parts of a PNG file, each appended to a buffer. For render/image/ alone. */
#ifndef VX_IMAGE_PNG_WRITER_H
#define VX_IMAGE_PNG_WRITER_H

#include "render/image/encode.h"

/* PNG's own numbers. */
typedef enum vx_png_kind { VX_PNG_GREY = 0, VX_PNG_RGB = 2, VX_PNG_RGBA = 6 } vx_png_kind;

/* Gives `count` pixels of `source`, from the pixel `first` on: where they lie, or made in `room`.
 * Grey ones are as the file has them, and the others are vx_colors. */
typedef const void *vx_row_reader(const void *source, size_t first, size_t count, uint8_t *room);

typedef struct vx_png_picture {
    uint32_t width, height;
    vx_png_kind kind;
    unsigned bits;
    vx_row_reader *read; /* called from several threads at once */
    const void *source;  /* borrowed */
} vx_png_picture;

/* Borrows the image's pixels. */
vx_png_picture vx_png_picture_of(const vx_image *image, bool opaque);

void vx_png_put_number(uint8_t at[4], uint32_t number);
vx_status vx_png_put_chunk(vx_context *context, const char *type, const void *data, size_t size,
                           vx_buffer *out);
/* The signature, IHDR, the revision and `texts`. */
vx_status vx_png_put_head(vx_context *context, const vx_png_picture *picture,
                          const vx_png_text *texts, vx_buffer *out);
/* As IDAT chunks; or, with a `sequence`, as fdAT chunks that count it up. */
vx_status vx_png_put_pixels(vx_context *context, const vx_png_picture *picture, uint32_t *sequence,
                            vx_buffer *out);

#endif
