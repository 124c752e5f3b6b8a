/* Makes the smaller levels of a texture, in the atlas's layout: they lie before its texels. For
 * this folder alone. */
#ifndef VX_PIPELINE_PREPARE_MIPMAP_H
#define VX_PIPELINE_PREPARE_MIPMAP_H

#include <stdbool.h>
#include <stddef.h>

#include "render/base/color.h"

/* With `holes`, texels of alpha 0 take the colour around them, so filtering leaves no dark fringe.
 * The rasteriser then decides where holes are. */
void vx_make_mipmap(vx_color *texels, size_t side, bool holes);

/* Works alike, but every level has holes of its own, which are the only texels of alpha 0. They
 * take no larger a share of it than of the whole texture, so a plant does not fade with distance.
 * `scratch` has room for side * side * 4 / 3 bytes. */
void vx_make_cutout_mipmap(vx_color *texels, size_t side, uint8_t *scratch);

#endif
