#include "render/scene/look.h"

static const vx_look qualities[] = {
    [VX_DRAFT] = {0},
    [VX_STANDARD] = {.shapes = true, .mipmaps = true, .shadows = true, .ambient_occlusion = true},
    [VX_HIGH] = {.shapes = true,
                 .mipmaps = true,
                 .shadows = true,
                 .ambient_occlusion = true,
                 .soft_shadows = true,
                 .antialias = true},
};

vx_look vx_look_of(vx_quality quality)
{
    vx_look look = qualities[quality];
    look.textures = look.lighting = look.sky = true;
    return look;
}
