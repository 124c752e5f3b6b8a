#include "render/import/games/biome_blend.h"

#include <string.h>

enum { RADIUS = 2, WINDOW = 2 * RADIUS + 1, WINDOW_CELLS = WINDOW * WINDOW };

void vx_biome_layer_set(vx_biome_layer *layer, const vx_biome biomes[VX_CHUNK_ROWS])
{
    if (memcmp(layer->biomes, biomes, sizeof layer->biomes) == 0)
        return;
    memcpy(layer->biomes, biomes, sizeof layer->biomes);
    layer->has_border = memcmp(biomes, biomes + 1, VX_CHUNK_ROWS - 1) != 0;
    memset(layer->is_mixed, 0, sizeof layer->is_mixed);
}

static int within_chunk(int at)
{
    return at < 0 ? 0 : at < VX_CHUNK_SIDE ? at : VX_CHUNK_SIDE - 1;
}

/* Where three biomes meet, the place's own is mixed with the commonest of the others. */
static vx_biome_mix mix_at(const vx_biome *biomes, int x, int z)
{
    const vx_biome own = biomes[z * VX_CHUNK_SIDE + x];
    vx_biome others[WINDOW_CELLS];
    unsigned count = 0;
    for (int row = z - RADIUS; row <= z + RADIUS; row++)
        for (int column = x - RADIUS; column <= x + RADIUS; column++) {
            others[count] = biomes[within_chunk(row) * VX_CHUNK_SIDE + within_chunk(column)];
            count += others[count] != own;
        }
    vx_biome_mix mix = {own, own,
                        (uint8_t)((count * VX_MIX_PARTS + WINDOW_CELLS / 2) / WINDOW_CELLS)};
    for (unsigned i = 0, most = 0; i + most < count; i++) {
        unsigned same = 0;
        for (unsigned j = i; j < count; j++)
            same += others[j] == others[i];
        if (same > most) {
            most = same;
            mix.other = others[i];
        }
    }
    if (mix.parts == VX_MIX_PARTS)
        mix.parts--;
    return mix;
}

vx_biome_mix vx_biome_layer_mix(vx_biome_layer *layer, unsigned place)
{
    if (!layer->is_mixed[place]) {
        layer->mixes[place] =
            mix_at(layer->biomes, (int)place % VX_CHUNK_SIDE, (int)place / VX_CHUNK_SIDE);
        layer->is_mixed[place] = true;
    }
    return layer->mixes[place];
}
