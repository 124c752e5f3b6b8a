#include "render/world/texture.h"

void vx_texture_find_holes(vx_texture *texture)
{
    texture->has_holes = false;
    for (uint32_t i = 0; i < texture->side * texture->side; i++)
        texture->has_holes |= texture->texels[i].a <= VX_HOLE_ALPHA;
}
