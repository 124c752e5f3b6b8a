/* Colormaps, which turn a number from 0 to 1 into a colour. */
#ifndef VX_IMAGE_COLORMAP_H
#define VX_IMAGE_COLORMAP_H

#include "render/base/color.h"

typedef enum vx_colormap {
    VX_VIRIDIS,
    VX_MAGMA,
    VX_INFERNO,
    VX_PLASMA,
    VX_COOLWARM,
    VX_GRAY,
    VX_COLORMAPS
} vx_colormap;

/* The names in a request, followed by NULL. */
extern const char *const vx_colormap_names[VX_COLORMAPS + 1];

/* Returns one of 256 colours. A share outside 0 to 1 gives the nearer end. */
vx_color vx_colormap_color(vx_colormap map, double share);

#endif
