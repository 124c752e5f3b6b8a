/* The operations on images that Luanti's texture modifiers are made of. They work on sRGB bytes, as
 * the engine does. A zeroed image is none, and the caller frees an image's pixels whatever the
 * result. */
#ifndef VX_IMPORT_PACKS_LUANTI_BITMAP_H
#define VX_IMPORT_PACKS_LUANTI_BITMAP_H

#include "render/base/buffer.h"
#include "render/image/image.h"

/* Replaces the image by a transparent one. It refuses a size that no sprite may have. */
vx_status vx_bitmap_create(vx_context *context, int64_t width, int64_t height, vx_image *image);
vx_status vx_bitmap_decode(vx_context *context, vx_bytes png, vx_image *image);

/* These replace the image by a scaled one, by one cell of a grid, and by one that is mirrored left
 * to right or turned a quarter anticlockwise. */
vx_status vx_bitmap_resize(vx_context *context, vx_image *image, int64_t width, int64_t height);
vx_status vx_bitmap_cell(vx_context *context, vx_image *image, const long grid[2],
                         const long at[2]);
void vx_bitmap_mirror(vx_image *image);
vx_status vx_bitmap_turn(vx_context *context, vx_image *image);

/* Scales the smaller of two images to the size of the larger. */
vx_status vx_bitmap_match(vx_context *context, vx_image *a, vx_image *b);
/* Blends `top` over `base`, with its top left corner at (x, y). */
void vx_bitmap_blend(vx_image *base, const vx_image *top, int64_t x, int64_t y);
/* Blends `top` over the whole of `base`, or moves it there if there is no base. */
vx_status vx_bitmap_cover(vx_context *context, vx_image *base, vx_image *top);
void vx_bitmap_multiply(vx_image *image, vx_color color);

static inline size_t vx_bitmap_area(const vx_image *image)
{
    return (size_t)image->width * image->height;
}

#endif
