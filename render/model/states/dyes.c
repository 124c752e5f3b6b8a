#include "render/model/states/dyes.h"

#include <string.h>

static const struct {
    const char *name;
    vx_color color;
} dyes[VX_DYES] = {
    {"white", VX_HEX(0xf9fffe)},      {"orange", VX_HEX(0xf9801d)},
    {"magenta", VX_HEX(0xc74ebd)},    {"light_blue", VX_HEX(0x3ab3da)},
    {"yellow", VX_HEX(0xfed83d)},     {"lime", VX_HEX(0x80c71f)},
    {"pink", VX_HEX(0xf38baa)},       {"gray", VX_HEX(0x474f52)},
    {"light_gray", VX_HEX(0x9d9d97)}, {"cyan", VX_HEX(0x169c9c)},
    {"purple", VX_HEX(0x8932b8)},     {"blue", VX_HEX(0x3c44aa)},
    {"brown", VX_HEX(0x835432)},      {"green", VX_HEX(0x5e7c16)},
    {"red", VX_HEX(0xb02e26)},        {"black", VX_HEX(0x1d1d21)},
};

const char *vx_dye_name(unsigned number)
{
    return dyes[number % VX_DYES].name;
}

vx_color vx_dye_color(const char *text)
{
    for (size_t i = 0; i < VX_DYES; i++)
        if (strncmp(text, dyes[i].name, strlen(dyes[i].name)) == 0)
            return dyes[i].color;
    return dyes[0].color;
}
