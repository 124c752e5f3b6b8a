/* The file formats that a map's tiles can have. */
#ifndef VX_TILES_TILE_FORMAT_H
#define VX_TILES_TILE_FORMAT_H

#include "render/base/buffer.h"
#include "render/image/image.h"

typedef struct vx_tile_format {
    const char *ending, *media_type;
    vx_status (*encode)(vx_context *context, const vx_image *image, unsigned quality,
                        vx_buffer *out);
} vx_tile_format;

/* The table ends with a zeroed row. */
extern const vx_tile_format vx_tile_formats[];

#define VX_PNG_TILES (&vx_tile_formats[0])

/* Returns the format that has this ending, such as ".webp", or NULL. */
const vx_tile_format *vx_tile_format_of(const char *ending);

#endif
