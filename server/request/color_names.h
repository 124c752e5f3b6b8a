/* CSS's names of colours. */
#ifndef VX_SERVER_REQUEST_COLOR_NAMES_H
#define VX_SERVER_REQUEST_COLOR_NAMES_H

#include <stdbool.h>

#include "render/base/color.h"

/* Returns false if no colour has this name, in upper or lower case. */
bool vx_color_by_name(const char *name, vx_color *color);

#endif
