/* Makes the image that one of Luanti's texture strings describes, such as
 * "dirt.png^(grass.png^[multiply:#80c040)". */
#ifndef VX_IMPORT_PACKS_LUANTI_TEXTURE_STRING_H
#define VX_IMPORT_PACKS_LUANTI_TEXTURE_STRING_H

#include "render/image/image.h"
#include "render/import/packs/luanti/catalog.h"

/* `image` starts zeroed, and stays so for an empty string. The caller frees its pixels whatever the
 * result. */
vx_status vx_texture_string_draw(vx_context *context, const vx_catalog *catalog, const char *text,
                                 vx_image *image);

/* Reads "#rgb", "#rgba", "#rrggbb", "#rrggbbaa", or a CSS name with an optional "#aa". */
vx_status vx_color_string_parse(vx_context *context, const char *text, vx_color *color);

#endif
