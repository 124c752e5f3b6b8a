#include "render/image/colormap.h"

#include <stddef.h>

#include "render/math3d/vector.h"

enum { SPANS = 8, STEPS_A_SPAN = 32 };

const char *const vx_colormap_names[VX_COLORMAPS + 1] = {"viridis",  "magma", "inferno", "plasma",
                                                         "coolwarm", "gray",  NULL};

/* Evenly spaced samples of the maps that matplotlib knows by these names. */
static const uint32_t stops[VX_COLORMAPS][SPANS + 1] = {
    {0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725},
    {0x000004, 0x1d1147, 0x51127c, 0x832681, 0xb73779, 0xe75263, 0xfc8961, 0xfec488, 0xfcfdbf},
    {0x000004, 0x210c4a, 0x57106e, 0x8a226a, 0xbc3754, 0xe45a31, 0xf98e09, 0xf9cb35, 0xfcffa4},
    {0x0d0887, 0x4c02a1, 0x7e03a8, 0xaa2395, 0xcc4778, 0xe66c5c, 0xf89540, 0xfdc527, 0xf0f921},
    {0x3b4cc0, 0x6282ea, 0x8db0fe, 0xb9d0f9, 0xdddcdc, 0xf5c4ac, 0xf4987a, 0xdd5f4b, 0xb40426},
    {0x000000, 0x202020, 0x404040, 0x606060, 0x808080, 0xa0a0a0, 0xc0c0c0, 0xe0e0e0, 0xffffff},
};

vx_color vx_colormap_color(vx_colormap map, double share)
{
    const unsigned step = (unsigned)(vx_clamp(share, 0, 1) * 255 + 0.5);
    const unsigned span = step / STEPS_A_SPAN;
    const double part = (step * (SPANS * STEPS_A_SPAN / 255.0)) / STEPS_A_SPAN - span;
    const vx_color a = VX_HEX(stops[map][span]), b = VX_HEX(stops[map][span + 1]);
    return (vx_color){(uint8_t)(vx_mix(a.r, b.r, part) + 0.5),
                      (uint8_t)(vx_mix(a.g, b.g, part) + 0.5),
                      (uint8_t)(vx_mix(a.b, b.b, part) + 0.5), UINT8_MAX};
}
