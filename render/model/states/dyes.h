/* Minecraft's sixteen dyes, which colour banners and the text of signs. */
#ifndef VX_MODEL_STATES_DYES_H
#define VX_MODEL_STATES_DYES_H

#include "render/base/color.h"

enum { VX_DYES = 16 };

/* Returns a dye's name by its number, from white to black. Other numbers wrap round. */
const char *vx_dye_name(unsigned number);

/* Returns the colour of the dye whose name `text` starts with, or white. */
vx_color vx_dye_color(const char *text);

#endif
