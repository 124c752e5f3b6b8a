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
    /* The rasteriser still draws its depth, normals and hits, and its colour if it is unlit. */
    [VX_PHOTO] = {.shapes = true,
                  .mipmaps = true,
                  .antialias = true,
                  .traced = true,
                  .denoise = true,
                  .samples = 64,
                  .bounces = 8},
};

vx_look vx_look_of(vx_quality quality)
{
    vx_look look = qualities[quality];
    look.textures = look.lighting = look.sky = true;
    return look;
}
