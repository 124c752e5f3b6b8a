#include "render/import/games/biome_blend.h"

#include "render/world/row.h"

enum { RADIUS = 2, WINDOW = 2 * RADIUS + 1, WINDOW_CELLS = WINDOW * WINDOW };

/* Counts the cells of one biome in the window around each place. */
static void count_around(const vx_biome *biomes, vx_biome wanted, vx_row counts[VX_CHUNK_SIDE])
{
    vx_row across[VX_CHUNK_SIDE] = {{0}};
    for (size_t z = 0; z < VX_CHUNK_SIDE; z++) {
        uint8_t padded[VX_CHUNK_SIDE + 2 * RADIUS];
        const vx_row matches = (vx_row)(vx_row_load(biomes, z) == wanted) & 1;
        memset(padded, matches[0], RADIUS);
        memcpy(padded + RADIUS, &matches, sizeof matches);
        memset(padded + RADIUS + VX_CHUNK_SIDE, matches[VX_CHUNK_SIDE - 1], RADIUS);
        for (size_t shift = 0; shift < WINDOW; shift++)
            across[z] += vx_row_load(padded + shift, 0);
    }
    for (int z = 0; z < VX_CHUNK_SIDE; z++) {
        counts[z] = vx_row_of(0);
        for (int row = z - RADIUS; row <= z + RADIUS; row++)
            counts[z] += across[row < 0 ? 0 : row < VX_CHUNK_SIDE ? row : VX_CHUNK_SIDE - 1];
    }
}

/* Where three biomes meet, a place's own is mixed with the commonest of the others. */
static void find_mixes(vx_biome_layer *layer)
{
    vx_row foreign[VX_CHUNK_SIDE] = {{0}}, most[VX_CHUNK_SIDE] = {{0}}, counts[VX_CHUNK_SIDE];
    bool is_counted[UINT8_MAX + 1] = {false};
    for (size_t place = 0; place < VX_CHUNK_ROWS; place++) {
        const vx_biome biome = layer->biomes[place];
        if (is_counted[biome])
            continue;
        is_counted[biome] = true;
        count_around(layer->biomes, biome, counts);
        for (size_t z = 0; z < VX_CHUNK_SIDE; z++) {
            const vx_row count = counts[z] & (vx_row)(vx_row_load(layer->biomes, z) != biome);
            const vx_row wins = (vx_row)(count > most[z]);
            foreign[z] += count;
            most[z] = (count & wins) | (most[z] & ~wins);
            vx_row_store(layer->others, z,
                         (vx_row_of(biome) & wins) | (vx_row_load(layer->others, z) & ~wins));
        }
    }
    /* This rounds to the nearest part, and always leaves one for the place's own biome. */
    for (size_t z = 0; z < VX_CHUNK_SIDE; z++) {
        vx_row parts = {0};
        for (unsigned part = 1; part < VX_MIX_PARTS; part++)
            parts -=
                (vx_row)(foreign[z] > vx_row_of((2 * part - 1) * WINDOW_CELLS / VX_MIX_PARTS / 2));
        vx_row_store(layer->parts, z, parts);
    }
}

bool vx_biome_layer_set(vx_biome_layer *layer, const vx_biome biomes[VX_CHUNK_ROWS])
{
    if (memcmp(layer->biomes, biomes, sizeof layer->biomes) == 0)
        return false;
    memcpy(layer->biomes, biomes, sizeof layer->biomes);
    layer->has_border = memcmp(biomes, biomes + 1, VX_CHUNK_ROWS - 1) != 0;
    if (layer->has_border)
        find_mixes(layer);
    else
        memset(layer->parts, 0, sizeof layer->parts);
    return true;
}
