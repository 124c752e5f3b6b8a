/* Looks up the colours that CSS names, which both requests and Luanti's textures may use. */
#ifndef VX_BASE_COLOR_NAMES_H
#define VX_BASE_COLOR_NAMES_H

#include <stdbool.h>

#include "render/base/color.h"

/* Returns false if no colour has this name, in upper or lower case. */
bool vx_color_by_name(const char *name, vx_color *color);

#endif
