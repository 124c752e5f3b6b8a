#include "server/tiles/tile_format.h"

#include "render/image/encode.h"
#include "render/image/jpeg.h"
#include "render/image/webp.h"

static vx_status encode_png(vx_context *context, const vx_image *image, unsigned quality,
                            vx_buffer *out)
{
    (void)quality;
    return vx_encode_color_png(context, image, NULL, out);
}

const vx_tile_format vx_tile_formats[] = {
    {".png", "image/png", encode_png},
    {".jpg", "image/jpeg", vx_encode_jpeg},
    {".webp", "image/webp", vx_encode_webp},
    {0},
};

const vx_tile_format *vx_tile_format_of(const char *ending)
{
    for (const vx_tile_format *format = vx_tile_formats; format->ending; format++)
        if (strcmp(format->ending, ending) == 0)
            return format;
    return NULL;
}
