#include "render/world/block_state.h"

#include <string.h>

static uint8_t rescaled(int value, int to, int from)
{
    int scaled = value * to / from;
    return (uint8_t)(scaled < UINT8_MAX ? scaled : UINT8_MAX);
}

vx_color vx_biome_recolor(vx_color color, const vx_block_state *block, vx_biome_color which)
{
    static const vx_color plains[] = {VX_HEX(VX_PLAINS_GRASS), VX_HEX(VX_PLAINS_FOLIAGE),
                                      VX_HEX(VX_PLAINS_WATER)};
    const vx_color to = block->biome_colors[which], from = plains[which];
    return (vx_color){rescaled(color.r, to.r, from.r), rescaled(color.g, to.g, from.g),
                      rescaled(color.b, to.b, from.b), color.a};
}

bool vx_same_block_state(const vx_block_state *a, const vx_block_state *b)
{
    if (!a->state || !b->state)
        return a->state == b->state;
    return a->game == b->game && a->param2 == b->param2 && a->turns == b->turns &&
           a->overrides == b->overrides && a->old_names == b->old_names &&
           a->waterlogged == b->waterlogged && strcmp(a->state, b->state) == 0 &&
           strcmp(a->biome, b->biome) == 0 &&
           memcmp(a->biome_colors, b->biome_colors, sizeof a->biome_colors) == 0;
}
